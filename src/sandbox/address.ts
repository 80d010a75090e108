/** A sandbox's source, packed into the one field of an address that says which warehouse it means. */
import { deflateSync } from 'fflate';
import * as v from 'valibot';
import { decodeUtf8, encodeUtf8 } from '../base/bytes.ts';
import { fail } from '../base/problem.ts';
import { inflater } from '../formats/inflate.ts';
import type { SandboxSource } from './outcome.ts';

/** `root` is the location that the tables record, for a warehouse that is to be saved. */
export type Source = SandboxSource & { root?: string | undefined };

/** Deflate can make a link a thousand times longer. */
const MOST_BYTES = 64 * 2 ** 20;
// Not the shared one, whose memory a manifest may be borrowing.
const inflate = inflater();

const text = v.optional(v.string());
const SOURCE = v.object({
  script: v.string(),
  root: text,
  startMs: v.optional(v.number()),
  fork: v.optional(
    v.object({
      address: v.object({
        table: v.string(),
        catalog: text,
        warehouse: text,
        metadata: text,
        root: text,
        sandbox: text,
      }),
      name: v.optional(v.array(v.string())),
    }),
  ),
});

/** `seed` tells apart two warehouses whose scripts are the same but whose dropped files are not. */
export function packSource({ script, fork, startMs, root }: Source, seed: string): string {
  const bytes = deflateSync(encodeUtf8(JSON.stringify({ script, fork, startMs, root, seed: seed.slice(0, 8) })));
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function unpackSource(packed: string): Source {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
    return v.parse(SOURCE, JSON.parse(decodeUtf8(inflate([bytes], MOST_BYTES))));
  } catch {
    return fail({ code: 'sandbox-link' });
  }
}
