import type { ProblemWordings } from '../../en/problems/wording.ts';
import { bytes, count } from '../../figures.ts';

const tableOf = (side: string) => (side === 'before' ? '比較元' : '比較先');

export const diffProblems = {
  'diff-null-keys': ({ key, side, rows }) => ({
    message: `${tableOf(side)}のテーブルの ${count(rows)} 行で、キー（${key.join(', ')}）に null があります。`,
    hint: 'そのような行は、同じ内容の行とだけ対応付けます。それ以外は削除または挿入として数えます。',
  }),
  'diff-no-shared-column': ({ before, after }) => ({
    message: '2 つのテーブルには、名前が同じで値を比較できる列がありません。',
    hint: `比較元には ${before.join(', ')}、比較先には ${after.join(', ')} があります。`,
  }),
  'diff-value-range': ({ value }) => ({
    message: `${value} は、もう一方のテーブルの列の型の範囲を超えるため、比較できません。`,
  }),
  'diff-ignore-unknown': ({ column, known }) => ({
    message: `「${column}」は無視できません。list や map の外で比較している列に、この名前はありません。`,
    hint: `${known.join(', ')} などの列があります。`,
  }),
  'diff-tolerance': ({ typed }) => ({
    message: `「${typed}」は許容差として使えません。`,
    hint: '0.01 や 1e-9 のように、負でない数をカンマなしで入力してください。',
  }),
  'diff-tolerance-unused': () => ({
    message: '行全体を比較しているため、許容差は使われません。',
    hint: 'キーを指定すると、行を対応付けて数値を比較できます。',
  }),
  'sql-same-name': ({ name }) => ({
    message: `どちらのテーブルも ${name} という名前のため、Spark では同じテーブルどうしの比較になってしまいます。`,
    hint: '--spark-table と --spark-against で完全な名前を指定してください。',
  }),
  'review-unknown': ({ name, known }) => ({
    message: `このテーブルに「${name}」というブランチやステージ済みコミットはありません。`,
    hint:
      known.length > 0
        ? `${known.join('、')} があります。`
        : 'main 以外のブランチも、wap.id を持つ未公開のコミットもありません。',
  }),
  'review-ambiguous': ({ wapId, snapshotIds }) => ({
    message: `wap.id「${wapId}」を持つコミットが ${count(snapshotIds.length)} 件あるため、Iceberg は公開を拒否します。`,
    hint: `スナップショット ID で 1 件を指定してください：${snapshotIds.slice(0, 5).join('、')}`,
  }),
  'review-target': ({ into, cause }) => ({
    message: {
      'no-branch': `公開先の「${into}」というブランチはありません。`,
      same: `${into} を自身に対してレビューすることはできません。`,
      staged: `ステージ済みコミットの公開先は main だけです。${into} には公開できません。`,
    }[cause],
  }),
  'review-failed': ({ severity, findings }) => ({
    message: `重大度 ${severity} 以上の指摘が ${count(findings)} 件あります。`,
  }),
  'diff-parent-expired': ({ snapshotId, parentId }) => ({
    message: `親の ${parentId} が期限切れのため、スナップショット ${snapshotId} の変更内容はわかりません。`,
    hint: '比較元に別のスナップショットを選ぶか、空のテーブルを表す「empty」を指定してください。',
  }),
  'diff-key-unknown': ({ key, known }) => ({
    message: `「${key}」はキー列にできません。list や map の外には、この名前の列がありません。`,
    hint: `${known.join(', ')} などの列があります。`,
  }),
  'diff-too-large': ({ rows, memoryBytes, limitBytes }) => ({
    message: `${count(rows)} 行の対応付けには約 ${bytes(memoryBytes)} のメモリが必要で、上限の ${bytes(limitBytes)} を超えます。`,
    hint: 'より近いスナップショットどうしを比較してください。',
  }),
  'changelog-broken': () => ({
    message: '途中のスナップショットが期限切れのため、それらのコミットが変更ログから欠けてしまいます。',
    hint: 'より後のスナップショットから始めてください。両端の差分は正確に求められます。',
  }),
  'diff-column-unknown': ({ column }) => ({ message: `このテーブルに「${column}」という列はありません。` }),
  'diff-duplicates': ({ key, side, rows, examples, isOfTable }) => ({
    message:
      `${key.join(', ')} は${isOfTable ? tableOf(side) : side === 'before' ? '変更前' : '変更後'}のテーブルで一意ではありません。読み取ったファイルのうち ${count(rows)} 行が、ほかの行と重複しています` +
      (examples.length > 0 ? `（例：${examples[0]}）。` : '。'),
    hint: 'そのうち同じ内容の行どうしを対応付けます。残りは、両側に 1 行ずつ残った場合にだけ更新として数えます。',
  }),
  'diff-renumbered': ({ sequenceNumber }) => ({
    message: `${sequenceNumber === undefined ? 'ある' : `seq ${sequenceNumber} の`}コミットが、書き換えただけの行に新しい ID を振ったため、代わりに値で行を対応付けています。`,
    hint: '書き込み元が行リネージを保持していません。_row_id で対応付けると、これらの行はすべて削除と挿入に見えます。',
  }),
  'diff-upserts': ({ key }) => ({
    message: 'このテーブルは等価削除で更新されているため、更新は削除と挿入として現れます。',
    hint: `更新として見るには、キー ${key.join(', ')} で行を対応付けてください。`,
  }),
  'row-unknown': ({ file, position }) => ({
    message: `このスナップショットでは、${file} の位置 ${position} に有効な行はありません。`,
  }),
} satisfies Partial<ProblemWordings>;
