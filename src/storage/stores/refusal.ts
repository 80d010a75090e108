import { decodeUtf8 } from '../../base/bytes.ts';
import { fail } from '../../base/problem.ts';
import type { ObjectStore } from '../../base/stores.ts';
import type { Reply } from '../http/client.ts';
import { elementText } from '../http/markup.ts';

/** What a request was sent with. The user's own are `withheld` from an endpoint that only a catalog named. */
export type CredentialSource = 'none' | 'own' | 'vended' | 'signed' | 'withheld';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'storage-refused': {
      file: string;
      store: ObjectStore;
      endpoint: string;
      status: number;
      /** The store's name for the error, such as `AccessDenied`. */
      reason: string;
      credentials: CredentialSource;
    };
  }
}

export interface StoreAccess {
  /** Where the provider's standard endpoint is not the one. */
  endpoint: string | undefined;
  credentials: CredentialSource;
}

export function errorField(reply: Reply, name: string): string | undefined {
  return reply.status < 300 ? undefined : elementText(decodeUtf8(reply.bytes.subarray(0, 8192)), name);
}

/** Only the error's code is kept: its text can quote the request, with its token. */
export function checkRefusal(reply: Reply, file: string, store: ObjectStore, access: StoreAccess): Reply {
  const { status } = reply;
  const reason = errorField(reply, 'Code')?.slice(0, 80) ?? '';
  if (status === 401 || status === 403 || (status < 500 && /token|accesskey|PublicAccess/i.test(reason))) {
    const { endpoint = '', credentials } = access;
    fail({ code: 'storage-refused', file, store, endpoint, status, reason, credentials });
  }
  if (status >= 300 && status !== 404 && status !== 416 && reason) {
    fail({ code: 'http-status', url: file, status, detail: reason });
  }
  return reply;
}
