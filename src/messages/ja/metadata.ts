import { metadata as english } from '../en/metadata.ts';
import { count } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';

export const metadata: Messages['metadata'] = {
  tables: 'メタデータテーブル',
  groups: { log: 'メタデータファイル', snapshot: 'このスナップショット', all: 'すべてのスナップショット' },
  purposes: {
    history: '各スナップショットがいつ「現在」になったかと、ロールバックされたかどうかです。',
    snapshots: '保持されているすべてのスナップショットと、その操作、サマリーです。',
    metadata_log_entries: '最近のメタデータファイルと、それぞれの時点のスナップショットです。',
    refs: 'ブランチとタグ、およびその保持設定です。',
    manifests: 'このスナップショットのマニフェストと、そのパーティション範囲です。',
    files: '有効なデータファイルと削除ファイル、およびその統計です。',
    data_files: '有効なデータファイルと、その統計です。',
    delete_files: '有効な削除ファイルと削除ベクトルです。',
    entries: 'マニフェストの全エントリです。status は 0 が既存、1 が追加、2 が削除です。',
    partitions: 'パーティションごとの行数、ファイル数、バイト数です（削除の適用前）。',
    position_deletes: '削除ファイルや削除ベクトルが削除する、個々の位置です。',
    all_manifests: 'すべてのマニフェストです。参照するスナップショットごとに 1 行になります。',
    all_files: '全スナップショットのファイルです。載っているマニフェストごとに 1 行になります。',
    all_data_files: '全スナップショットのデータファイルです。同じファイルが複数回現れることがあります。',
    all_delete_files: '全スナップショットの削除ファイルです。同じファイルが複数回現れることがあります。',
    all_entries: '全マニフェストのエントリです。各ファイルを追加、除去したコミットがわかります。',
  },
  headline: (rows, name) => `${name} の ${counted(rows, '行')}`,
  noRows: 'このテーブルには行がありません。',
  noMatch: '条件式に一致する行はありません。',
  trimmed: 'ファイルが多く表示に時間がかかるため、統計は非表示にしています。「列」から選択できます。',
  sortBy: (column) => `${column} で並べ替え`,
  columns: '列',
  someColumns: (shown, all) => `${count(shown)} / ${counted(all, '列')}`,
  allColumns: 'すべて表示',
  showInTree: 'ツリーで表示',
  elsewhere: {
    absent: 'このエンジンには、該当するテーブルがありません。',
    note: 'Trino と Dremio では一部の列名が異なるため、これらのクエリは現在のテーブル全体を表示します。',
  },
  command: english.command,
};
