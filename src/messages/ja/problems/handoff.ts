import type { ProblemWordings } from '../../en/problems/wording.ts';
import { handoff } from '../handoff.ts';

export const handoffProblems = {
  'large-scan': ({ files, bytes }) => ({
    message: handoff.large.detail(files, bytes),
    hint: '--where で絞り込むか、--spark で Spark に任せてください。',
  }),
  'sql-no-trino': () => ({
    message:
      '差分、行リネージの列、新しいスキーマで読む古いスナップショットについては、Trino の SQL を生成できません。',
  }),
  'sql-dropped-field': () => ({
    message:
      'この差分には、比較元のスナップショットより前に削除された列が含まれます。Spark は比較元でその列を読み取れません。',
    hint: '比較元と比較先を入れ替えてください。',
  }),
  'sql-untranslatable': ({ clause, engine }) => ({
    message: `「${clause}」と同じ意味になる ${engine === 'spark' ? 'Spark' : 'Trino'} の SQL は生成できません。`,
    hint: 'この条件を外し、エンジン側でそのエンジンの書き方で追加してください。',
  }),
  'name-guessed': ({ name }) => ({
    message: `名前 ${name} は、テーブルのフォルダーからの推測です。`,
    hint: '文を実行する前に確認するか、--spark-table でエンジン上の名前を指定してください。',
  }),
  'names-guessed': () => ({
    message: '文の中のテーブル名は、フォルダーからの推測です。',
    hint: '文を実行する前に確認するか、カタログ経由でウェアハウスを開いてください。',
  }),
  'tables-unchecked': ({ tables, first }) => ({
    message: `${first}${tables > 1 ? ` とほか ${tables - 1} 個` : ' '}を最後まで検査できませんでした。`,
    hint: '理由は cannot-check の検出結果にあります。',
  }),
  'scratch-in-table': ({ scratch }) => ({
    message: `作業用の場所 ${scratch} がテーブルの中にあります。`,
    hint: 'テーブルの外の場所を指定してください。Bergscope はテーブルに書き込みません。',
  }),
  'spark-name': ({ name }) => ({
    message: `spark-sql が名前 ${name} の一部を SQL と解釈するおそれがあるため、何も実行していません。`,
    hint: '--spark を付けなければ、このコンピューターで読み取れます。',
  }),
  'spark-failed': ({ exit, said }) => ({
    message: `Spark が終了コード ${exit} で終了しました${said ? `：${said}` : '。'}`,
  }),
  'spark-interrupted': () => ({ message: '中断されたため、Spark を停止しました。' }),
  'spark-no-result': ({ folder }) => ({
    message: `Spark は正常に終了しましたが、${folder} に結果が見つかりません。`,
    hint: '作業用の場所には、すべてのエグゼキューターとこのコンピューターから、--set の認証情報でアクセスできる必要があります。',
  }),
} satisfies Partial<ProblemWordings>;
