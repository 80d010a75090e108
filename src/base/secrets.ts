import { encodeUtf8 } from './bytes.ts';
import { storeSettings } from './stores.ts';

// Only these may be saved or shown. Listing the safe ones means that a property nobody foresaw counts as a secret.
const PUBLIC_NAMES = [
  'uri|warehouse|prefix|scope|audience|resource|oauth2-server-uri|catalog-name|jdbc\\.user',
  'header\\.(polaris-realm|x-goog-user-project|x-iceberg-access-delegation)',
  'rest\\.(sigv4-enabled|auth\\.type|signing-name|signing-region)',
  'client\\.(region|profile-name)',
  'glue\\.(id|region|endpoint|profile-name)',
  ...storeSettings('public'),
];
const PUBLIC = new RegExp(`^(${PUBLIC_NAMES.join('|')})$`, 'i');

export function isSecretProperty(name: string): boolean {
  return !PUBLIC.test(name);
}

/** The properties that may be saved. A password or a query in an endpoint's URL is left out too. */
export function publicProperties(properties: Record<string, string>): Record<string, string> {
  const kept = Object.entries(properties).filter(([name]) => !isSecretProperty(name));
  return Object.fromEntries(
    kept.map(([name, value]) => [name, /^https?:/i.test(value) || name === 'uri' ? publicUrl(value) : value]),
  );
}

/** A catalog's URI that is not REST's: JDBC's, SQLAlchemy's, Hive's or Glue's. */
export const DATABASE_URI =
  /^\W*(jdbc:|(sqlite|postgres(ql)?|mysql|mariadb|mssql|oracle|cockroachdb|thrift|glue|\w+\+\w+):\/\/)/i;

/** A password runs to an `@` that a host and a path or port follow, even where a part of it looks like the URL's options. */
const DATABASE_PASSWORD =
  /(?<=^[^/]*\/\/[^:/?;@[]*:)(?!\d+[/,]|\d+[?;].*password=).*?(?=@(?:[\w.-]+|\[[\da-f:]+\])(?:\/|:\d))/is;

export const withPasswordEscaped = (uri: string): string =>
  uri.replace(DATABASE_PASSWORD, (password) => password.replace(/[/?#@;]/g, encodeURIComponent));

/** With no database after it, the host of `me:p@ss?x=y@db` may be `db`, or `ss` with an option. */
export const isHostAmbiguous = (uri: string): boolean =>
  /^[^/]*\/\/[^:/?;@[]*:(?!\d+[,?;])[^/]*[?;][\w.-]+=.*@/s.test(withPasswordEscaped(uri));

/** People leave `/`, `?` and `@` unescaped in a database's password, so everything that could be part of it goes. */
function publicDatabase(uri: string): string {
  const bare = withPasswordEscaped(uri).replace(/[?;][\w.-]+=.*/s, '');
  if (/^\W*(jdbc:)?sqlite/i.test(bare)) return bare;
  const [scheme = ''] = /^\W*(jdbc:)?[\w+]*:?(\/\/)?/i.exec(bare) ?? [];
  if (isHostAmbiguous(uri)) return scheme;
  const place = bare.slice(scheme.length).replace(/^.*@/s, '');
  return scheme + place.replace(/^([^/:[]*):(?!\d+([/,]|$)).*/s, '$1').replace(/[?#].*/s, '');
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${btoa(String.fromCharCode(...encodeUtf8(`${user}:${password}`)))}`;
}

/** A URL fit for an error or a link: a query may hold a signature, and the authority a password. */
export function publicUrl(url: string): string {
  if (DATABASE_URI.test(url)) return publicDatabase(url);
  if (/^(folder:|\/)(?!.*\/\/)/s.test(url)) return url;
  return url.replace(/[?#].*/s, '').replace(/^([^/]*https?:\/\/)?[^/]*@/i, '$1');
}

/** Hadoop's `s3a://KEY:SECRET@bucket`, and a SAS token. In a bucket's location any other `@` or `?` is part of a name. */
export const KEY_PAIR = /(?<=^\W*\w+:\/\/)([^/:@]+):(?!\d+\/)([^@]*)@/;
export const SIGNED_QUERY = /\?((?:.*&)?sig=.*)$/s;

/** A typed location of any kind, fit for an error or for storage. */
export function publicLocation(typed: string): string {
  return /^\W*https?:/i.test(typed) || DATABASE_URI.test(typed)
    ? publicUrl(typed)
    : typed.replace(KEY_PAIR, '').replace(SIGNED_QUERY, '');
}
