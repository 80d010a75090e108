import type { Damage, FileFormat } from '../../../base/problem.ts';
import type { ProblemWordings } from '../../en/problems/wording.ts';

/** Each follows kana, so one that begins with a Latin letter brings its own space. */
const FORMATS: Record<FileFormat, string> = {
  metadata: ' Iceberg のメタデータファイル',
  'manifest-list': 'マニフェストリスト',
  manifest: 'マニフェスト',
  avro: ' Avro ファイル',
  parquet: ' Parquet ファイル',
  orc: ' ORC ファイル',
  puffin: ' Puffin ファイル',
  'deletion-vector': '削除ベクトル',
  zip: ' zip アーカイブ',
};

const COPY_AGAIN = 'コピーしたテーブルであれば、このファイルをコピーし直してください。';

const DAMAGE: Record<Damage, (format: string) => [cause: string, hint?: string]> = {
  empty: (format) => [`は${format}のはずですが、中身が空です`, COPY_AGAIN],
  truncated: (format) => [`は${format}ですが、途中で切れています`, COPY_AGAIN],
  foreign: (format) => [`は${format}ではありません`],
  'web-page': (format) => [
    `は${format}ではなく、Web ページです`,
    'サーバーへのサインインが必要か、アドレスが間違っている可能性があります。',
  ],
  'lfs-pointer': (format) => [
    `は${format}ではなく、Git LFS のポインターです`,
    'git lfs pull でファイル本体を取得してください。',
  ],
  mismatch: () => ['はテーブルのスキーマと合いません', 'ファイルに欠けはありませんが、別の型で書き込まれています。'],
  corrupt: (format) => [`を${format}として読み取れません`, COPY_AGAIN],
  'too-large': (format) => [`は${format}として扱える上限を超えています`],
};

export const tableProblems = {
  'file-missing': ({ file }) => ({
    message: `${file} が見つかりません。`,
    hint: '期限切れで削除されたか、テーブルをコピーした際に漏れた可能性があります。',
  }),
  'file-damaged': ({ file, format, damage, detail }) => {
    const [cause, hint] = DAMAGE[damage](FORMATS[format]);
    return { message: `${file} ${cause}${detail ? `（${detail}）` : ''}。`, hint };
  },
  'format-version': ({ file, version }) => ({
    message: `${file} は Iceberg フォーマットバージョン ${version} です。Bergscope が読み取れるのはバージョン 1〜3 です。`,
  }),
  'list-short': ({ file, listed, expected }) => ({
    message: `${file} に載っているファイルは ${listed} 個ですが、スナップショットのサマリーでは ${expected} 個です。`,
    hint: 'マニフェストリストが途中で切れている場合、この結果は一部のみです。',
  }),
  'no-modified-time': ({ file }) => ({
    message: `${file} の更新日時をストレージから取得できません。`,
    hint: '$file_modified_time には、ファイルを列挙できるストレージが必要です。',
  }),
  encrypted: ({ file }) => ({
    message: `${file} は暗号化されています。Bergscope は暗号化されたファイルを読み取れません。`,
  }),
  'out-of-memory': ({ file }) => ({
    message: file ? `メモリが足りず、${file} を読み取れませんでした。` : 'メモリが足りず、処理を完了できませんでした。',
    hint: '条件を指定するか、スナップショットの範囲を狭めると、必要なメモリが減ります。',
  }),
  internal: ({ detail }) => ({ message: `Bergscope で予期しないエラーが発生しました：${detail}` }),
  'ref-unknown': ({ ref, known }) => ({
    message: `このテーブルに「${ref}」というスナップショット、ブランチ、タグはありません。`,
    hint: `スナップショット ID、seq:N、2025-12-25 のような日付、またはブランチやタグ${known.length > 0 ? `（${known.join(', ')}）` : ''}を指定してください。`,
  }),
  'ref-ambiguous': ({ ref, count }) => ({
    message: `「${ref}」に一致するスナップショットが ${count} 個あります。`,
    hint: 'スナップショット ID を指定してください。',
  }),
  'ref-before-history': ({ ref, firstMs }) => ({
    message: `${ref} の時点のスナップショットは、履歴に残っていません。`,
    hint:
      firstMs === undefined
        ? 'このテーブルにはスナップショットのログがありません。'
        : `履歴は ${new Date(firstMs).toISOString()} から始まります。`,
  }),
  'ref-expired': ({ ref, snapshotId }) => ({
    message: `「${ref}」が指すスナップショット ${snapshotId} は期限切れです。`,
  }),
  'ref-no-parent': ({ ref }) => ({ message: `「${ref}」は、親のないスナップショットからさかのぼろうとしています。` }),
} satisfies Partial<ProblemWordings>;
