import type { Place } from '../../../explorer/sql/failure.ts';
import type { ProblemWordings } from '../../en/problems/wording.ts';
import { bytes } from '../../figures.ts';
import { counted } from '../grammar.ts';
import { sql } from '../sql.ts';

const hintAt = (place: Place, advice?: string | false) =>
  [place && `${place.line} 行目の「${place.text}」を確認してください。`, advice].filter(Boolean).join('') || undefined;

export const sqlProblems = {
  'sql-unavailable': ({ file }) => ({
    message: `${file} から SQL エンジンを読み込めませんでした。`,
    hint: '初めて使うときに読み込むため、その際はアプリの配信元に接続できる必要があります。',
  }),
  'sql-large': ({ files, bytes: size }) => ({
    message: `このクエリは ${counted(files, 'ファイル')}から ≈ ${bytes(size)} をメモリーに読み込みます。`,
    hint: '列を減らすか、パーティション列の条件を加えると少なくなります。',
  }),
  'sql-memory': ({ limit, table, columns }) => ({
    message: `クエリに必要なメモリーが、上限の ${bytes(limit)} を超えました。`,
    hint: `${table ? `${table} をパーティション列で絞り込むか、使う列を ${counted(columns, '列')}より減らしてください。` : ''}bergscope sql --spark を使うと、クラスターで実行できます。`,
  }),
  'sql-failed': ({ detail, place, forms, nearest }) => ({
    message: detail,
    hint: hintAt(
      place,
      forms.length > 0
        ? `使える形の例: ${forms.join('、')}。`
        : nearest.length > 0 && `近い名前: ${nearest.join('、')}。`,
    ),
  }),
  'sql-needs-extension': ({ extension, place }) =>
    extension === 'icu'
      ? {
          message: 'ここでは照合順序とタイムゾーンの変換が使えません。',
          hint: hintAt(place, '時刻は、ページまたは --tz で選んだタイムゾーンの TIMESTAMP です。'),
        }
      : { message: `DuckDB の ${extension} 拡張機能が必要ですが、拡張機能は読み込みません。`, hint: hintAt(place) },
  'sql-table-unknown': ({ name, place, known }) => ({
    message: `テーブル ${name} はありません。`,
    hint: hintAt(place, known.length > 0 && `テーブルの例: ${known.join('、')}。`),
  }),
  'table-not-in-folder': ({ name, warehouse }) => ({
    message: `${warehouse} にテーブル「${name}」はありません。`,
    hint: '「bergscope tables」で一覧を表示できます。',
  }),
  'sql-table-ambiguous': ({ name, known }) => ({
    message: `${name} という名前のテーブルが複数あります。`,
    hint: `${known.join(' または ')} と書いてください。`,
  }),
  'sql-catalog-ignored': ({ catalog }) => ({ message: `${catalog} は、開いているカタログの名前とみなしました。` }),
  'sql-reads-file': ({ place }) => ({
    message: 'クエリが読み取れるのは Iceberg テーブルだけです。ファイルや URL は読み取れません。',
    hint: hintAt(place),
  }),
  'sql-view': ({ view, detail }) => ({
    message: `ビュー ${view} は、「${detail}」のため、ここでは同じ意味で実行できません。`,
    hint: '元のテーブルを検索してください。Spark と Trino のビューは、共通の関数だけを使っていれば実行できます。',
  }),
  'sql-clock': ({ caveat, zone }) => ({ message: sql.caveats[caveat](zone) }),
  'sql-not-a-query': ({ reason, line }) => ({
    message: {
      empty: 'クエリがありません。',
      several: `一度に実行できるクエリは 1 つですが、${line} 行目の ; の後に続きがあります。`,
      writes: '実行できるのは SELECT や DESCRIBE などのクエリだけです。テーブルは変更しません。',
      unfinished: `クエリが ${line} 行目で途切れています。`,
      unopened: `${line} 行目の ) に対応する ( がありません。`,
      'too-long': 'クエリが上限の 100,000 文字を超えています。',
    }[reason],
  }),
  'query-scan': ({ scan }) => ({
    message: `${scan.name}（${sql.scan(scan)}）${scan.where && `条件: ${scan.where}`}`,
    hint: scan.joinedOn.length > 0 ? sql.joinOnly(scan.joinedOn) : undefined,
  }),
  'query-no-plan': () => ({
    message: 'このクエリはこのテーブルを 1 つの時点で読み取るものではないため、プランを 1 つに決められません。',
    hint: 'bergscope sql --explain は、スキャンごとに 1 行を出力します。',
  }),
} satisfies Partial<ProblemWordings>;
