import { STORES } from '../../../base/stores.ts';
import type { CredentialSource } from '../../../storage/stores/refusal.ts';
import type { ProblemWordings } from './wording.ts';

const answered = (url: string, status: number, detail: string) =>
  detail ? `${url} answered ${status}: ${detail}` : `${url} answered ${status}.`;

const CREDENTIALS_FOR = {
  s3: 'Give keys: s3.access-key-id and s3.secret-access-key, or an AWS profile.',
  gcs: 'Give an access token: gcs.oauth2.token. The bergscope command also uses application default credentials.',
  azure: 'Give a SAS token: adls.sas-token. Or give adls.account-key, adls.token or adls.connection-string.',
};

const REFUSED: Record<CredentialSource, (file: string, answer: string) => string> = {
  none: (file, answer) => `${file} cannot be read without credentials (${answer}).`,
  own: (file, answer) => `${file} was refused with your credentials (${answer}).`,
  vended: (file, answer) => `${file} was refused with the credentials that the catalog gave (${answer}).`,
  signed: (file, answer) => `${file} was refused with the catalog’s signature (${answer}).`,
  withheld: (file, answer) => `${file} needs credentials (${answer}), and the catalog gave none.`,
};

const REASONS: Record<string, string> = {
  InvalidAccessKeyId: 'The store does not know this access key. If it is not Amazon S3, set s3.endpoint.',
  SignatureDoesNotMatch: 'The secret key does not belong to this access key.',
  ExpiredToken: 'The session has expired. Get new credentials.',
};

