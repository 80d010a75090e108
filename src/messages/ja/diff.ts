import { foundOf } from '../../base/count.ts';
import type { PairingInfo } from '../../explorer/diff/outline.ts';
import type { SnapshotInfo } from '../../explorer/table/snapshots.ts';
import type { StructureChange } from '../../iceberg/diff/structure.ts';
import { diff as english } from '../en/diff.ts';
import { bytes, count, dateTime } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';
import { happened } from './happened.ts';
import { review } from './review.ts';

const CAUSES = {
  chosen: '指定に従い',
  'no-lineage': 'これらのスナップショットには行リネージがないため',
  upgrade: '一方が v3 へのアップグレードより前で行 ID がないため',
  'separate-ids': 'v3 へのアップグレード後、両側に別々に行 ID が割り当てられたため',
  renumbered: '途中のコミットで行 ID が振り直されたため',
  'two-tables': '行 ID はテーブルをまたぐと意味を持たないため',
  'no-key': 'キーとして使える列が見つからなかったため',
};

function why({ by, reason, key }: PairingInfo): string {
  if (reason === 'lineage') return '更新や移動をしても変わらない _row_id で、行を対応付けています。';
  if (reason === 'proposed')
    return `行を区別できる ${key.join(', ')} をキーと推定して、行を対応付けています。違う場合はキーを指定してください。`;
  if (by === 'rows') return `${CAUSES[reason]}、行全体を比較しています。更新は削除と挿入として表示されます。`;
  return `${CAUSES[reason]}、${by === 'key' ? 'キー' : '識別子フィールド'}（${key.join(', ')}）で行を対応付けています。`;
}

function structureChange({ kind, column, before, after, as }: StructureChange): string {
  const change = `「${before || 'なし'}」から「${after || 'なし'}」に変わりました。`;
  return {
    added: `列 ${column}（${after}）が追加されました。`,
    dropped: `列 ${column}（${before}）が削除されました。`,
    renamed: `列 ${before} の名前が ${after} に変わりました。`,
    type: `列 ${column} の型が ${before} から ${after} に変わりました。`,
    required: `列 ${column} が必須になりました。`,
    optional: `列 ${column} が省略可能になりました。`,
    default: `${column} の既定値が${change}`,
    doc: `${column} のコメントが「${before}」から「${after}」に変わりました。`,
    order: `列の順序が ${after} に変わりました。`,
    identifier: `識別子フィールドが${change}`,
    'partition-spec': `パーティション仕様が${change}`,
    'sort-order': `ソート順が${change}`,
    'one-sided': `列 ${column}（${before || after}）は${before ? '比較元' : '比較先'}のテーブルにしかないため、比較しません。`,
    cast: `列 ${column} は比較元が ${before}、比較先が ${after} のため、${as} として${as?.includes('tz') && !(before.includes('tz') && after.includes('tz')) ? ' UTC で' : ''}比較します。`,
    incomparable: `列 ${column} は比較元が ${before}、比較先が ${after} のため、比較しません。`,
  }[kind];
}

const side = (snapshot: SnapshotInfo | undefined, zone: string) =>
  snapshot
    ? `スナップショット ${snapshot.id}（${dateTime(snapshot.timestampMs, zone)} ${zone} にコミット）`
    : '空のテーブル';

