import { review as english } from '../en/review.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';

const commits = (n: number) => `${counted(n, '件')}のコミット`;

export const review: Messages['diff']['review'] = {
  action: 'レビュー',
  menu: 'ブランチをレビュー',
  pending: 'main に未反映',
  staged: (name) => `ステージ済みコミット ${name}`,
  reviewOf: (name) => `${name} をレビュー`,
  title: ({ branch, into }) => `${branch} から ${into} へのレビュー`,
  leave: 'レビューを終了',
  into: '公開先',
  base: 'マージベース',
  noBase: '共通のコミットはありません。',
  baseLost: ({ into }) => `マージベースは期限切れです。現在の ${into} からの変更を表示しており、競合は調べていません。`,
  moved: ({ branch, into, ahead, behind }) =>
    `${branch} にだけあるコミットは ${counted(ahead.length, '件')}、${into} にだけあるコミットは ${counted(behind, '件')}です。`,
  commits,
  titles: {
    'cannot-fast-forward': 'ファストフォワードできません',
    'conflicting-rows': '競合する行',
    'duplicate-keys': 'キーの重複',
    'rows-lost': '大半の行が失われます',
    'check-failed': 'チェックに失敗',
    'check-broken': 'チェックを実行できません',
    'unusual-commit': '普段と異なるコミット',
    'schema-changed': 'スキーマの変更',
  },
  obstacle: ({ obstacle }, { branch, into, behind }) =>
    ({
      diverged: `${into} には ${branch} にない ${commits(behind)}があるため、ファストフォワードできません。`,
      'not-pickable': `このコミットは現在の ${into} の上に作られていません。Iceberg がチェリーピックできるのは、追加と、親が ${into} にある動的上書きだけです。`,
      'partition-changed': `このコミットが上書きするパーティションを ${into} がその後に変更したため、Iceberg はチェリーピックを拒否します。`,
    })[obstacle],
  conflicts: ({ count: n, inserted }, { branch, into }) =>
    `${branch} と ${into} の両方が、${[n > inserted && `同じ ${counted(n - inserted, '行')}を変更`, inserted > 0 && `同じキー ${counted(inserted, '件')}を挿入`].filter(Boolean).join('し、')}しています。`,
  duplicates: ({ count: n, key, isGuess }) =>
    `行が追加されることで、${key.join(', ')} の値 ${counted(n, '件')}が重複します。${isGuess ? 'この列がキーであるというのは推測です。' : ''}`,
  lost: (rows) => `テーブルの行が ${counted(rows, '行')}減ります。これは全体の半分を超えます。`,
  checkFailed: ({ count: n, sql }) => `チェックが ${counted(n, '行')}を返しました：${sql}`,
  checkBroken: (sql, cause) => `${cause}チェック：${sql}`,
  example: (predicate) => `例：${predicate}`,
  advice: {
    'cannot-fast-forward': '現在の公開先から新しいブランチを作り、ジョブを実行し直してください。',
    'conflicting-rows': 'ジョブを実行し直す前に、各行のどちらの変更が正しいかを決めてください。',
    'duplicate-keys': '公開する前に余分な行を削除するか、本来のキーを指定してください。',
    'rows-lost': '意図した削除かどうかを確認してください。',
    'check-failed': '返された行を修正して、もう一度レビューしてください。',
    'check-broken': 'クエリを修正して、もう一度レビューしてください。',
    'unusual-commit': '公開する前に、その行を確認してください。',
    'schema-changed': 'スキーマはすべてのブランチで共通のため、この変更はどのブランチにもすでに反映されています。',
  },
  passed: {
    'fast-forward': ({ branch, into }) => `${into} は ${branch} にファストフォワードできます。`,
    'cherry-pick': ({ into }) => `${into} は先に進んでいますが、このコミットはチェリーピックできます。`,
    conflicts: '両方で変更された行はありません。',
    keys: (key, isGuess) => `${isGuess ? 'キーと推測した ' : ''}${key.join(', ')} の値を重複させることはありません。`,
    checks: (n) => `${counted(n, '件')}のチェックは行を返しませんでした。`,
    commits: 'コミットに普段と異なる点は見つかりませんでした。',
  },
  unchecked: {
    history: '過去のコミットが少ないため、普段の傾向とは比べていません。',
    keys: 'キーがわからないため、キーの重複は調べていません。調べるにはキーを指定してください。',
    commits: (n) => `古いほうから ${commits(n)}は、列を調べていません。`,
  },
  verdict({ verdict, findings, branch, into }) {
    const found = (severity: string) => counted(findings.filter((one) => one.severity === severity).length, '件');
    return {
      ready: '公開できます',
      doubtful: `公開できますが、警告が ${found('warning')}あります`,
      blocked: `まだ公開できません：重大な指摘 ${found('critical')}`,
      published: `公開するものはありません：${branch} はすでに ${into} に含まれています`,
    }[verdict];
  },
  verdictLabel: '判定',
  findings: '指摘',
  checks: {
    title: '独自のチェック',
    about: '行を返してはならない SQL です。テーブル名はこのブランチを指します。複数ある場合はセミコロンで区切ります。',
    run: 'チェックを実行',
    waiting:
      'これらのチェックはリンクに含まれていたもので、まだ実行していません。内容を確認して実行すると、判定を表示します。',
  },
  cli: english.cli,
};
