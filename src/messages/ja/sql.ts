import { sql as english } from '../en/sql.ts';
import { bytes, count } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';

export const sql: Messages['sql'] = {
  open: 'SQL で開く',
  editor: 'SQL クエリ',
  invitation: 'SQL で調べる',
  about: (zone) => `このタブ内の DuckDB で実行します。時刻は ${zone} です。`,
  caveats: {
    utc: (zone) =>
      `このクエリの時刻は、オフセットなしで書いたものも含め、${zone} ではなく UTC です。エポック時間、または時計が 2 度示す時刻を使っているためです。`,
    changes: (zone) =>
      `このデータの期間中に ${zone} の時計が切り替わります。2 度示される時間帯の時刻は順序が前後することがあり、切り替えをまたぐ時間差はその分ずれます。その場合は UTC を選んでください。`,
  },
  placeholder: 'クエリを入力するか、左の一覧からテーブルを選んでください',
  run: '実行',
  runSelection: '選択範囲を実行',
  shortcut: 'Ctrl+Enter または ⌘+Enter',
  readyMade: '例',
  ready: {
    restore: '復元先のスナップショット',
    beforeSchemaChange: 'スキーマ変更の直前のスナップショット',
    writers: '各スナップショットを書き込んだジョブ',
    operations: '操作の内訳の推移',
    filesAdded: 'スナップショットごとの追加ファイル数',
    totalSize: 'スナップショットごとの合計サイズ',
    perPartition: 'パーティションごとのファイル数とバイト数',
    perSpec: '仕様ごとのパーティション数',
    smallManifests: '平均より小さいマニフェスト',
    manifestRanges: 'マニフェストごとのパーティション範囲',
    manifestStorage: 'マニフェストが占める容量',
    expiringRefs: '期限切れが近いブランチとタグ',
  },
  restoreComment: "サブクエリを、問題のコミットの時刻（例: '2026-01-01 09:00:00+09:00'）に置き換えてください。",
  waiting: 'このクエリはまだ実行されていません。内容を確認してから「実行」を押してください。',
  hello: 'どのテーブルも、どの時点でも結合できます。クエリに必要なファイルと列だけを読み取ります。',
  result: 'クエリの結果',
  noRows: 'クエリの結果は 0 行です。',
  scans: 'クエリが読み取るもの',
  scan({ outcome, files, totalFiles, columns, totalColumns, bytes: size }) {
    const parts = [
      files !== undefined &&
        `${totalFiles === undefined ? '' : `${count(totalFiles)} ファイル中 `}${counted(files, 'ファイル')}`,
      `${count(totalColumns)} 列中 ${counted(columns.length, '列')}`,
      size !== undefined && outcome !== 'kept' && `${outcome === 'planned' ? '≈ ' : ''}${bytes(size)}`,
    ];
    const label = {
      planned: '読み取り予定',
      read: '読み取り',
      stopped: 'LIMIT まで読み取り',
      kept: '再読み取りなし（メモリー内）',
    };
    return `${label[outcome]}: ${parts.filter(Boolean).join('、')}`;
  },
  noScan: 'このクエリはテーブルを読み取りません。',
  joinOnly: (columns) =>
    `このテーブルのファイルをスキップできるとすれば、実行時にスキャンを絞り込むエンジンでの ${columns.join('、')} の結合だけです。`,
  wholeQuery: (n) => `クエリは ${counted(n, 'テーブル')}をスキャンします`,
  noCondition: 'このテーブルに届く条件はありません。',
  openPlan: 'プランを開く',
  schema: {
    label: 'テーブル',
    search: 'テーブルや列を検索',
    preview: (table) => `${table} の先頭の行`,
    metadata: 'このテーブルのメタデータ',
  },
  stored: {
    label: 'クエリ',
    name: 'クエリの名前',
    save: '保存',
    saved: '保存済み',
    history: '履歴',
    none: '実行または保存したクエリは、このブラウザーに記録されます。',
    remove: (name) => `${name} を削除`,
  },
  chart: {
    show: '表示形式',
    kinds: { grid: '表', line: '折れ線', bar: '棒', scatter: '散布図', histogram: 'ヒストグラム' },
    axes: { x: '横軸', y: '縦軸', by: '色' },
    label: (kind, columns) => `${columns.join('、')} のグラフ（${kind}）`,
    rows: '行数',
    noNumber: 'このグラフには数値の列が必要です。',
    firstRows: (shown, total) => `${counted(total, '行')}のうち、先頭の ${counted(shown, '行')}だけを描いています。`,
    save: (format) => `${format} で保存`,
  },
  command: english.command,
};
