import type { Problem } from '../../../base/problem.ts';
import type { Conflict } from '../../../sandbox/outcome.ts';
import type { Fault, Named, Rule } from '../../../sandbox/problems.ts';
import type { ProblemWordings, Wording } from '../../en/problems/wording.ts';
import { bytes } from '../../figures.ts';
import { counted } from '../grammar.ts';

const NAMED: Record<Named, string> = {
  table: 'テーブル',
  column: '列',
  branch: 'ブランチ',
  tag: 'タグ',
  ref: 'ブランチまたはタグ',
  snapshot: 'スナップショット',
  'partition-field': 'パーティションフィールド',
  argument: '引数',
  option: 'オプション',
};

const RULES: Record<Rule, (name: string) => [message: string, hint?: string]> = {
  ambiguous: (name) => [`${name} に当てはまるものが複数あります。`, 'テーブル名か名前空間を前に付けてください。'],
  repeated: (name) => [`${name} が重複しています。`],
  'table-name': (name) => [
    `テーブル名はフォルダー名にもなるため、${name} は使えません。`,
    '文字、数字、_ を使ってください。',
  ],
  'inside-table': (name) => [`新しいテーブルと ${name} のフォルダーが入れ子になってしまいます。`],
  'argument-needed': (name) => [`このプロシージャには引数 ${name} が必要です。`],
  'argument-range': (name) => [`${name} が範囲外です。`],
  constant: (name) => [`${name} のこの位置にはリテラルが必要です。`],
  transform: (name) => [`変換 ${name} はこの列には使えません。`],
  'redundant-partition': (name) => [`同じ列の時間ですでにパーティション分割されているため、${name} は冗長です。`],
  'column-in-use': (name) => [
    `${name} はパーティション、ソート順、または識別子に使われています。`,
    '先にパーティションフィールドを削除するか、ソート順を変更してください。',
  ],
  'last-column': (name) => [`${name} は最後の列なので削除できません。`],
  'required-column': (name) => [`既存の行には値がないため、${name} を NOT NULL として追加することはできません。`],
  promotion: (name) => [
    `Iceberg ではこの型変更はできません（${name}）。`,
    'INT から BIGINT、FLOAT から DOUBLE、DECIMAL の精度の拡大ができます。',
  ],
  downgrade: (name) => [`このテーブルはフォーマットバージョン ${name} で、古いバージョンには戻せません。`],
  main: () => ['main は常にブランチで、削除も期限の設定もできません。'],
  'not-a-branch': (name) => [`${name} はブランチではないため、変更できません。`],
  'no-snapshot': (name) => [`${name} が指すスナップショットがまだありません。`],
  'not-an-ancestor': (name) => [
    `スナップショット ${name} は現在のスナップショットの祖先ではないため、ロールバックできません。`,
  ],
  diverged: (name) => [
    `${name} には相手のブランチにないコミットがあるため、fast-forward できません。`,
    '追加のコミットなら cherrypick_snapshot で取り込めます。',
  ],
  'already-picked': (name) => [`スナップショット ${name} の変更はすでに main にあります。`],
  'not-pickable': (name) => [
    `スナップショット ${name} はチェリーピックできません。`,
    '対象にできるのは、追加、その後変更のないパーティションの動的上書き、現在のスナップショットの子です。',
  ],
  'still-referenced': (name) => [`${name} が指しているスナップショットは期限切れにできません。`],
  'gc-disabled': () => ['このテーブルは gc.enabled = false なので、ファイルを削除できません。'],
  unsorted: () => [
    'このテーブルにはソート順がありません。',
    'sort_order を指定するか、ALTER TABLE … WRITE ORDERED BY で設定してください。',
  ],
  'partial-overwrite': (name) => [`${name} にはパーティション外の行も含まれる可能性があるため、上書きできません。`],
  'several-matches': () => [
    'MERGE で、テーブルの 1 行にソースの複数の行が一致しました。',
    'ソースの行をキーごとに 1 つにしてください。',
  ],
  'unreachable-clause': (name) => [`条件を省略できるのは最後の ${name} だけです。`],
  'not-grouped': () => ['GROUP BY にも集約関数にも含まれていない列があります。'],
  'misplaced-aggregate': (name) => [
    `${name} の位置に集約関数やウィンドウ関数は書けません。`,
    'サブクエリ (SELECT … FROM …) の中に書いてください。',
  ],
  'map-key': (name) => [`Iceberg ではマップ ${name} のキーを変更できません。`],
  forked: () => ['フォークには元のテーブルの孤立ファイルが含まれないため、remove_orphan_files は試せません。'],
  'no-race': () => ['CONCURRENTLY の前には、競合相手となる文が必要です。'],
};

