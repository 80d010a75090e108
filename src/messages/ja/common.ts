import type { Progress } from '../../base/work.ts';
import { common as english } from '../en/common.ts';
import { bytes, count, dateFormat, shortId } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';

const UNITS: Record<Exclude<Progress['unit'], 'bytes'>, string> = {
  namespaces: '名前空間',
  folders: 'フォルダー',
  tables: 'テーブル',
  tasks: 'タスク',
  manifests: 'マニフェスト',
  files: 'ファイル',
  rows: '行',
  snapshots: 'スナップショット',
};

export const common: Messages['common'] = {
  copy: 'コピー',
  copied: 'コピーしました',
  copyWhole: (what) => `${what} をコピー`,
  close: '閉じる',
  cancel: 'キャンセル',
  tryAgain: '再試行',
  working: '処理中…',
  progress: ({ unit, done, total }) =>
    unit === 'bytes' ? `${bytes(done)} / ${bytes(total)}` : `${count(done)} / ${counted(total, UNITS[unit])}`,
  noAnswer: '結果を表示できません',
  none: 'なし',
  unknown: '不明',
  expand: '展開',
  andMore: (n) => `ほか ${counted(n, '件')}`,
  partial: 'この結果は一部のみです。',
  files: (n) => counted(n, 'ファイル'),
  rows: (n) => counted(n, '行'),
  emptyTable: '空のテーブル',
  snapshot: english.snapshot,
  expired: (id) => `${shortId(id)}（期限切れ）`,
  day: dateFormat('ja-JP', { month: 'short', day: 'numeric' }),
  fullDay: dateFormat('ja-JP', { year: 'numeric', month: 'numeric', day: 'numeric' }),
  month: dateFormat('ja-JP', { month: 'short' }),
  monthAndYear: dateFormat('ja-JP', { year: 'numeric', month: 'short' }),
  clock: english.clock,
  dayAndHour: dateFormat('ja-JP', {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  }),
  export: 'エクスポート',
  exportFailed: 'エクスポートできませんでした',
  exportFormats: {
    'excel-csv': 'CSV（表計算ソフト用）',
    csv: 'CSV（値をそのまま）',
    jsonl: 'JSON Lines',
    table: 'テキスト',
  },
};
