import type { Alteration, Change, Conflict, FileNote, Reason } from '../../../sandbox/outcome.ts';
import { count, shortId } from '../../figures.ts';
import type { SandboxMessages } from '../../sandbox.ts';
import { contentCounts, countKind, removedDataFiles } from '../../sandbox-figures.ts';
import { counted } from '../grammar.ts';

const NOUNS = {
  data: 'データファイル',
  'position-deletes': '位置削除ファイル',
  'deletion-vector': '削除ベクトルのファイル',
  'equality-deletes': '等価削除ファイル',
};

export const contentFiles = (files: FileNote[]): string =>
  contentCounts(files)
    .map(([kind, n]) => `${NOUNS[kind]} ${counted(n, '個')}`)
    .join('と') || 'メタデータだけ';

const PARTITIONS_STAY = '既存のファイルは元のパーティションのままで、新しいファイルだけが新しい仕様に従います';

const ALTERATIONS: Record<Alteration, [headline: string, why: string]> = {
  'add-column': ['列を追加', '既存のデータファイルには新しい列の ID がないだけで、書き換えは不要です'],
  'rename-column': ['列名を変更', 'データファイルは、名前ではなく ID で列を参照しています'],
  'drop-column': ['列を削除', '値はデータファイルに残りますが、読み取り時に無視されます'],
  'alter-column': ['列を変更', '既存のデータファイルには、読み取り時に新しいスキーマが適用されます'],
  'add-partition-field': ['パーティションフィールドを追加', PARTITIONS_STAY],
  'drop-partition-field': ['パーティションフィールドを削除', PARTITIONS_STAY],
  'replace-partition-field': ['パーティションフィールドを置換', PARTITIONS_STAY],
  'write-order': ['書き込み順を設定', '順序は今後の書き込みに適用され、既存のファイルはそのままです'],
  properties: ['プロパティを変更', 'プロパティは今後の文の動作を決めるもので、データは変わりません'],
  upgrade: ['フォーマットバージョンを更新', '既存のファイルは、新しいバージョンでもそのまま読めます'],
  'create-branch': ['ブランチを作成', 'ブランチはスナップショットの名前にすぎず、何もコピーされません'],
  'create-tag': ['タグを作成', 'タグはスナップショットの名前にすぎず、何もコピーされません'],
  'drop-branch': ['ブランチを削除', '消えたのは名前だけで、スナップショットは期限切れまで残ります'],
  'drop-tag': ['タグを削除', '消えたのは名前だけで、スナップショットは期限切れまで残ります'],
};

const NOTHING: Record<Extract<Reason, { kind: 'nothing' }>['why'], string> = {
  exists: 'すでに存在するため、何も書き込んでいません。',
  absent: '対象が存在しないため、何も書き込んでいません。',
  'too-few-files':
    "しきい値を満たすファイルのグループがないため、何も書き込んでいません（options => map('rewrite-all', 'true') なら書き換えます）。",
  'too-recent': 'どれもまだ必要か、older_than（既定では数日前）より新しいため、何も書き込んでいません。',
  unchanged: '変更するものがないため、何も書き込んでいません。',
  'no-effect': 'テーブルを変更しない文なので、何も書き込んでいません。',
};

const CONFLICTS: Record<Conflict, string> = {
  'file-removed': 'この文が前提にしていたデータファイルを除去した',
  'rows-added': 'この文の対象になりうる行を含むファイルを追加した',
  'deletes-added': 'この文が変更するファイルの行を削除した',
  'table-changed': 'この文を適用できない形にテーブルを変更した',
};

const MOVES = {
  rollback: 'ロールバック',
  'fast-forward': 'ファストフォワード',
  'cherry-pick': 'チェリーピック',
};
const VERBS = { updated: '更新', inserted: '挿入', deleted: '削除' };

const pieces = (n: number) => counted(n, '個');

