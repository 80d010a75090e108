import type { ProblemWordings } from '../../en/problems/wording.ts';
import { health } from '../health.ts';

export const readProblems = {
  'file-format-unsupported': ({ file, format }) => ({
    message: `${file} は ${format} 形式のため、行を読み取れません。Bergscope が読み取れるのは Parquet、ORC、Avro です。`,
    hint: 'メタデータだけで済む機能（概要、ツリー、プルーニング、メタデータテーブル）は使えます。',
  }),
  'codec-unsupported': ({ file, codec }) => ({
    message: `${file} は ${codec} で圧縮されており、Bergscope では読み取れません。`,
  }),
  'row-count-mismatch': ({ file, recorded, found }) => ({
    message: `${file} の行数は ${found} ですが、マニフェストには ${recorded} と記録されています。`,
    hint: 'ファイルが途中で切れたか、置き換えられたか、マニフェストが別の位置を指しています。このファイルの行は信頼できません。',
  }),
  'equality-ids-invalid': ({ file, ids }) => ({
    message: `等価削除ファイル ${file} が比較するフィールド ID [${ids.join(', ')}] に、このテーブルの列ではないものがあります。`,
  }),
  'columns-by-position': () => ({
    message: 'フィールド ID のないデータファイルがあり、テーブルに名前マッピングもないため、列を位置で対応付けました。',
    hint: 'Iceberg Java も同じ動作です。名前で対応付けるには、テーブルプロパティ schema.name-mapping.default を設定してください。',
  }),
  'columns-by-name': () => ({
    message:
      'フィールド ID のないデータファイルがあり、テーブルに名前マッピングもないため、書き込み時のスキーマの列名で対応付けました。',
    hint: 'ClickHouse がこのようなファイルを書き込むことが知られています。Iceberg Java は位置で対応付けるため、別の値を読み取ります。',
  }),
  'wrong-figure': ({ topic, file, recorded, found }) =>
    ({
      files_count: {
        message: `マニフェストリストのファイル数が誤っています。${file} に欠けはなく、エントリは ${recorded} 件ではなく ${found} 件です。`,
        hint: 'マニフェストの内容をそのまま読み取りました。ClickHouse は existing_files_count にテーブル全体の数を記録することが知られています。',
      },
      record_count: {
        message: `${file} の record_count が誤っています。ファイルに欠けはなく、${recorded} 件ではなく ${found} 件です。`,
        hint: '行はそのまま読み取りましたが、メタデータから求めた合計はずれます。ClickHouse は各ファイルにコミット全体の件数を記録することが知られています。それ以外では、ファイルが置き換えられた可能性があります。',
      },
      'summary-files': {
        message: `スナップショットのサマリーのファイル数が誤っています。${file} に欠けはなく、${recorded} 個ではなく ${found} 個です。`,
        hint: 'サマリーは読み取りには使いません。',
      },
      'total-records': {
        message: `マニフェストでは保存された行は ${found} 行ですが、${file} の total-records は ${recorded} です。`,
        hint: 'どちらかが誤っています。「行」ビューはファイルそのものを数えます。',
      },
    })[topic],
  'partition-doubted': ({ topic, file, field }) =>
    topic === 'partition-lacking'
      ? {
          message: `${file} のパーティションレコードに、仕様にあるフィールド ${field} がありません。`,
          hint: 'このフィールドではファイルをスキップせず、列の値はファイルから読み取ります。',
        }
      : {
          message: `${file} のパーティションフィールド ${field} の値は誤っている可能性があるため、スキップには使いません。`,
          hint: 'これを書き込んだバージョンの ClickHouse は、null を 0 や空文字列として記録します。',
        },
  'deletes-unscoped': ({ file, field }) => ({
    message: `${file} のパーティションレコードにフィールド ${field} がないため、どの削除がどのファイルに適用されるか判断できません。`,
  }),
  'main-unset': ({ file }) => ({
    message: `${file} の参照 main がスナップショット -1 を指しています。空のテーブルとして読み取りました。`,
    hint: 'ClickHouse が新しいテーブルにこのように書き込むことが知られています。',
  }),
  'footers-sampled': (footers) => ({
    message: health.footers.sampled(footers),
    hint: '--all-footers を付けると、すべて照合します。',
  }),
  'mapping-misnumbered': () => ({
    message:
      'schema.name-mapping.default のフィールド ID がテーブルのスキーマと合わないため、ID のない列は、最も古いスキーマの列名で対応付けました。',
    hint: 'Hive で入れ子の列を移行すると、このようなマッピングになることがあります。マッピングに従うエンジンでは、エラーになったり、別の列を読み取ったりするおそれがあります。',
  }),
  'column-case': ({ column }) => ({
    message: `フィールド ID のないファイルがあり、${column} などの列名がテーブルと大文字・小文字だけ異なるため、同じ列として読み取りました。`,
    hint: 'Trino も同じ動作ですが、Spark はこのような列を null として読み取ります。テーブルプロパティ schema.name-mapping.default に、この表記を追加してください。',
  }),
  'puffin-as-data': ({ file }) => ({
    message: `${file} はデータファイルとして登録されていますが、行を持たない Puffin ファイルのため、読み飛ばしました。`,
    hint: 'この方法でインデックスを保存するエンジンがあります。メタデータから求めた合計には、このファイルのレコード数も含まれます。',
  }),
  'view-format-version': ({ file, version }) => ({
    message: `${file} はフォーマットバージョン ${version} のビューです。Bergscope が読み取れるのはバージョン 1 です。`,
  }),
} satisfies Partial<ProblemWordings>;
