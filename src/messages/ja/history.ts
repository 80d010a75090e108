import type { DeleteInfo } from '../../explorer/diff/search.ts';
import { count } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';

function reach({ reach: verdict, content, sequenceNumber }: DeleteInfo, dataSequenceNumber: number): string {
  const isEquality = content === 'equality';
  return {
    removes: isEquality
      ? `この行を削除します。このキーを含み、シーケンス番号 ${sequenceNumber} がデータファイルの ${dataSequenceNumber} より大きいためです。`
      : 'この行を削除します。この位置が記録されているためです。',
    'other-rows': isEquality
      ? 'このファイルに適用されますが、対象は別のキーです。'
      : 'このファイルに適用されますが、対象は別の位置です。',
    'too-old': isEquality
      ? `このキーを含みますが、適用されません。シーケンス番号 ${sequenceNumber} がデータファイルの ${dataSequenceNumber} 以下のためです。`
      : `この位置を含みますが、適用されません。シーケンス番号 ${sequenceNumber} がデータファイルの ${dataSequenceNumber} より小さいためです。`,
    'other-partition': 'この行を指していますが、別のパーティションに属するため適用されません。',
    superseded: 'この位置を含みますが、すでに削除ベクトルに置き換えられています。',
  }[verdict];
}

export const history: Messages['history'] = {
  row: {
    kind: '行',
    position: (position) => `位置 ${count(position)}`,
    place: (position, snapshot) => `このファイルの位置 ${count(position)}（${snapshot} 時点）`,
    badSelection: 'リンクに行が正しく指定されていません。',
    tabs: { history: '履歴', values: '値', id: 'ID の求め方' },
    events: {
      inserted: '挿入',
      updated: '更新',
      deleted: '削除',
      touched: '同じ値で再書き込み',
      moved: '移動',
      undecided: '変更',
    },
    compacted: 'コンパクションで移動',
    later: 'これより後',
    at: (position) => `位置 ${count(position)}`,
    byDeleteFile: '次の削除ファイルで削除されました：',
    byRewrite: 'ファイルごと削除されたか、この行を除いて書き換えられました。',
    wholeRows: 'このコミットには行を対応付ける ID がないため、更新であっても同じように見えます。',
    writer: (engine, jobId) => (jobId ? `${engine} · ${jobId}` : engine),
    cut: (snapshot) =>
      `履歴はここまでです。この行は ${snapshot} の時点ですでに存在し、それより前のスナップショットは期限切れです。`,
    stillLive: (snapshot) => `${snapshot} の時点でも有効です。`,
    blame: '各値の横は、その値を最後に設定したコミットです。',
    notKnown: '不明',
    needsKey: 'キーがないと更新と挿入を区別できないため、どのコミットが各値を設定したかは判断できません。',
    notSet: '未設定',
    beforeHistory: '残っている履歴より前',
    noLineage:
      'この行には ID がありません。v1 か v2 のテーブル、または v3 へのアップグレード前のスナップショットです。',
    idStored: (id) =>
      `ID（${id}）はデータファイルに格納されています。古いファイルからコピーされた際に引き継いだものです。`,
    idInherited: (id, first, position) =>
      `ID は格納されておらず、ファイルの first_row_id に行の位置を足して求めます：${first} + ${position} = ${id}`,
    sequenceStored: (n) =>
      `シーケンス番号（${n}）も格納されています。このファイルを書き込んだコミットは、この行を変更していません。`,
    sequenceInherited: (n) =>
      `シーケンス番号は格納されていないため、ファイルのデータシーケンス番号（${n}）を継承します。`,
    findCopies: 'この ID の格納済みコピーをすべて探す',
  },
  bisect: {
    prompt: '上に条件式を入力すると、一致する行が最初に現れたスナップショットを探します。',
    found: (snapshot) => `一致する行が最初に現れるのは ${snapshot} です`,
    foundAtCut: (snapshot) => `残っている最古のスナップショット ${snapshot} に、すでに一致する行があります`,
    never: 'どのスナップショットにも一致する行はありません',
    searched: (snapshots, last) =>
      `${last} とその祖先、計 ${counted(snapshots, '個')}のスナップショットを検索しました。行は現れたり消えたりするため、すべてを調べています。`,
    cut: 'これより古いスナップショットは期限切れです。',
    appears: 'ここから一致あり',
    vanishes: 'ここから一致なし',
    stays: (last) => `${last} までのすべてのスナップショットで一致`,
    showRow: '一致する行を表示',
  },
  copies: {
    prompt: '上に id = 7 のようなキーを入力すると、格納されている各コピーと、それに対する削除の効果を表示します。',
    found: (copies, live, snapshot) =>
      `${snapshot} 時点の格納済みコピーは ${counted(copies, '件')}、うち有効なものは ${counted(live, '件')}`,
    none: (snapshot) => `${snapshot} のどのデータファイルにも、該当する行はありません`,
    tryBisect: 'その行がなくなったコミットを探す',
    more: '一致する行をすべては表示できません。条件式でキーを 1 つに絞ってください。',
    live: '有効',
    deleted: '削除済み',
    place: (position, sequenceNumber) => `位置 ${count(position)} · データシーケンス番号 ${sequenceNumber}`,
    history: '履歴',
    reach,
    missing: (n) => `このファイルには、別の行を対象とする削除ファイルがほかに ${counted(n, '個')}あります。`,
    unrelated: (n) =>
      `このスナップショットには、別のファイルやキーを対象とする削除ファイルが ${counted(n, '個')}あります。`,
    noDeletes: 'このスナップショットに削除ファイルはありません。',
  },
  audit: {
    about: (snapshot) =>
      `監査では ${snapshot} 時点の全行の ID またはキーを読み取り、それまでの各コンパクションで行 ID が保たれたかも確認します。`,
    run: '監査を実行',
    repeats: 'ID とキーの重複',
    nothingToCheck: 'このスナップショットには行 ID も識別子フィールドもありません。確認するキー列を選択してください。',
    unique: (key, rows) => `${key.join(', ')} は全 ${counted(rows, '行')}で一意です。`,
    repeated: (key, repeated, rows) =>
      `${key.join(', ')} は一意ではありません。${counted(rows, '行')}中 ${counted(repeated, '行')}がほかの行と重複しています。`,
    replaces: 'コンパクション',
    noReplaces: 'ID のある行を書き換えた replace コミットはありません。',
    kept: (n) => `${counted(n, '回')}の replace コミットを通じて、すべての行の ID が保たれています。`,
    renumbered: (bad, all) =>
      `${counted(all, '回')}の replace コミットのうち ${counted(bad, '回')}で、行 ID が振り直されました。`,
  },
};