function headlineOf({ reason, table, removed }: Change): string {
  switch (reason.kind) {
    case 'create':
      return reason.rows === undefined ? `${table} を作成` : `${counted(reason.rows, '行')}の ${table} を作成`;
    case 'drop':
      return `${table} を削除`;
    case 'append':
      return `${counted(reason.rows, '行')}を挿入`;
    case 'overwrite':
      return `${counted(reason.rows, '行')}で上書き`;
    case 'metadata-delete':
      return removed.count > 0 ? 'ファイルごと削除' : '変更された行なし';
    case 'copy-on-write':
    case 'position-deletes':
    case 'deletion-vectors': {
      const verbs = (['updated', 'inserted', 'deleted'] as const).filter((verb) => reason[verb] > 0);
      return verbs.map((verb) => `${counted(reason[verb], '行')}を${VERBS[verb]}`).join('、') || '変更された行なし';
    }
    case 'alter':
      return ALTERATIONS[reason.change][0];
    case 'rewrite-data-files':
      return `データファイル ${pieces(reason.rewritten)}を ${pieces(reason.added)}に書き換え`;
    case 'rewrite-position-deletes':
      return `削除ファイル ${pieces(reason.rewritten)}を ${pieces(reason.added)}に書き換え`;
    case 'rewrite-manifests':
      return `マニフェスト ${pieces(reason.rewritten)}を ${pieces(reason.added)}に書き換え`;
    case 'expire-snapshots':
      return `スナップショット ${pieces(reason.snapshots)}が期限切れ`;
    case 'remove-orphans':
      return `孤立ファイル ${pieces(reason.files)}を削除`;
    case 'move-ref':
      return MOVES[reason.how];
    case 'cherry-pick':
      return MOVES['cherry-pick'];
    case 'nothing':
      return '変更なし';
  }
}

const replaced = (change: Change) => `データファイル ${counted(removedDataFiles(change), '個')}`;

const NO_MATCH = '一致する行がないため、データファイルは書き込んでいません。';

function rowChange(change: Change, reason: Extract<Reason, { command: string }>): string {
  const wrote = contentFiles(change.written);
  const { inserted, updated, deleted, copied } = reason;
  if (inserted + updated + deleted + copied === 0) return NO_MATCH;
  if (updated + deleted + copied === 0) return `行の挿入だけなので、何も置き換えずに${wrote}を書き込みました。`;
  if (reason.kind !== 'copy-on-write') {
    const how = reason.kind === 'deletion-vectors' ? 'ビットマップ' : '位置';
    return `マージオンリードはデータファイルを書き換えず、古い ${counted(updated + deleted, '行')}を${how}で削除済みにするため、${wrote}を書き込みました。`;
  }
  if (countKind(change.written, 'data') === 0)
    return `コピーオンライトでコピーする行が残らないため、${replaced(change)}を除去しただけです。`;
  const copies = copied > 0 ? `（変更のない ${counted(copied, '行')}もコピー）` : '';
  return `コピーオンライトは一致した行を含むファイルを丸ごと置き換えるため、${replaced(change)}の代わりに${wrote}を書き込みました${copies}。`;
}

