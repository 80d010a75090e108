/** A script as a link holds it: `~`, then deflated text in URL-safe base64. Any other field is text written by hand. */
import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import type { SandboxSource } from '../../../sandbox/outcome.ts';

/** In characters. Browsers refuse an address of more than 2 MB. */
export const LONGEST_SCRIPT = 500_000;

const MARK = '~';
const MOST_BYTES = 8 * LONGEST_SCRIPT;
const SLICE = 1024;

export function pack(text: string): string {
  const binary = strFromU8(deflateSync(strToU8(text), { level: 9 }), true);
  return MARK + btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Undefined where the field is damaged, as when a chat program has cut the link short. */
export function unpack(field: string): string | undefined {
  if (!field.startsWith(MARK)) return field;
  try {
    const packed = strToU8(atob(field.slice(1).replaceAll('-', '+').replaceAll('_', '/')), true);
    const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
    let [text, bytes] = ['', 0];
    const inflate = new Inflate((part, isLast) => {
      bytes += part.length;
      text += decoder.decode(part, { stream: !isLast });
    });
    // In slices, so that a small link cannot fill the memory before its size is seen.
    for (let at = 0; at < packed.length; at += SLICE) {
      inflate.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
      if (bytes > MOST_BYTES) return undefined;
    }
    return packed.length > 0 ? text : undefined;
  } catch {
    return undefined;
  }
}

const text = v.optional(v.string());
const Address = v.object({ table: v.string(), catalog: text, warehouse: text, metadata: text, root: text });
const Source = v.object({
  script: v.string(),
  fork: v.optional(v.object({ address: Address, name: v.optional(v.array(v.string())) })),
  startMs: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 45))),
});

export const packSource = (source: SandboxSource): string => pack(JSON.stringify(source));

export function unpackSource(field: string): SandboxSource | undefined {
  if (!field.startsWith(MARK)) return { script: field };
  try {
    return v.parse(Source, JSON.parse(unpack(field) ?? ''));
  } catch {
    return undefined;
  }
}
