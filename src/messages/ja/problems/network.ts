import { STORES } from '../../../base/stores.ts';
import type { CredentialSource } from '../../../storage/stores/refusal.ts';
import type { ProblemWordings } from '../../en/problems/wording.ts';
import { count } from '../../figures.ts';

const answered = (url: string, status: number, detail: string) =>
  `${url} がステータス ${status} を返しました${detail ? `：${detail}` : '。'}`;

const CREDENTIALS_FOR = {
  s3: 'キー（s3.access-key-id と s3.secret-access-key）か、AWS プロファイルを指定してください。',
  gcs: 'アクセストークン（gcs.oauth2.token）を指定してください。bergscope コマンドは、アプリケーションのデフォルト認証情報も使います。',
  azure:
    'SAS トークン（adls.sas-token）か、adls.account-key、adls.token、adls.connection-string のいずれかを指定してください。',
};

const REFUSED: Record<CredentialSource, (file: string, answer: string) => string> = {
  none: (file, answer) => `${file} は、認証情報なしでは読み取れません（${answer}）。`,
  own: (file, answer) => `指定された認証情報では、${file} へのアクセスが拒否されました（${answer}）。`,
  vended: (file, answer) => `カタログが払い出した認証情報では、${file} へのアクセスが拒否されました（${answer}）。`,
  signed: (file, answer) => `カタログの署名では、${file} へのアクセスが拒否されました（${answer}）。`,
  withheld: (file, answer) => `${file} には認証情報が必要ですが（${answer}）、カタログからは払い出されませんでした。`,
};

const REASONS = new Map([
  [
    'InvalidAccessKeyId',
    'このアクセスキーはストレージに登録されていません。Amazon S3 以外の場合は、s3.endpoint を設定してください。',
  ],
  ['SignatureDoesNotMatch', 'シークレットキーがこのアクセスキーのものではありません。'],
  ['ExpiredToken', 'セッションの有効期限が切れています。認証情報を取得し直してください。'],
]);

