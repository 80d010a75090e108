import { profile as english } from '../en/profile.ts';
import { bytes, count, duration, percent } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';

export const profile: Messages['profile'] = {
  note(found) {
    const { column } = found;
    switch (found.kind) {
      case 'many-rows':
      case 'few-rows':
        return `${counted(found.rows, '行')}を${found.isDelete ? '削除' : '追加'}しました。普段は約 ${count(found.usual)} 行です。`;
      case 'late':
        return `前のロードから ${duration(found.gapMs, 'ja-JP')}後でした。普段の間隔は ${duration(found.usualMs, 'ja-JP')}です。`;
      case 'range-jump':
        return {
          above: `${column} が ${found.value} に達しています。最近の通常のコミットでは ${found.usual} を超えていません。`,
          below: `${column} が ${found.value} まで下がっています。最近の通常のコミットでは ${found.usual} を下回っていません。`,
          short: `${column} の最大値が ${found.value} しかありません。最近の通常のコミットでは、毎回 ${found.usual} 以上でした。`,
        }[found.side];
      case 'null-surge':
        return `書き込んだ行の ${percent(found.share)} で ${column} が null です。普段は ${percent(found.usual)} です。`;
      case 'constant':
        return `${column} の値が ${found.value} だけです。普段はさまざまな値をとります。`;
      case 'schema-change': {
        const lists = [
          ['追加', found.added],
          ['削除', found.dropped],
          ['変更', found.changed],
        ] as const;
        return `スキーマが変わりました（${lists.flatMap(([verb, names]) => (names.length > 0 ? `${verb}: ${names.slice(0, 8).join('、')}${names.length > 8 ? ' ほか' : ''}` : [])).join('／')}）。`;
      }
      case 'new-writer':
        return `${found.engine} による書き込みです。テーブルに残っている以前のロードにはないエンジンです。`;
    }
  },
  kinds: {
    'many-rows': '行数が多い',
    'few-rows': '行数が少ない',
    late: '遅延',
    'range-jump': '範囲',
    'null-surge': 'null',
    constant: '定数',
    'schema-change': 'スキーマ',
    'new-writer': '新しいエンジン',
  },
  tabs: { columns: '列', details: 'レイアウトとプロパティ' },
  usually: (ms) => `普段は ${duration(ms, 'ja-JP')}ごと`,
  unusual: '普段と違うコミット',
  seeChanges: '変更内容を見る',
  shallow: (read) => `列を調べたのは、新しい ${counted(read, '件')}のコミットです。`,
  search: '列を検索',
  headers: {
    column: '列',
    type: '型',
    nulls: 'null の割合',
    range: '範囲',
    picture: '分布',
    distinct: '値の種類',
    size: 'サイズ',
  },
  noStatistics: '統計なし',
  noValue: '値なし',
  lengths: (range) => `要素数 ${range}`,
  fold: (name) => `${name} のフィールド`,
  sampled: (files) => `≈ はマニフェスト、または ${counted(files, 'ファイル')}のサンプルによる値です`,
  exact: (rows) => `有効な ${counted(rows, '行')}から求めた正確な値です`,
  readAll: (size) => `すべて読む · ${bytes(size)}`,
  column: '列',
  unknownColumn: (name) => `このスナップショットに列「${name}」はありません。`,
  written: '各コミットが書き込んだ値',
  measures: { range: '範囲', nulls: 'null の割合', sum: '合計' },
  readSums: (size) => `合計を読む · ≈ ${bytes(size)}`,
  values: '値',
  dragBins: 'ドラッグでその行を表示',
  logarithmic: '対数',
  commonest: '多い値',
  paths: 'パスと型',
  figures: {
    sum: '合計',
    mean: '平均',
    median: '中央値',
    distinct: '値の種類',
    nulls: 'null の数',
    id: 'フィールド ID',
  },
  versions: '名前と型の履歴',
  command: english.command,
};