function sentence(change: Change): string {
  const { reason, written, erased, race, crashed } = change;
  const wrote = contentFiles(written);
  if (race?.outcome === 'conflict')
    return `先にコミットしたライターが${CONFLICTS[race.conflict]}ため、何もコミットされませんでした。`;
  if (crashed)
    return 'ポインターを動かす前にライターが停止したため、何もコミットされず、書き込んだファイルは孤立しました。';
  if (race)
    return 'もう一方のライターが先にポインターを動かしましたが、変更は競合しないため、その上に適用し直しました。';
  switch (reason.kind) {
    case 'create':
      return reason.rows === undefined
        ? '空のテーブルにあるのはスキーマと設定だけでスナップショットはないため、メタデータファイルを 1 個だけ書き込みました。'
        : `クエリの結果から${wrote}を書き込み、最初のスナップショットとともにテーブルをコミットしました。`;
    case 'drop':
      return `何も書き込まず、カタログからポインターを消しました${erased.count > 0 ? `（ファイル ${pieces(erased.count)}をストレージから削除）` : ''}。`;
    case 'append': {
      if (reason.rows === 0) return '挿入する行がないため、データファイルは書かずにスナップショットだけを作りました。';
      const each = reason.partitions > 1 ? `${pieces(reason.partitions)}のパーティションに` : '';
      return `挿入は追加だけなので、既存のデータファイルは変えずに、${each}${wrote}を書き込みました。`;
    }
    case 'overwrite':
      return `上書きは 1 回のコミットでファイルを入れ替えるため、${replaced(change)}の代わりに${wrote}を書き込みました。`;
    case 'metadata-delete':
      if (change.removed.count === 0) return NO_MATCH;
      return `${replaced(change)}の全行が一致し、ファイルごと外すだけで済むため、メタデータだけを書き込みました。`;
    case 'copy-on-write':
    case 'position-deletes':
    case 'deletion-vectors':
      return rowChange(change, reason);
    case 'alter':
      return countKind(written, 'manifest-list') > 0
        ? 'ブランチには指す先が必要なため、メタデータファイルと空のスナップショットを書き込みました。'
        : `書き込んだのはメタデータファイルだけです。${ALTERATIONS[reason.change][1]}。`;
    case 'rewrite-data-files':
      return `データファイル ${pieces(reason.rewritten)}の有効な行を${reason.strategy === 'sort' ? 'ソートして' : ''} ${pieces(reason.added)}に書き直しました。行は変わらず、古いファイルはスナップショットの期限切れまでストレージに残ります。`;
    case 'rewrite-position-deletes':
      return `テーブルに残っているデータファイルへの削除だけを残し、削除ファイル ${pieces(reason.rewritten)}を ${pieces(reason.added)}に書き直しました。`;
    case 'rewrite-manifests':
      return `データには触れず、同じファイルを列挙するマニフェスト ${pieces(reason.added)}を、元の ${pieces(reason.rewritten)}の代わりに書き込みました。`;
    case 'expire-snapshots':
      return `スナップショット ${pieces(reason.snapshots)}を除いたメタデータファイルを書き込み、残りのスナップショットが使わないファイル ${pieces(erased.count)}を削除しました。`;
    case 'remove-orphans':
      return `何も書き込まず、テーブルのメタデータからたどれないファイル ${pieces(reason.files)}を削除しました。`;
    case 'move-ref':
      return `必要なファイルはすべて残っているため、${reason.ref} が別のスナップショットを指すメタデータファイルだけを書き込みました。`;
    case 'cherry-pick':
      return `スナップショット ${shortId(reason.sourceSnapshotId)} のファイルをそのまま使うため、データは書かずに、同じ変更を加える新しいスナップショットを書き込みました。`;
    case 'nothing':
      return NOTHING[reason.why];
  }
}

export const story: SandboxMessages['story'] = {
  label: 'この文が行ったこと',
  headline({ change, problem, result }) {
    if (change?.race?.outcome === 'conflict') return '競合のためコミットされず';
    if (problem) return '失敗';
    if (change?.crashed) return 'コミット前にクラッシュ';
    if (change) return headlineOf(change) + (change.race ? '（リトライ後）' : '');
    return result ? counted(result.total, '行') : '変更なし';
  },
  sentence,
  onlyRead: NOTHING['no-effect'],
  untouched: 'フォークでは、元のテーブルのファイルは削除対象として数えるだけで、実際には触れていません。',
  tally: {
    label: 'ファイル',
    about: '新規は書き込んだすべてのファイル、再利用と除去はマニフェスト、データファイル、削除ファイルの数です。',
    added: (n) => `新規 ${count(n)}`,
    reused: (n) => `再利用 ${count(n)}`,
    removed: (n) => `除去 ${count(n)}`,
    erased: (n) => `ストレージから削除 ${count(n)}`,
  },
  diffAbout: 'この文で変わった行',
  pruneAbout: '条件式で読み取るファイルとスキップするファイル',
  openInSql: 'SQL で開く',
};