const FAULTS: Record<Fault, string> = {
  'divide-by-zero': 'ゼロで除算しました',
  cast: '変換できない値があります',
  overflow: '型に収まらない値があります',
  index: '配列の範囲外の添字です',
  'map-key': 'マップのキーに重複や null は使えません',
  other: '文を評価できません',
};

const CONFLICTS: Record<Conflict, string> = {
  'file-removed': 'この文が変更するファイルを削除しました',
  'rows-added': '条件に一致する行を含みうるファイルを追加しました',
  'deletes-added': 'この文が読んだ可能性のある行を削除しました',
  'table-changed': 'この文が前提としたテーブルを変更しました',
};

const BACKTICKS = '名前の一部であれば、名前をバッククォート `…` で囲んでください。';

const CSV_FAULTS = {
  empty: 'ヘッダー行がありません',
  width: 'フィールドの数がヘッダーと異なります',
  quote: '引用符が閉じていないか、その後に文字があります',
  encoding: 'UTF-8 のテキストではありません',
};

export const sandboxProblems = (all: () => ProblemWordings) =>
  ({
    'sandbox-statement': ({ line, cause }): Wording => {
      const { message, hint } = (all()[cause.code] as (problem: Problem) => Wording)(cause);
      return { message: `${line} 行目の文：${message}`, hint };
    },
    'sandbox-syntax': ({ found, expected, line }) => ({
      message:
        found === undefined ? '文が途中で終わっています。' : `${line} 行目の「${found}」はこの位置には書けません。`,
      hint:
        found === '-'
          ? BACKTICKS
          : expected === ';'
            ? '直前のセミコロンやカンマが抜けていませんか。'
            : expected
              ? `${expected.replaceAll(' | ', ' または ')} が必要です。`
              : undefined,
    }),
    'sandbox-unclosed': ({ opener, line }) => ({ message: `${line} 行目の ${opener} が閉じていません。` }),
    'sandbox-character': ({ character, plain, line }) => ({
      message: `${line} 行目の文字 ${character}（U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}）は、引用符の外では使えません。`,
      hint: plain ? `半角の ${plain} に置き換えてください。` : BACKTICKS,
    }),
    'sandbox-unsupported': ({ what }) => ({ message: `サンドボックスは ${what} に対応していません。` }),
    'sandbox-unknown': ({ what, name, known }) => ({
      message: `${NAMED[what]} ${name} はありません。`,
      hint: known.length > 0 ? `候補：${known.join(', ')}` : undefined,
    }),
    'sandbox-exists': ({ what, name }) => ({ message: `${NAMED[what]} ${name} はすでにあります。` }),
    'sandbox-rule': ({ rule, name }) => {
      const [message, hint] = RULES[rule](name);
      return { message, hint };
    },
    'sandbox-types': ({ operation, types }) => ({
      message:
        types.length > 0 ? `${operation} に ${types.join(' と ')} は渡せません。` : `${operation} には引数が必要です。`,
      hint: 'CAST(… AS …) で型を変換できます。',
    }),
    'sandbox-assignment': ({ column, from, to }) => ({
      message: `${column} は ${to} です。Spark では ${from} をキャストせずに格納することはできません。`,
      hint:
        from === 'STRING' && /^(DATE|TIMESTAMP)/.test(to)
          ? `${to} '…' と書いてください。`
          : `CAST(… AS ${to}) と書いてください。`,
    }),
    'sandbox-width': ({ expected, found }) => ({
      message: `${counted(expected, '列')}が必要ですが、${counted(found, '列')}あります。`,
    }),
    'sandbox-null': ({ column }) => ({ message: `${column} は NOT NULL なので、null は格納できません。` }),
    'sandbox-value': ({ fault, detail }) => ({ message: `${FAULTS[fault]}${detail ? `（${detail}）` : ''}。` }),
    'sandbox-setting': ({ key, value, choices }) => ({
      message: `${key} に '${value}' は指定できません。`,
      hint: choices.length > 0 ? `${choices.join('、')} のいずれかを指定してください。` : '整数を指定してください。',
    }),
    'sandbox-limit': ({ unit, limit }) => ({
      message: {
        rows: `1 つの文で読み書きできる上限の ${counted(limit, '行')}を超えています。`,
        files: `1 つの文で読み書きできる上限の ${counted(limit, 'ファイル')}を超えています。`,
        rowBytes: `1 つの文で読み書きできる上限の ${bytes(limit)} を超えています。`,
        storedBytes: `サンドボックスに保持できる上限の ${bytes(limit)} を超えます。`,
      }[unit],
      hint:
        unit === 'storedBytes'
          ? 'テーブルを削除するか、スナップショットを期限切れにしてください。'
          : '行を減らすか、少数のパーティションに絞る条件を加えてください。',
    }),
    'sandbox-conflict': ({ conflict, file }) => ({
      message: `コミットが競合しました。もう一方のライターが、${CONFLICTS[conflict]}${file ? `（${file.split('/').at(-1)}）` : ''}。`,
      hint: '何も変更されていません。CONCURRENTLY を外すと、新しいスナップショットから実行します。',
    }),
    'sandbox-file-needed': ({ file }) => ({
      message: `ファイル ${file} がありません。ファイルはリンクには含まれません。`,
      hint: 'もう一度サンドボックスにドロップしてください。',
    }),
    'sandbox-csv': ({ file, line, fault }) => ({
      message: `${file} の ${line} 行目：${CSV_FAULTS[fault]}。`,
      hint:
        fault === 'encoding'
          ? 'UTF-8 の CSV か Parquet で保存してください。'
          : fault === 'quote'
            ? undefined
            : '1 行目には列名を書き、その上に表題などは置かないでください。',
    }),
    'sandbox-link': () => ({
      message: 'このリンクに含まれるサンドボックスのスクリプトが壊れています。',
      hint: 'リンクが途中で切れている可能性があります。',
    }),
    'sandbox-table-gone': ({ location }) => ({
      message: `${location} はサンドボックスのテーブルですが、それを作るスクリプトがありません。`,
      hint: 'サンドボックスのリンク全体を開いてください。',
    }),
    'sandbox-folder': ({ folder, reason }) => ({
      message: reason
        ? `${folder} に保存できませんでした：${reason}`
        : `${folder} は新規または空のフォルダーではありません。`,
      hint: reason
        ? undefined
        : 'Bergscope は既存のファイルがある場所には書き込みません。--out に別のフォルダーを指定してください。',
    }),
    'sandbox-not-local': ({ location }) => ({
      message: `${location} はこのコンピューターのフォルダーではありません。`,
      hint: 'サンドボックスはバケットやサーバーには書き込みません。--out に新規または空のローカルフォルダーを指定してください。',
    }),
    'sandbox-script': ({ file, fault, line }) =>
      fault === 'empty'
        ? { message: `${file} に文がありません。` }
        : {
            message: `${file} は UTF-8 のテキストではありません（${line} 行目）。`,
            hint: 'UTF-8 で保存してください。',
          },
  }) satisfies Partial<ProblemWordings>;