export const networkProblems = {
  unreachable: ({ url, detail }) => ({
    message: `${url} could not be reached (${detail}).`,
    hint: 'Check the address and the port, and that the server is running.',
  }),
  'not-https': ({ url }) => ({ message: `The server at ${url} does not speak https.`, hint: 'Try http:// instead.' }),
  'output-failed': ({ detail }) => ({
    message: `The output is incomplete, since it could not be written (${detail}).`,
  }),
  stalled: ({ url, seconds }) => ({ message: `${url} sent next to nothing for ${seconds} seconds.` }),
  'read-too-large': ({ file, limit }) => ({
    message: `${file} is larger than the ${limit} bytes that can be read at once.`,
  }),
  'http-status': ({ url, status, detail }) => ({ message: answered(url, status, detail) }),
  'file-replaced': ({ file }) => ({
    message: `${file} was replaced after a part of it had been read.`,
    hint: 'Try again to read it as it is now. Iceberg never changes a file, so find out what did.',
  }),
  'wrong-range': ({ file }) => ({ message: `The server sent another part of ${file} than the one asked for.` }),
  'odd-reply': ({ url, webPage, field }) =>
    webPage
      ? { message: `${url} answered with a web page.`, hint: 'It may be a console or a sign-in page, and not the API.' }
      : {
          message: field ? `${url} answered without a usable “${field}”.` : `${url} did not answer with a JSON object.`,
        },
  'endless-paging': ({ url }) => ({ message: `The listing of ${url} does not come to an end.` }),
  redirected: ({ url }) => ({
    message: `${url} redirects to a place that this request cannot follow it to.`,
    hint: 'Give the address that it redirects to.',
  }),
  'header-invalid': ({ name }) => ({
    message: `The header “${name}” holds a character that HTTP does not allow.`,
    hint: 'Look for a line break or a full-width character in the token or key.',
  }),
  'cors-blocked': ({ url, origin }) => ({
    message: `${new URL(url).origin} is up, but does not let pages from ${origin} read from it (CORS).`,
    hint: 'Allow this origin on the server, or use the bergscope command, which needs no CORS.',
  }),
  'mixed-content': ({ url }) => ({
    message: `This page came over HTTPS, so the browser will not let it read ${url}.`,
    hint: 'Use the server’s https:// address, or the bergscope command.',
  }),
  'insecure-page': ({ url }) => ({
    message: `Requests to ${url} must be signed, which a browser does only for a page from HTTPS or localhost.`,
    hint: 'Open this page over HTTPS, or use the bergscope command.',
  }),
  'untrusted-certificate': ({ url, detail }) => ({
    message: `The certificate of ${url} is not trusted: ${detail}`,
    hint: 'For a private authority, put the path of its certificate in ssl.cabundle or NODE_EXTRA_CA_CERTS; for PostgreSQL, in the URL’s sslrootcert.',
  }),
  'link-local': ({ host }) => ({ message: `${host} is a link-local address. Bergscope never connects to one.` }),
  'host-unapproved': ({ host }) => ({
    message: `Reading from ${host} needs your approval.`,
    hint: 'A link, a redirect or one of the table’s files names it, and you have not.',
  }),
  'launcher-gone': ({ origin }) => ({
    message: `The bergscope command at ${origin} no longer answers.`,
    hint: 'Start it again, and open the link that it prints.',
  }),
  'launcher-locked': ({ origin }) => ({
    message: `The bergscope command at ${origin} does not know this browser.`,
    hint: 'Open the link that it printed when it started. The link’s code is new each time.',
  }),
  'port-unusable': ({ port, detail }) => ({
    message: `Port ${port} cannot be used: ${detail}`,
    hint: 'Choose another with --port, or leave that out.',
  }),

  'storage-refused': ({ file, store, endpoint, status, reason, credentials }) => ({
    message: REFUSED[credentials](file, `${status} ${reason}`.trim()),
    hint:
      credentials === 'withheld'
        ? `Your own go only to an endpoint that you set. To use them here, set ${STORES[store].settings.endpoint} to ${endpoint}.`
        : credentials === 'none'
          ? CREDENTIALS_FOR[store]
          : Object.hasOwn(REASONS, reason)
            ? REASONS[reason]
            : undefined,
  }),
  'bucket-missing': ({ bucket, endpoint }) =>
    endpoint
      ? { message: `${endpoint} has no bucket “${bucket}”.` }
      : { message: `Amazon S3 has no bucket “${bucket}”.`, hint: 'For another store, set s3.endpoint.' },
  'wrong-region': ({ file, used, actual }) => ({
    message: `${file} is not in the region ${used}.`,
    hint: actual && actual !== used ? `Set s3.region to ${actual}.` : 'Set s3.region to the bucket’s region.',
  }),
  'clock-skew': ({ url, minutes }) => ({
    message:
      minutes === undefined
        ? `${url} refuses the signature because this computer’s clock differs from its own.`
        : `${url} refuses the signature because this computer’s clock is ${Math.abs(minutes)} minutes ${minutes > 0 ? 'fast' : 'slow'}.`,
    hint: 'Set the clock. A virtual machine’s often falls behind while it sleeps.',
  }),
  'endpoint-unreachable': ({ endpoint, internal, suggestion }) => ({
    message: `The catalog says that its storage is at ${endpoint}, which cannot be reached from here.`,
    hint: internal
      ? `That name probably resolves only inside its container network. Set s3.endpoint to ${suggestion}, or wherever the port is published.`
      : 'Set s3.endpoint to the address that the storage has from this computer.',
  }),

  'sign-in-needed': ({ url }) => ({
    message: `${url} wants you to sign in.`,
    hint: 'Give a token, OAuth2 client credentials, or AWS keys for SigV4.',
  }),
  'sign-in-refused': ({ url, status, detail }) => ({
    message: answered(url, status, detail),
    hint: 'The credentials may be wrong or expired, or lack the right to this.',
  }),
  'catalog-error': ({ url, status, detail }) => ({ message: answered(url, status, detail) }),
  'not-a-catalog': ({ url, status, warehouse, detail }) => ({
    message: answered(url, status, detail),
    hint: warehouse
      ? `Check the catalog’s URL, which is everything before /v1/config, and the warehouse “${warehouse}”.`
      : 'Check the catalog’s URL, which is everything before /v1/config. Many catalogs need a warehouse too.',
  }),
  'catalog-partial': ({ namespaces }) => ({
    message: `The search stopped after ${namespaces.toLocaleString('en')} namespaces, so tables may be missing.`,
  }),
  'table-unknown': ({ name, catalog }) => ({
    message: `The catalog at ${catalog} has no table ${name}.`,
    hint: 'Write namespace.table, without the catalog’s own name. Upper and lower case may differ.',
  }),
  'name-invalid': ({ name }) => ({
    message: `“${name}” is not the name of a table in a catalog.`,
    hint: 'Write namespace.table, with backticks round any part that holds a dot.',
  }),
  'server-planning': ({ name }) => ({
    message: `The catalog allows only its own server to plan scans of ${name}, so Bergscope may not read its manifests.`,
    hint: 'Its schema, snapshots and properties can still be seen. Query its rows with an engine that the catalog trusts.',
  }),
  'property-missing': ({ name, needs }) => ({ message: `${name} is set, but ${needs} is not.` }),
  'profile-unusable': ({ profile, detail }) => ({
    message: `The AWS profile “${profile}” gave no credentials: ${detail}`,
    hint: 'For a public bucket, set s3.anonymous to true.',
  }),
  'catalog-unknown': ({ name, known }) => ({
    message: `“${name}” is neither a URL nor a catalog in .pyiceberg.yaml.`,
    hint: known.includes(name.toLowerCase().replaceAll('_', '-'))
      ? `As in PyIceberg, an underscore in a variable’s name stands for a dash: use ${name.replaceAll('_', '-')}.`
      : known.length > 0
        ? `The catalogs there are ${known.join(', ')}.`
        : undefined,
  }),
  'catalog-no-uri': ({ name }) => ({ message: `The catalog “${name}” has no uri.` }),
  'catalog-type': ({ name, type }) =>
    type.toLowerCase() === 'hive'
      ? {
          message: `“${name}” is a Hive metastore, whose Thrift protocol Bergscope does not speak.`,
          hint: 'Give the URL of its Iceberg REST endpoint (Hive 4.1 and later, or Gravitino in front of it). Or open the warehouse’s folder, or the metadata_location that DESCRIBE FORMATTED shows for the table.',
        }
      : {
          message: `Bergscope has no driver for ${type}, which the catalog “${name}” needs.`,
          hint: 'It reads REST, Glue, SQLite and PostgreSQL catalogs. Open the warehouse’s folder, or a table’s metadata file.',
        },
  'catalog-not-given': ({ catalog }) => ({
    message: `The catalog ${catalog} is opened only by a bergscope command that you give it to.`,
    hint: 'Start bergscope with it as --catalog. A SQLite file can also be dropped here with its warehouse.',
  }),
  'catalog-choice': ({ database, name, known }) => ({
    message: name ? `${database} holds no catalog named “${name}”.` : `${database} holds several catalogs.`,
    hint: `Choose one of ${known.join(', ')}. For a command, give its name as --warehouse.`,
  }),
  'database-foreign': ({ database, found }) =>
    found === 'not-sqlite'
      ? { message: `${database} is not a SQLite database.` }
      : {
          message: `${database} is not an Iceberg catalog: it lacks iceberg_tables or iceberg_namespace_properties.`,
          hint: 'Check the database’s name. For another schema of PostgreSQL, add ?currentSchema=NAME to the URL.',
        },
  'database-locked': ({ database }) => ({
    message: `${database} is locked by a write that has not finished.`,
    hint: 'Try again once it has. If the writer of a SQLite file crashed, open the file with PyIceberg or sqlite3 to recover it.',
  }),
  'database-error': ({ database, detail }) => ({ message: `${database} could not be read: ${detail}` }),
  'database-refused': ({ database, detail }) => ({
    message: detail ? `${database} refused you: ${detail}` : `${database} wants a password.`,
    hint: 'Give the user and the password in the URL, as jdbc.user and jdbc.password, or as PGUSER and PGPASSWORD.',
  }),
  'database-uri': ({ database }) => ({
    message: `The URL of ${database} cannot be used.`,
    hint: 'Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with one host, and any other @ as %40. sslmode=verify-ca needs sslrootcert.',
  }),
  'not-iceberg': ({ name }) => ({ message: `${name} is in the catalog, but is not an Iceberg table.` }),
  'read-restricted': ({ name }) => ({
    message: `The catalog filters the rows or masks the columns of ${name}. Bergscope cannot apply that, so it reads none of the table’s files.`,
    hint: 'Its schema, snapshots and properties can still be seen. Query its rows with an engine that the catalog trusts.',
  }),
  'proxy-invalid': ({ proxy }) => ({
    message: `The proxy ${proxy} is not an http:// or https:// address.`,
    hint: 'Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and s3.proxy-uri. Percent-encode a password’s punctuation.',
  }),
  'proxy-unreachable': ({ proxy, detail }) => ({
    message: `The proxy ${proxy} could not be reached (${detail}).`,
    hint: 'Check HTTPS_PROXY, HTTP_PROXY and s3.proxy-uri, or list the host in NO_PROXY.',
  }),
  'proxy-refused': ({ proxy, url, status }) => ({
    message: `The proxy ${proxy} answered ${status}, and did not connect to ${url}.`,
    hint:
      status === 407
        ? 'It wants a user and a password, or others: write it as http://USER:PASSWORD@HOST:PORT.'
        : 'Check the address. If the host is inside your network, list it in NO_PROXY.',
  }),
  'certificate-unusable': ({ file, detail }) => ({
    message: `${file} cannot be used as a PEM certificate or key: ${detail}`,
  }),
  'client-certificate-needed': ({ url }) => ({
    message: `${url} wants a client certificate.`,
    hint: 'Give the paths of its PEM files as ssl.client.cert and ssl.client.key.',
  }),
  'azure-key-invalid': ({ account }) => ({
    message: `The key for the Azure account ${account} is not Base64.`,
    hint: 'Copy it again, with the = signs at its end.',
  }),
  'role-unusable': ({ role, detail }) => ({ message: `The AWS role ${role} could not be assumed: ${detail}` }),
  'cloud-sign-in': ({ provider, source, detail }) =>
    provider === 'entra'
      ? {
          message: `Microsoft Entra gave no token: ${detail}`,
          hint: 'Run az login, or give adls.tenant-id, adls.client-id and adls.client-secret. Managed identity is not used.',
        }
      : {
          message: source
            ? `The Google credentials in ${source} gave no token: ${detail}`
            : 'No Google credentials were found.',
          hint: 'Run gcloud auth application-default login, or set GOOGLE_APPLICATION_CREDENTIALS. For a public bucket, set gcs.no-auth to true.',
        },
  'settings-unused': ({ names }) => ({ message: `Bergscope does not use these settings: ${names.join(', ')}.` }),
  'settings-damaged': ({ file, line }) => ({ message: `${file} is not valid YAML, at line ${line}.` }),
} satisfies Partial<ProblemWordings>;