export const diff: Messages['diff'] = {
  headline: (n) => `${counted(n, '行')}の変更`,
  happened,
  review,
  detail: (from, to, read, skipped) =>
    `${from} → ${to} · 読み取り ${counted(read, 'ファイル')}${skipped > 0 ? `、スキップ ${count(skipped)}` : ''}`,
  filtered: '絞り込み中',
  range: english.range,
  comparing: '比較しています…',
  fromEmpty: '空のテーブルと比較',
  tabs: {
    changes: '変更',
    files: 'ファイル',
    commits: 'コミット',
    restore: '復元',
    lineage: 'リネージ',
    methods: '手法の比較',
    bisect: 'コミットを探す',
    copies: '格納済みコピー',
    repair: '行を修正する',
    rollback: 'またはロールバック',
    audit: '監査',
  },
  tabsAbout: {
    changes: '何が起き、どの行が変わったか',
    files: 'どのファイル、どのパーティションが変わったか',
    restore: '誤った行はどのコミットで入り、どう取り消すか',
    lineage: '行 ID は信頼できるか。ほかの手法は何を見落とすか',
    commits: '範囲内の各コミットが何をしたか',
    methods: 'リネージのクエリや Spark の変更ログが何を見落とすか',
    bisect: '誤った行がどのコミットで入ったか',
    copies: '行が重複する、または見えないのはなぜか',
    repair: '後のコミットを残したまま、一致する行を直す',
    rollback: '戻すと何が取り消されるか。どう実行するか',
    audit: '行 ID とキーが一意か。コンパクションで保たれたか',
  },
  kinds: {
    inserted: '挿入',
    updated: '更新',
    deleted: '削除',
    touched: '再書き込み',
    moved: '移動',
    undecided: '未確定',
    aside: '除外',
  },
  meanings: {
    inserted: '比較先にだけある行です。',
    updated: '両方にあり、値が異なる行です。',
    deleted: '比較元にだけある行です。',
    touched: '同じ値で書き直された行です。シーケンス番号は新しくなりますが、変更には数えません。',
    moved: 'コンパクションなどで別のファイルに移った行です。変更には数えません。',
    undecided: '一方だけを読み取り、もう一方をまだ読み取っていない行です。',
    aside: '無視する列だけが違うか、差が許容差以内の行です。変更には数えません。',
  },
  cost: {
    headline: (cost) => `最大 ${bytes(cost.bytes)} を読み取ります`,
    detail: ({ files, rows, bytes: size, allColumns }) =>
      `変更は ${counted(files, 'ファイル')}（${bytes(size)}、${counted(rows, '行')}）の中にあります。` +
      (allColumns
        ? 'そのすべての列を読み取ります。'
        : 'まず行の対応付けに使う列を読み取り、値は変更のある箇所だけ読み取ります。'),
    start: '比較する',
  },
  partial: {
    text: (read, files) =>
      `この結果は一部のみです。変更された ${counted(files, 'ファイル')}のうち読み取ったのは ${counted(read, 'ファイル')}で、比較していない行があります。`,
    resume: '続行',
    noneYet: '不明です。比較できた範囲には見つかりませんでした。',
  },
  pairing: {
    label: '行の対応付け',
    button: ({ by, key }) =>
      by === 'rows' ? '行全体で比較' : `${by === 'row-id' ? '_row_id' : key.join(', ')} で対応付け`,
    why,
    automatic: '自動',
    byKey: 'キー列',
    wholeRows: '行全体',
    suggested: 'キーの候補',
    sources: {
      'equality-deletes': '等価削除で使用',
      'identifier-fields': '識別子フィールド',
      name: '列名から推測',
    },
    use: (key) => `${key.join(', ')} で対応付ける`,
    verify: 'シーケンス番号が同じ行も値を比較する',
  },
  against: {
    button: '比較対象…',
    label: '別のテーブル',
    about:
      'このカタログやウェアハウス内の名前、または任意の場所です。そのテーブルが比較先、このテーブルが比較元になります。',
    use: 'テーブルを比較',
    at: 'そのスナップショット',
    current: '現在',
    leave: 'このテーブルのスナップショットを比較',
    side: (table, snapshot) => `${table}（${snapshot}）`,
    shared: (files) => `両方のテーブルが共有する ${counted(files, 'ファイル')}は読み取っていません。`,
  },
  flow: {
    label: '古いファイルから新しいファイルへの行の流れ',
    before: '変更前のファイル',
    after: '変更後のファイル',
    others: (files) => `ほか ${counted(files, 'ファイル')}`,
    deletes: { vector: '+ DV', files: '+ 削除' },
    moved: (rows) => `${counted(rows, '行')}が変更なしで移動`,
    deleted: (rows) => `削除 ${counted(rows, '行')}`,
    inserted: (rows) => `新規 ${counted(rows, '行')}`,
    link: (rows, kind) => `${kind} ${counted(rows, '行')}`,
  },
  grid: {
    label: '変更された行',
    change: '変更',
    sequence: 'seq',
    changed: (name, n) => `${name} · 変更 ${counted(n, '件')}`,
    onlyColumn: (name) => `${name} の更新だけを表示`,
    columnFilter: (name) => `${name} が変わった更新だけを表示しています。`,
    showAll: 'すべて表示',
    absent: '列なし',
    none: '比較元と比較先で異なる行はありません。',
    noMatch: 'フィルターに一致する行はありません。',
  },
  structure: {
    title: 'スキーマとレイアウト',
    change: structureChange,
    none: 'スキーマ、パーティション仕様、ソート順に違いはありません。',
    sameColumns: '2 つのテーブルの列と型は同じです。',
    inferred:
      '古いメタデータファイルが残っていないため、パーティション仕様とソート順は、それぞれの最新のファイルから判断しています。',
  },
  breakdown: {
    byPartition: 'パーティションごとの行',
    partition: 'パーティション',
    unpartitioned: 'パーティションなし',
    noRows: '変更のあるパーティションはありません。',
  },
  commits: {
    label: 'コミット',
    commit: 'コミット',
    time: '日時',
    operation: '操作',
    engine: 'エンジン',
    job: 'ジョブ',
    rows: '行',
    undone: '取り消し',
    orphan: '親が期限切れ',
    large: (size) => `選択すると最大 ${bytes(size)} を読み取ります`,
    noChange: '変更なし',
    none: '比較元と比較先の間にコミットはありません。',
    pick: 'コミットを選択すると、その行を表示します。',
    broken: '途中のスナップショットが期限切れのため、それらのコミットは表示されません。',
  },
  methods: {
    names: { lineage: '行リネージのクエリ', changelog: 'Spark の changelog', diff: 'この差分' },
    limits: {
      lineage: '削除された行と、変更前の値はわかりません。',
      changelog: 'コミットごとの行を、削除と挿入として返します。',
      diff: '正味の差分です。範囲内で追加されて消えた行は含みません。それらは「コミット」で確認できます。',
    },
    returns: (rows, unchanged) =>
      unchanged > 0
        ? `${counted(rows, '行')}を返します。うち ${counted(unchanged, '行')}は変更されていません。`
        : `${counted(rows, '行')}を返します。`,
    refusals: {
      'no-lineage': '比較先に行リネージがないため、実行できません。',
      'not-ancestor': '比較元が比較先の祖先ではないため、エラーになります。',
      expired: '範囲内のスナップショットが期限切れのため、コミットをたどれません。',
      'delete-files': '範囲内に削除ファイルを持つスナップショットがあるため、エラーになります。',
      unorderable: 'map 型や variant 型の列があるテーブルでは、キー列を指定しないとエラーになります。',
      'too-many': 'この範囲は変更が多すぎるため、手法を比較できません。',
    },
    misses: (n) => `見落とす変更 ${counted(n, '件')}`,
    missesUnknown: '不明',
    missedBy: (method) => `見落とす行：${method}`,
    nothingMissed: '見落とす行はありません。',
    firstRows: (shown, all) => `${counted(all, '行')}のうち最初の ${counted(shown, '行')}を表示しています。`,
  },
  repair: {
    prompt: '上に条件式を入力すると、一致する行を直す文を書き始められます。',
    reach: (rows, branch) => `${branch} で現在この条件式に一致するのは ${counted(rows, '行')}です。`,
    about: 'どのコミットが書いたかによらず、すべてが修正の対象です。正しい行が含まれるなら、条件式を絞ってください。',
    refusals: {
      'no-branch': 'このスナップショットはどのブランチにもないため、修正するものはありません。',
      renamed:
        '条件式の列は、後で名前が変わったか削除されています。最新のスナップショットを選び、その列名を使ってください。',
      lineage: 'Spark では、UPDATE や DELETE にリネージ列を使うと失敗します。値で行を指定してください。',
    },
    inSandbox: 'サンドボックスのエディターで開き、実行を待ちます。',
    today: '現在一致する行を表示',
    update: 'UPDATE を書く',
    delete: 'DELETE を書く',
    onFork: 'サンドボックスのフォークで開き、実行を待ちます。このテーブルは変更されません。',
  },
  rollback: {
    target: 'ロールバック先',
    isCurrent: 'これは現在のスナップショットです。タイムラインで、より前のものを選択してください。',
    noTarget: '最初のコミットより前にはロールバックできません。',
    outcome: (target, { deleted, inserted, updated }) => {
      const effects = [
        foundOf(deleted) > 0 && `${counted(deleted, '行')}が失われます。`,
        foundOf(inserted) > 0 && `${counted(inserted, '行')}が復活します。`,
        foundOf(updated) > 0 && `${counted(updated, '行')}が元の値に戻ります。`,
      ].filter((effect) => effect !== false);
      const isWhole = typeof deleted === 'number';
      if (effects.length > 0)
        return `${target} にロールバックすると、${effects.join('')}${isWhole ? '' : 'そのほかの影響は不明です。'}`;
      return isWhole
        ? `${target} にロールバックしても、行は変わりません。`
        : `${target} にロールバックした場合に失われる行は不明です。`;
    },
    choose: 'main の移動先のスナップショットを選択してください。',
    moves: (current, target, leaving) =>
      `ブランチ main を ${current} から ${target} に移動します。${leaving > 0 ? `${counted(leaving, '件')}のコミットが main から外れます。` : ''}`,
    elsewhere: (target, branches) =>
      `${target} は main の履歴${branches.length > 0 ? `ではなく、${branches.join('、')} の履歴にあります` : 'にはありません'}。`,
    undo: 'このコミット以降をロールバック',
    preview: 'ロールバックの影響を見る',
    neverWrites: 'Bergscope は書き込みを行いません。文はご自身で実行してください。',
  },
  exports: {
    parquet: 'Parquet',
    markdown: 'レポート（Markdown）',
    html: 'レポート（HTML）',
    bare: 'レポート（HTML、行なし）',
  },
  document: {
    preview: 'これはロールバックした場合の影響です。まだ実行されていません。',
    sandbox:
      'これはサンドボックスでの試行です。文はブラウザーのメモリ上で実行され、実際のテーブルは変更されていません。',
    title: (table, changed) => `${table}：${changed}`,
    from: (snapshot, zone) => `比較元：${side(snapshot, zone)}`,
    to: (snapshot, zone) => `比較先：${side(snapshot, zone)}`,
    where: (predicate) => `対象：${predicate} を満たす行のみ`,
    kinds: (kinds) => `一覧に載せる変更：${kinds.join('、')}`,
    rows: '行',
    noRows: 'このレポートには行を含めていません。',
    someColumns: (shown, all) => `${counted(all, '列')}のうち ${counted(shown, '列')}を表示しています。`,
    source: '出典',
    table: (location) => `テーブル：${location}`,
    metadata: (file) => `メタデータファイル：${file}`,
    snapshot: side,
    unfinished: (findings) => `検査を完了できませんでした（ここまでの指摘 ${counted(findings, '件')}）`,
    fileSizes: 'サイズ別のデータファイル',
    size: 'サイズ',
    files: 'ファイル数',
  },
  cli: english.cli,
};
