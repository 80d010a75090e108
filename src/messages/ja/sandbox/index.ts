import { bytes, count } from '../../figures.ts';
import type { SandboxMessages } from '../../sandbox.ts';
import { counted } from '../grammar.ts';
import { listed } from '../tree.ts';
import { examples } from './examples.ts';
import { exercises } from './exercises.ts';
import { contentFiles, story } from './story.ts';

export const sandbox: SandboxMessages = {
  title: 'サンドボックス',
  about: 'Spark SQL で、本物の Iceberg ファイルをこのタブのメモリに書き込みます。',
  position: (statement, statements) => `文 ${count(statement)} / ${count(statements)}`,
  forked: (name) => `${name} をフォーク`,
  forkAbout: 'フォークです。新しいファイルはメモリにだけ置かれます。',
  original: '元のテーブルに戻る',
  starting: 'サンドボックスを起動しています…',
  noTable: 'テーブルはまだありません。CREATE TABLE を実行すると、ここにツリーが現れます。',
  damaged:
    'リンク内のスクリプトが壊れているため、読み込みませんでした。途中で切れていないか確かめ、リンク全体をコピーし直してください。',
  unknown: (name) => `「${name}」という例や演習はありません。`,
  failedAt: (statement) => `文 ${count(statement)} は失敗しました。後続の文は、それを除いて実行されています。`,
  offline: {
    saving: 'オフラインで使えるように保存しています…',
    ready: '保存済みです。サンドボックスはオフラインでも使えます。',
    failed: 'オフライン用に保存できませんでした。再読み込みすると、もう一度試します。',
  },
  editor: {
    label: 'Spark SQL の文',
    firstHint: 'CREATE TABLE などの Spark SQL を入力するか、CSV や Parquet をドロップ',
    hint: '次の文を入力',
    runAll: (statements) => `${count(statements)} 文すべて実行`,
    next: '1 文だけ実行',
    undo: '元に戻す',
    undoAbout: '最後の文を取り消して、エディターに戻します',
    tooLong: (most) =>
      `スクリプトは ${count(most)} 文字までのため、追加しませんでした。行が多いときは CSV か Parquet をドロップしてください。`,
  },
  log: { label: '実行済みの文' },
  tools: {
    examples: '例',
    startFrom: '例から始める',
    empty: '空のサンドボックス',
    more: 'その他',
    again: '演習を最初からやり直す',
    addFile: 'CSV か Parquet のファイルを追加',
    zip: 'ウェアハウスを zip でダウンロード',
    script: 'スクリプトをダウンロード',
    failed: '実行できませんでした',
    tooLong: 'スクリプトが長すぎて QR コードにできません。短くするか、リンクをコピーしてください。',
    ownFile: 'このスクリプトはドロップしたファイルを読み取ります。ファイルはリンクに含められません。',
  },
  consent: {
    title: 'このリンクはテーブルを読み取ろうとしています',
    about:
      'スクリプトは、次のテーブルのフォークで実行されます。テーブルは読み取るだけで（保存済みの接続があれば使います）、新しいファイルはこのタブの外に出ません。',
    parts: {
      table: 'テーブル',
      catalog: 'カタログ',
      warehouse: 'ウェアハウス',
      metadata: 'メタデータファイル',
      root: '読み取り元',
      sandbox: 'スクリプト',
    },
    script: 'スクリプト',
    allow: 'テーブルを読み取って実行',
    refuse: '空のサンドボックスを開く',
  },
  story,
  steps: {
    label: 'コミットの段階',
    start: 'コミットを順に見る',
    leave: '順に見るのをやめる',
    back: '前の段階',
    next: '次の段階',
    names: {
      start: '開始',
      files: 'ファイル',
      manifests: 'マニフェスト',
      list: 'マニフェストリスト',
      metadata: 'メタデータ',
      pointer: 'ポインター',
    },
    says: {
      start: (_, isNewTable) =>
        isNewTable
          ? 'まだ何も書き込まれておらず、カタログにもこのテーブルはありません。'
          : 'まだ何も書き込まれていません。ライターは、ポインターが指すテーブルを読み取ったところです。',
      files: (files) =>
        `まず${contentFiles(files)}を書き込みます。どのマニフェストにも載っていないので、リーダーには見えません。`,
      manifests: (files) =>
        `マニフェストを ${counted(files.length, '個')}書き込みます。ファイルを、パーティションや統計とともに列挙するものです。`,
      list: () =>
        'マニフェストリストを書き込みます。新規も再利用も含め、新しいスナップショットの全マニフェストを列挙します。',
      metadata: () => 'テーブル全体を記述するメタデータファイルを書き込みます。これを指すものは、まだありません。',
      pointer: () => '最後に、ポインターを新しいメタデータファイルに切り替えます。この一手がコミットです。',
    },
  },
  reader: {
    label: 'リーダー',
    noTable: 'リーダーにはテーブルが見つかりません',
    sees: (isNew, rows) => `リーダーに見えるのは${isNew ? '新しい' : '、まだ古い'}テーブル：${counted(rows, '行')}`,
    through: '読み取り元',
    firstRows: (shown, total) => `${counted(total, '行')}のうち先頭の ${counted(shown, '行')}`,
  },
  race: {
    label: '2 つのライター',
    both: '両方のライター',
    first: 'ライター A',
    second: 'ライター B',
    start: (snapshot) => `${snapshot} から開始`,
    commit: (snapshot) => (snapshot ? `${snapshot} をコミット` : '先にコミット'),
    late: 'ポインターの移動を検出',
    retry: (snapshot) => (snapshot ? `リトライして ${snapshot} をコミット` : 'リトライしてコミット'),
    conflict: '競合を検出して失敗',
  },
  pane: {
    table: 'テーブル',
    otherTable: '2 つ目のテーブル',
    beside: '並べる',
    branch: (name) => `ブランチ ${name}`,
    retold: (statement, headline, written) => `文 ${count(statement)} · ${headline} · 書き込み ${bytes(written)}`,
    pointer: { still: 'ポインター', moved: 'ポインター · 切り替え済み', waiting: 'ポインター · 切り替え前' },
    metadata: 'メタデータ',
    list: 'マニフェストリスト',
    notYet: '未作成',
    leaving: '除去予定',
    fates: { added: '新規', reused: '再利用', removed: '除去', pending: '未作成' },
    manifest: (content, files, fate) => `${listed(content, files)} · ${fate}`,
    noLiveFiles: 'テーブルに残っているファイルはありません',
    dropped: '以前のマニフェストリストにだけあります',
  },
  loose: {
    orphans: '孤立ファイルとして残ったもの',
    discarded: '失敗した試行で書き込み、削除したもの',
    erased: 'ストレージから削除したもの',
    removed: 'テーブルから外れたもの',
    kinds: {
      data: 'データファイル',
      'position-deletes': '位置削除',
      'deletion-vector': '削除ベクトル',
      'equality-deletes': '等価削除',
      manifest: 'マニフェスト',
      'manifest-list': 'マニフェストリスト',
      metadata: 'メタデータファイル',
      pointer: 'ポインター',
    },
  },
  compare: {
    label: '実行の前と後',
    reads: '読み取るファイル：',
    read: (kept, files) => `${count(kept.files)} / ${count(files)}（${bytes(kept.bytes)}）`,
    dataFiles: 'データファイル',
    deleteFiles: '削除ファイル',
    size: 'サイズ',
    manifests: 'マニフェスト',
    snapshots: 'スナップショット',
    findings: '健全性の指摘',
    mended: (titles) => `解消した指摘：${titles.join('、')}`,
    arisen: (titles) => `新しい指摘：${titles.join('、')}`,
  },
  exercise: {
    title: (lesson) => `演習 ${lesson}`,
    progress: (met, goals) => `目標 ${met} / ${goals}`,
    solved: 'クリア',
    met: '達成',
    unmet: '未達成',
    hint: 'ヒント',
    solution: '解答例で最初からやり直す',
    next: '次のレッスン',
    all: 'レッスン一覧',
  },
  examples,
  exercises,
};