export const networkProblems = {
  unreachable: ({ url, detail }) => ({
    message: `${url} に接続できませんでした（${detail}）。`,
    hint: 'アドレスとポート、サーバーが起動しているかを確認してください。',
  }),
  'not-https': ({ url }) => ({
    message: `${url} のサーバーは https に対応していません。`,
    hint: 'http:// で試してください。',
  }),
  'output-failed': ({ detail }) => ({ message: `出力を書き込めなかったため、結果は不完全です（${detail}）。` }),
  stalled: ({ url, seconds }) => ({ message: `${url} から ${seconds} 秒間、ほとんど応答がありません。` }),
  'read-too-large': ({ file, limit }) => ({
    message: `${file} は、一度に読み取れる上限の ${limit} バイトを超えています。`,
  }),
  'http-status': ({ url, status, detail }) => ({ message: answered(url, status, detail) }),
  'file-replaced': ({ file }) => ({
    message: `${file} は、一部を読み取った後で置き換えられました。`,
    hint: 'もう一度試すと、現在の内容を読み取ります。Iceberg がファイルを書き換えることはないため、何が書き換えたのかを確認してください。',
  }),
  'wrong-range': ({ file }) => ({ message: `サーバーが、${file} の要求とは異なる範囲を返しました。` }),
  'odd-reply': ({ url, webPage, field }) =>
    webPage
      ? {
          message: `${url} が Web ページを返しました。`,
          hint: 'API ではなく、管理コンソールやサインインのページかもしれません。',
        }
      : {
          message: field
            ? `${url} の応答に、有効な「${field}」がありません。`
            : `${url} の応答が JSON オブジェクトではありません。`,
        },
  'endless-paging': ({ url }) => ({ message: `${url} の一覧の取得が終わりません。` }),
  redirected: ({ url }) => ({
    message: `${url} は、このリクエストではたどれない場所にリダイレクトしています。`,
    hint: 'リダイレクト先のアドレスを指定してください。',
  }),
  'header-invalid': ({ name }) => ({
    message: `ヘッダー「${name}」に、HTTP で使えない文字が含まれています。`,
    hint: 'トークンやキーに、改行や全角文字が混じっていないか確認してください。',
  }),
  'cors-blocked': ({ url, origin }) => ({
    message: `${new URL(url).origin} は稼働していますが、${origin} のページからの読み取りを許可していません（CORS）。`,
    hint: 'サーバーでこのオリジンを許可するか、CORS の設定が不要な bergscope コマンドを使ってください。',
  }),
  'mixed-content': ({ url }) => ({
    message: `このページは HTTPS で配信されているため、ブラウザーが ${url} の読み取りを許可しません。`,
    hint: 'サーバーの https:// のアドレスか、bergscope コマンドを使ってください。',
  }),
  'insecure-page': ({ url }) => ({
    message: `${url} へのリクエストには署名が必要ですが、ブラウザーで署名できるのは HTTPS か localhost のページだけです。`,
    hint: 'このページを HTTPS で開くか、bergscope コマンドを使ってください。',
  }),
  'untrusted-certificate': ({ url, detail }) => ({
    message: `${url} の証明書は信頼されていません：${detail}`,
    hint: 'プライベート認証局の場合は、その証明書のパスを ssl.cabundle か NODE_EXTRA_CA_CERTS（PostgreSQL では URL の sslrootcert） に設定してください。',
  }),
  'link-local': ({ host }) => ({ message: `${host} はリンクローカルアドレスのため、Bergscope は接続しません。` }),
  'host-unapproved': ({ host }) => ({
    message: `${host} から読み取るには、許可が必要です。`,
    hint: 'このホストはご自身で指定したものではなく、リンク、リダイレクト、またはテーブルのファイルに書かれていたものです。',
  }),
  'launcher-gone': ({ origin }) => ({
    message: `${origin} の bergscope コマンドが応答しなくなりました。`,
    hint: 'コマンドを起動し直し、表示されるリンクを開いてください。',
  }),
  'launcher-locked': ({ origin }) => ({
    message: `このブラウザーは、${origin} の bergscope コマンドに認証されていません。`,
    hint: '起動時に表示されたリンクを開いてください。リンクのコードは起動のたびに変わります。',
  }),
  'port-unusable': ({ port, detail }) => ({
    message: `ポート ${port} は使えません：${detail}`,
    hint: '--port で別のポートを指定するか、--port を外してください。',
  }),

  'storage-refused': ({ file, store, endpoint, status, reason, credentials }) => ({
    message: REFUSED[credentials](file, `${status} ${reason}`.trim()),
    hint:
      credentials === 'withheld'
        ? `ご自身の認証情報は、ご自身で設定したエンドポイントにしか送りません。ここで使うには、${STORES[store].settings.endpoint} を ${endpoint} に設定してください。`
        : credentials === 'none'
          ? CREDENTIALS_FOR[store]
          : REASONS.get(reason),
  }),
  'bucket-missing': ({ bucket, endpoint }) =>
    endpoint
      ? { message: `${endpoint} に「${bucket}」というバケットはありません。` }
      : {
          message: `Amazon S3 に「${bucket}」というバケットはありません。`,
          hint: 'ほかのストレージの場合は、s3.endpoint を設定してください。',
        },
  'wrong-region': ({ file, used, actual }) => ({
    message: `${file} はリージョン ${used} にありません。`,
    hint:
      actual && actual !== used
        ? `s3.region を ${actual} に設定してください。`
        : 's3.region をバケットのリージョンに設定してください。',
  }),
  'clock-skew': ({ url, minutes }) => ({
    message:
      minutes === undefined
        ? `このコンピューターの時計がサーバーとずれているため、${url} が署名を拒否しました。`
        : `このコンピューターの時計が ${Math.abs(minutes)} 分${minutes > 0 ? '進んで' : '遅れて'}いるため、${url} が署名を拒否しました。`,
    hint: '時計を合わせてください。仮想マシンの時計は、スリープ中に遅れることがよくあります。',
  }),
  'endpoint-unreachable': ({ endpoint, internal, suggestion }) => ({
    message: `カタログはストレージの場所として ${endpoint} を示していますが、ここからは接続できません。`,
    hint: internal
      ? `この名前は、コンテナのネットワーク内でしか解決できないようです。s3.endpoint を ${suggestion} など、ポートを公開しているアドレスに設定してください。`
      : 's3.endpoint を、このコンピューターから見たストレージのアドレスに設定してください。',
  }),

  'sign-in-needed': ({ url }) => ({
    message: `${url} には認証が必要です。`,
    hint: 'トークン、OAuth2 のクライアント認証情報、SigV4 用の AWS キーのいずれかを指定してください。',
  }),
  'sign-in-refused': ({ url, status, detail }) => ({
    message: answered(url, status, detail),
    hint: '認証情報が間違っているか、期限が切れているか、権限が足りない可能性があります。',
  }),
  'catalog-error': ({ url, status, detail }) => ({ message: answered(url, status, detail) }),
  'not-a-catalog': ({ url, status, warehouse, detail }) => ({
    message: answered(url, status, detail),
    hint: warehouse
      ? `カタログの URL（/v1/config より前の部分）と、ウェアハウス「${warehouse}」を確認してください。`
      : 'カタログの URL（/v1/config より前の部分）を確認してください。多くのカタログでは、ウェアハウスの指定も必要です。',
  }),
  'catalog-partial': ({ namespaces }) => ({
    message: `検索を ${count(namespaces)} 個の名前空間で打ち切ったため、表示されていないテーブルがあるかもしれません。`,
  }),
  'table-unknown': ({ name, catalog }) => ({
    message: `${catalog} のカタログに、テーブル ${name} はありません。`,
    hint: 'カタログ名を付けずに、namespace.table の形で指定してください。大文字と小文字の違いも確認してください。',
  }),
  'name-invalid': ({ name }) => ({
    message: `「${name}」は、カタログ内のテーブル名として正しくありません。`,
    hint: 'namespace.table の形で指定してください。ドットを含む部分はバッククォートで囲みます。',
  }),
  'server-planning': ({ name }) => ({
    message: `カタログが ${name} のスキャン計画をサーバー側に限定しているため、Bergscope はマニフェストを読み取れません。`,
    hint: 'スキーマ、スナップショット、プロパティは確認できます。行は、カタログが信頼するエンジンで照会してください。',
  }),
  'property-missing': ({ name, needs }) => ({
    message: `${name} は設定されていますが、${needs} が設定されていません。`,
  }),
  'profile-unusable': ({ profile, detail }) => ({
    message: `AWS プロファイル「${profile}」から認証情報を取得できませんでした：${detail}`,
    hint: '公開バケットの場合は、s3.anonymous を true に設定してください。',
  }),
  'catalog-unknown': ({ name, known }) => ({
    message: `「${name}」は URL でも、.pyiceberg.yaml にあるカタログでもありません。`,
    hint: known.includes(name.toLowerCase().replaceAll('_', '-'))
      ? `PyIceberg と同じく、環境変数名のアンダースコアはハイフンとして扱われます。${name.replaceAll('_', '-')} を指定してください。`
      : known.length > 0
        ? `定義されているカタログは ${known.join(', ')} です。`
        : undefined,
  }),
  'catalog-no-uri': ({ name }) => ({ message: `カタログ「${name}」に uri がありません。` }),
  'catalog-type': ({ name, type }) =>
    type.toLowerCase() === 'hive'
      ? {
          message: `「${name}」は Hive メタストアです。Bergscope は Thrift プロトコルに対応していません。`,
          hint: 'Iceberg REST エンドポイント（Hive 4.1 以降、または前段に置いた Gravitino）の URL を指定してください。ウェアハウスのフォルダーや、DESCRIBE FORMATTED で表示される metadata_location を開くこともできます。',
        }
      : {
          message: `カタログ「${name}」に必要な ${type} のドライバーは、Bergscope にありません。`,
          hint: '対応しているカタログは REST、Glue、SQLite、PostgreSQL です。ウェアハウスのフォルダーか、テーブルのメタデータファイルを開いてください。',
        },
  'catalog-not-given': ({ catalog }) => ({
    message: `カタログ ${catalog} は、bergscope コマンドに指定した場合にだけ開けます。`,
    hint: '--catalog に指定して bergscope を起動してください。SQLite のファイルは、ウェアハウスと一緒にここへドロップしても開けます。',
  }),
  'catalog-choice': ({ database, name, known }) => ({
    message: name
      ? `${database} に「${name}」というカタログはありません。`
      : `${database} には複数のカタログがあります。`,
    hint: `${known.join(', ')} から選んでください。コマンドでは、名前を --warehouse に指定します。`,
  }),
  'database-foreign': ({ database, found }) =>
    found === 'not-sqlite'
      ? { message: `${database} は SQLite のデータベースではありません。` }
      : {
          message: `${database} は Iceberg のカタログではありません。iceberg_tables か iceberg_namespace_properties がありません。`,
          hint: 'データベース名を確認してください。PostgreSQL の別のスキーマを使うには、URL に ?currentSchema=NAME を付けます。',
        },
  'database-locked': ({ database }) => ({
    message: `${database} は、完了していない書き込みによってロックされています。`,
    hint: '完了してから、もう一度試してください。SQLite のファイルへの書き込みが異常終了した場合は、PyIceberg か sqlite3 で開くと復旧します。',
  }),
  'database-error': ({ database, detail }) => ({ message: `${database} を読み取れませんでした：${detail}` }),
  'database-refused': ({ database, detail }) => ({
    message: detail ? `${database} に拒否されました：${detail}` : `${database} にはパスワードが必要です。`,
    hint: 'ユーザーとパスワードを、URL、jdbc.user と jdbc.password、PGUSER と PGPASSWORD のいずれかで指定してください。',
  }),
  'database-uri': ({ database }) => ({
    message: `${database} の URL は使えません。`,
    hint: 'postgresql://USER:PASSWORD@HOST:PORT/DATABASE の形で、ホストを 1 つ指定してください。ほかの @ は %40 と書きます。sslmode=verify-ca には sslrootcert が必要です。',
  }),
  'not-iceberg': ({ name }) => ({ message: `${name} はカタログにありますが、Iceberg のテーブルではありません。` }),
  'read-restricted': ({ name }) => ({
    message: `カタログが ${name} に行フィルターか列マスクを設定しています。Bergscope はこれを適用できないため、テーブルのファイルを読み取りません。`,
    hint: 'スキーマ、スナップショット、プロパティは確認できます。行は、カタログが信頼するエンジンで照会してください。',
  }),
  'proxy-invalid': ({ proxy }) => ({
    message: `プロキシ ${proxy} は、http:// または https:// のアドレスではありません。`,
    hint: 'HTTPS_PROXY、HTTP_PROXY、ALL_PROXY、s3.proxy-uri を確認してください。パスワード内の記号はパーセントエンコードします。',
  }),
  'proxy-unreachable': ({ proxy, detail }) => ({
    message: `プロキシ ${proxy} に接続できませんでした（${detail}）。`,
    hint: 'HTTPS_PROXY、HTTP_PROXY、s3.proxy-uri を確認するか、接続先を NO_PROXY に追加してください。',
  }),
  'proxy-refused': ({ proxy, url, status }) => ({
    message: `プロキシ ${proxy} がステータス ${status} を返し、${url} に接続しませんでした。`,
    hint:
      status === 407
        ? '正しいユーザーとパスワードが必要です。http://USER:PASSWORD@HOST:PORT の形で指定してください。'
        : 'アドレスを確認してください。社内のホストであれば、NO_PROXY に追加してください。',
  }),
  'certificate-unusable': ({ file, detail }) => ({
    message: `${file} は、PEM 形式の証明書や鍵として使えません：${detail}`,
  }),
  'client-certificate-needed': ({ url }) => ({
    message: `${url} にはクライアント証明書が必要です。`,
    hint: 'PEM ファイルのパスを ssl.client.cert と ssl.client.key に指定してください。',
  }),
  'azure-key-invalid': ({ account }) => ({
    message: `Azure アカウント ${account} のキーが Base64 ではありません。`,
    hint: '末尾の = も含めて、コピーし直してください。',
  }),
  'role-unusable': ({ role, detail }) => ({ message: `AWS のロール ${role} を引き受けられませんでした：${detail}` }),
  'cloud-sign-in': ({ provider, source, detail }) =>
    provider === 'entra'
      ? {
          message: `Microsoft Entra からトークンを取得できませんでした：${detail}`,
          hint: 'az login を実行するか、adls.tenant-id、adls.client-id、adls.client-secret を指定してください。マネージド ID は使いません。',
        }
      : {
          message: source
            ? `${source} の Google 認証情報では、トークンを取得できませんでした：${detail}`
            : 'Google の認証情報が見つかりません。',
          hint: 'gcloud auth application-default login を実行するか、GOOGLE_APPLICATION_CREDENTIALS を設定してください。公開バケットの場合は、gcs.no-auth を true に設定します。',
        },
  'settings-unused': ({ names }) => ({ message: `次の設定は、Bergscope では使われません：${names.join(', ')}` }),
  'settings-damaged': ({ file, line }) => ({ message: `${file} の ${line} 行目が、YAML として正しくありません。` }),
} satisfies Partial<ProblemWordings>;
