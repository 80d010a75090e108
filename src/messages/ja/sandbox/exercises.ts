import type { SandboxMessages } from '../../sandbox.ts';

export const exercises: SandboxMessages['exercises'] = {
  commit: {
    task: 'ちょうど 2 回のコミットで、`demo.teas` にお茶を 3 つ追加してください。',
    goals: {
      rows: 'テーブルが 6 行になる',
      snapshots: 'スナップショットが 3 個になる',
      files: 'データファイルが 3 個になる',
    },
    hint: "`INSERT INTO demo.teas VALUES (4, 'Assam', 800)` は、何行並べても 1 回のコミットです。",
  },
  query: {
    task: '`demo.sales` は半年分が 1 個のファイルに入っています。12 月だけを読み取れるテーブル `demo.monthly` にコピーしてください。',
    goals: {
      rows: '`demo.monthly` に同じ行がある',
      reads: "`sold >= '2025-12-01'` が 6 ファイル中 1 個だけを読む",
    },
    hint: '`CREATE TABLE … PARTITIONED BY (months(…)) AS SELECT …` で、作成と書き込みを一度に行えます。',
  },
  layout: {
    task: '`demo.sales` のどのファイルにも、小さい金額と大きい金額が混在しています。大きい金額の検索でファイルをスキップできるように、配置し直してください。',
    goals: { rows: '行が変わっていない', reads: '`amount >= 900` が 3 個以上のファイル中 1 個だけを読む' },
    hint: "`ADD PARTITION FIELD truncate(250, amount)` は新しいファイルにだけ効きます。既存のファイルは、`CALL system.rewrite_data_files` に `options => map('rewrite-all', 'true')` を付けて書き換えます。",
  },
  updates: {
    task: 'データファイルを書き換えずに、Sencha の価格を 550 に上げてください。',
    goals: {
      price: 'Sencha が 550 で、ほかは変わっていない',
      vector: 'テーブルに削除ベクトルがある',
      kept: '最初のデータファイルがテーブルに残っている',
    },
    hint: "`UPDATE` の前に `ALTER TABLE … SET TBLPROPERTIES ('write.update.mode' = 'merge-on-read')` を実行します。",
  },
  lineage: {
    task: '`_row_id` を保ったまま Hojicha の価格を 450 にしてください。次に、値はそのままで Matcha に新しい `_row_id` を付けてください。',
    goals: {
      kept: 'Hojicha が 450 で、行 ID は 1 のまま',
      renewed: 'Matcha の `_row_id` が新しい',
      rows: '変わった値はその価格だけ',
    },
    hint: 'ID は `SELECT *, _row_id FROM demo.teas` で確認できます。`UPDATE` は ID を保ちますが、`DELETE` と `INSERT` では変わります。',
  },
  running: {
    task: '`WHERE` のない `UPDATE` で、すべての価格が 0 になりました。値を入力せずに価格を戻し、問題のスナップショットを消してください。',
    goals: { prices: '価格が元に戻っている', expired: '最初のスナップショットだけが残っている' },
    hint: "ID は `SELECT * FROM demo.teas.snapshots` でわかります。`CALL system.rollback_to_snapshot('demo.teas', ID)` の後、`older_than => now()` を付けて `expire_snapshots` を実行します。",
  },
  tracing: {
    task: '`demo.orders` へのロードの 1 つが、金額を 100 倍で書き込みました。そのスナップショットにタグ `bad` を付け、該当する行だけを直してください。',
    goals: { tagged: 'タグ `bad` がそのロードのスナップショットを指す', mended: 'すべての金額が正しい' },
    hint: '一覧で挿入を 1 つずつ選び、差分を開いてみましょう。`demo.orders.snapshots` で ID を調べ、`ALTER TABLE … CREATE TAG bad AS OF VERSION ID` を実行します。',
  },
};
