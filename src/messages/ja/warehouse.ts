import { warehouse as english } from '../en/warehouse.ts';
import { bytes, count, duration } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';

const span = (ms: number) => duration(ms, 'ja-JP');

export const warehouse: Messages['warehouse'] = {
  headline: (tables, views) =>
    `${counted(tables, '個')}のテーブル${views > 0 ? `と ${counted(views, '個')}のビュー` : ''}`,
  totals: (size, rows, isPartial) => `${isPartial ? '少なくとも ' : ''}${bytes(size)}、格納行数 ${counted(rows, '行')}`,
  tabs: { tables: 'テーブル', sizes: 'サイズ', checkup: '対応の優先順位', namespaces: '名前空間' },
  search: 'テーブル名または列名で検索',
  listing: 'ほかのテーブルを探しています…',
  reading: (read, total) => `${count(read)} / ${counted(total, '件')}を読み取り済み`,
  readAll: 'すべて読み取る',
  unread: '並べ替え、サイズ、列名の検索の対象は、読み取り済みのテーブルだけです。',
  failed: (n) => `開けないもの ${counted(n, '件')}`,
  late: (n) => `遅延 ${counted(n, '件')}`,
  empty: '参照できるテーブルがありません。',
  columns: {
    name: 'テーブル',
    rows: '格納行数',
    bytes: 'サイズ',
    files: 'データファイル',
    commit: '最終コミット',
    recent: '最近のコミット',
    format: '形式',
    findings: '検出結果',
  },
  hasColumn: (name) => `列 ${name}`,
  ago: (ms) => (ms < 60_000 ? 'たった今' : `${span(ms)}前`),
  never: 'コミットなし',
  isLate: '遅延',
  recent: (commits, most) =>
    `直近 ${counted(commits, '件')}のコミットです。追加または削除された行数は最大で ${counted(most, '行')}です。`,
  noFindings: 'メタデータには該当なし',
  reads: (names) => (names.length > 0 ? `参照先：${names.join('、')}` : '参照するテーブルはありません'),
  sources: '参照しているテーブル',
  unverified: '検査できていません。サイズは書き込み側が記録した値です。',
  sizes: {
    label: 'サイズ別のテーブル',
    tile: (name, size, share) => `${name}：${bytes(size)}、${share}`,
    rest: (n) => `ほか ${counted(n, '個')}のテーブル`,
    none: '読み取り済みのテーブルにはファイルがありません。',
  },
  checkup: {
    run: 'すべて検査',
    resume: '続行',
    about:
      '「すべて検査」は全テーブルのヘルスチェックを行い、各テーブルの直近 10 件から通常と異なるコミットを探します。',
    storage: 'ストレージの一覧も取得して、欠落ファイルと孤立ファイルを調べる',
    headline: (concerns, tables, checked, total) =>
      `${checked === total ? '' : `${counted(total, '個')}のうち `}${counted(checked, '個')}のテーブルを検査：` +
      (concerns === 0 ? '検出なし' : `${counted(tables, '個')}で ${counted(concerns, '件')}を検出`),
    titles: {
      'cannot-check': '検査できません',
      'load-overdue': 'ロードの遅延',
      'unusual-commit': '通常と異なるコミット',
    },
    overdue: (gapMs, usualMs) => `最後のロードは ${span(gapMs)}前です。通常の間隔は ${span(usualMs)}です。`,
    unusual: (snapshot, notes) => `スナップショット ${snapshot}：${notes.join('')}`,
    advice: {
      'cannot-check': 'テーブルを開くと、エラーの全体を確認できます。',
      'load-overdue': 'このテーブルをロードするジョブを確認してください。',
      'unusual-commit': 'コミットの差分で行を確認してください。',
    },
    more: (n) => `さらに ${counted(n, '件')}を表示`,
    script: 'スクリプト',
    engine: 'エンジン',
    save: 'スクリプトをダウンロード',
  },
  script: {
    about: (engine) => `${engine} 用の文を、急ぐものから順に並べています。実行する前に内容を確認してください。`,
    partial: '検査していないテーブルがあります。',
    guessed: 'フォルダーから推測した名前を含みます。カタログでの名前と照合してください。',
    namesakes:
      '以下は、複数のフォルダーから同じ名前が推測され、別のテーブルを指すおそれがあるため、コメントにしています。',
    held: '以下は、履歴やファイルを完全に削除する文、レイアウトを変える文、または破損したテーブルへの文のため、コメントにしています。個別に判断してください。',
    none: '実行する文はありません。',
  },
  cli: english.cli,
};
