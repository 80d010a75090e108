import type { Amount } from '../../iceberg/scan/funnel.ts';
import { prune as english } from '../en/prune.ts';
import { bytes, count } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';
import { listed } from './tree.ts';

const stage = (name: string, meaning: string) => ({ name, meaning });
const amount = ({ files, bytes: size }: Amount) => `${counted(files, 'ファイル')} · ${bytes(size)}`;

export const predicate: Messages['predicate'] = {
  label: 'WHERE',
  placeholder: '条件式を入力するか、SELECT 文を貼り付け',
  examples: '例',
  exampleKinds: {
    partition: '1 つのパーティション',
    statistics: '列統計で絞る',
    both: 'パーティションと列統計で絞る',
    function: 'プルーニングを妨げるキャスト',
    or: 'パーティションが効かなくなる OR',
    prefix: '前方一致',
    null: 'null の数で絞る',
    lineage: 'このコミットが書き込んだ行',
  },
  use: (replacement) => `${replacement} を使う`,
  partitionValue: 'パーティション',
  unprunable: 'Iceberg はこの条件ではプルーニングできません',
  zone: (zone) => `オフセットのない時刻は ${zone} として扱います`,
};

export const prune: Messages['prune'] = {
  command: english.command,
  headline: (kept, total) => `${counted(total, 'ファイル')}中 ${counted(kept, '個')}を読み取り`,
  bytesRead: (read, total) => (total === undefined ? bytes(read) : `${bytes(total)} 中 ${bytes(read)}`),
  withDeletes: ({ files }) => `ほかに削除ファイル ${counted(files, '個')}`,
  partial: (manifests) => `このプランは一部のみです。${counted(manifests, '個')}のマニフェストを読み取れませんでした。`,
  readAs: '解釈',
  partitionedBy: (partitioning) => (partitioning ? `パーティション：${partitioning}` : 'パーティションなし'),
  onPartitions: 'パーティション条件',
  bySpec: (partitioning) => partitioning || 'パーティションなし',
  noProjection: '絞り込みなし',
  moreSpecs: (specs) => `全 ${counted(specs, '個')}の仕様`,

  stages: {
    manifests: stage(
      'マニフェストの範囲',
      'マニフェストリストには、各マニフェストのパーティション範囲が載っています。条件式から外れるマニフェストは開きません。',
    ),
    partitions: stage(
      'パーティション値',
      '条件式にパーティション変換を適用し、各ファイルのパーティション値と比較します。',
    ),
    statistics: stage('列統計', '各ファイルの最小値、最大値、null の数を、条件式と比較します。'),
    groups: stage('行グループ', 'Parquet のフッターには、ファイル内の行グループごとに同様の統計があります。'),
    matches: stage(
      '一致する行',
      'スキャンが求めている行です。一致する行がないファイルの読み取りは、無駄だったことになります。',
    ),
  },
  ofManifests: (total) => `/ ${counted(total, 'マニフェスト')}`,
  ofFiles: (total) => `/ ${counted(total, 'ファイル')}`,
  ofGroups: (total) => `/ ${counted(total, 'グループ')}`,
  ofRows: (total) => `/ ${counted(total, '行')}`,
  left: ({ rows, bytes: size }) => `${counted(rows, '行')} · ${bytes(size)}`,
  readFooters: (files) => `フッター ${counted(files, '個')}を読む`,
  countRows: '数える',
  countCost: (size) => `読み取り ${bytes(size)}`,
  countCostAtMost: (size) => `読み取り最大 ${bytes(size)}`,
  wasted: (wasted) => (wasted.files === 0 ? '全ファイルに一致あり' : `無駄 ${amount(wasted)}`),
  stageFailed: '読み取れませんでした',

  pictures: { label: '図', tree: 'ツリー', ranges: 'すべての範囲' },
  treeLabel: 'スキャンが読み取るものとスキップするもの',
  minMax: '最小 – 最大',
  column: '表示する列',
  zoom: '読み取るファイルにズーム',
  manifest: ({ content, liveFiles, isOpened, kept }) =>
    `${listed(content, liveFiles)} · ${isOpened ? `対象 ${count(kept)}` : '開かない'}`,
  mark: (mark, evidence) =>
    ({
      read: '読み取り',
      wasted: '一致なし',
      unused: '不要',
      partition: 'パーティション',
      statistics: evidence?.facts[0] ? `統計：${evidence.facts[0].column}` : '統計',
    })[mark],
  matches: (rows) => `${counted(rows, '行')}が一致`,
  javaSkips: 'Java はスキップ',
  noStatistics: '統計なし',
  deleteLine: (kind, records) => `↳ ${kind} · ${counted(records, '行')}`,
  moreDeletes: (files) => `↳ ほかに削除ファイル ${counted(files, '個')}`,

  ranges: {
    label: (column) => `各ファイルの ${column} の範囲`,
    overlap: ({ files, overlap }) => `重なり ${Math.round((100 * overlap) / Math.max(1, files - 1))}%`,
    detail: ({ files, overlap, bars, withoutBounds }) =>
      [
        `${counted(files, 'ファイル')}のうち、各ファイルの範囲は平均でほかの ${counted(Math.round(overlap * 10) / 10, 'ファイル')}と重なります。`,
        bars.length < files ? `バー 1 本は約 ${counted(Math.round(files / bars.length), 'ファイル')}分です。` : '',
        withoutBounds > 0 ? `下限と上限のない ${counted(withoutBounds, 'ファイル')}は除いています。` : '',
      ].join(''),
    bar: ({ files, filesRead, path }) =>
      files === 1 ? path : `${counted(files, 'ファイル')}中 ${counted(filesRead, 'ファイル')}を読み取り`,
    none: 'この列の下限と上限を持つファイルはありません。',
    legend: { read: '読み取り', skipped: 'スキップ', predicate: '条件式' },
  },

  exportExplained: 'JSON Lines（理由付き）',
  layout: {
    open: 'レイアウトを試す',
    presets: 'プリセット',
    preset: { current: '現状', sorted: 'このクエリ向けにソート', none: 'パーティションなし', hive: 'Hive 方式' },
    partitionBy: 'パーティション',
    sortBy: 'ソート',
    fileSize: '目標サイズ',
    size: english.layout.size,
    add: '追加',
    remove: (name) => `${name} を外す`,
    transform: (name) => `${name} の変換`,
    width: (name) => `${name} の幅`,
    hive: 'Hive テーブルにはファイルの統計がなく、パーティションは独立した列です。条件式でその列を指定したときにしかプルーニングされません。',
    start: 'このレイアウトで試算',
    cost: ({ files, rows }) =>
      `最大 ${counted(files, 'ファイル')}から関係する列を読み取り、多くても約 ${counted(rows, '行')}を保持します。書き込みは行いません。`,
    estimate: '推定',
    basis: ({ isWhole, rows, files }) =>
      isWhole
        ? `全 ${counted(rows, '行')}をメモリ上で配置し直した結果です。`
        : `${counted(files, 'ファイル')}から抽出した ${counted(rows, '行')}に基づきます。標本に含まれないパーティションは数えていません。`,
    columns: { what: '読み取り', before: '現状', after: 'このレイアウト' },
    wholeTable: 'テーブル全体',
    partitions: (n) => counted(n, 'パーティション'),
    amount,
    naming: (read) => `パーティション列も指定すれば ${amount(read)}`,
    tiny: (files, meanBytes) =>
      `約 ${bytes(meanBytes)} の小さなファイルが ${counted(files, '個')}できます。読み取りよりも、開くコストのほうが大きくなります。`,
    statements: 'Spark SQL（カタログ名は置き換えてください）',
  },
};
