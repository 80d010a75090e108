/**
 * The kinds of server that files are read from. What is said of one here serves every layer: a location is routed by
 * its scheme, and a setting is recognised, saved or kept secret by its name.
 */

interface StoreFacts {
  /** The first is the one that a bucket is remembered by. */
  schemes: string[];
  /** Absent where the location's own host is asked, with no settings. */
  settings?: {
    /** What their names begin with, before a dot. */
    prefix: string;
    /** The whole name of the one that replaces the provider's standard endpoint. */
    endpoint: string;
    /** Patterns for the rest of each name that has an effect in the page and the commands. */
    used: string[];
    /** The same for those that only the commands can follow. */
    usedInNode: string[];
    /** The same for those that may be saved or shown. Any other counts as a secret. */
    public: string[];
  };
}

export const AWS_KEYS = 'access-key-id|secret-access-key|session-token';
export const AWS_ROLE = 'profile-name|role-arn|role-session-name';

export const STORES = {
  s3: {
    schemes: ['s3', 's3a', 's3n', 'oss'],
    settings: {
      prefix: 's3',
      endpoint: 's3.endpoint',
      used: [
        AWS_KEYS,
        'region|endpoint|anonymous|path-style-access|force-virtual-addressing|request-timeout',
        'requester-pays|sse\\.(type|key|md5)',
      ],
      usedInNode: [AWS_ROLE, 'proxy-uri'],
      public: ['region|profile-name|endpoint|path-style-access|force-virtual-addressing|anonymous'],
    },
  },
  gcs: {
    schemes: ['gs', 'gcs'],
    settings: {
      prefix: 'gcs',
      endpoint: 'gcs.service.host',
      used: ['oauth2\\.token|user-project|service\\.host|no-auth'],
      usedInNode: [],
      public: ['service\\.host|user-project|project-id'],
    },
  },
  azure: {
    schemes: ['abfs', 'abfss', 'wasb', 'wasbs'],
    settings: {
      prefix: 'adls',
      endpoint: 'adls.endpoint',
      used: [
        'sas-token(\\..+)?|connection-string|account-(name|key|host)|token|endpoint',
        'auth\\.shared-key\\.account\\.(name|key)',
      ],
      usedInNode: ['tenant-id|client-id|client-secret'],
      public: ['endpoint|account-name|account-host'],
    },
  },
  web: { schemes: ['http', 'https'] },
} satisfies Record<string, StoreFacts>;

export type Store = keyof typeof STORES;

/** One that has buckets, an endpoint and credentials. */
export type ObjectStore = Exclude<Store, 'web'>;

const SETTINGS = Object.values<StoreFacts>(STORES).flatMap(({ settings }) => settings ?? []);

/** `scheme` is in lower case. */
export function storeOfScheme(scheme: string): Store | undefined {
  return (Object.keys(STORES) as Store[]).find((store) => STORES[store].schemes.includes(scheme));
}

export const isStoreSetting = (name: string): boolean => SETTINGS.some(({ prefix }) => name.startsWith(`${prefix}.`));

/** Patterns for whole names, over all stores. */
export function storeSettings(kind: 'used' | 'usedInNode' | 'public'): string[] {
  return SETTINGS.flatMap((settings) => settings[kind].map((rest) => `${settings.prefix}\\.(${rest})`));
}
