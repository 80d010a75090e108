/**
 * A module that defines its own memory may grow it to 4 GiB, and nothing outside can stop it. One that imports its
 * memory gets the maximum that each instance is given. parquet-wasm is rewritten so, since files decide what it takes.
 */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';

const HEADER_BYTES = 8;
const [IMPORT_SECTION, MEMORY_SECTION] = [2, 5];
/** The names `env` and `memory`, each after its length, and then the kind of import. */
const MEMORY_IMPORT = Buffer.from('\x03env\x06memory\x02');

const leb128 = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >>> 7)]);

/** A number, and the bytes after it. */
function numberIn(bytes: Buffer): [number, Buffer] {
  if (bytes[0]! < 128) return [bytes[0]!, bytes.subarray(1)];
  const [high, rest] = numberIn(bytes.subarray(1));
  return [(bytes[0]! & 127) + 128 * high, rest];
}

function withImportedMemory(wasm: Buffer): Buffer {
  const sections: { id: number; body: Buffer }[] = [];
  for (let left = wasm.subarray(HEADER_BYTES); left.length > 0; ) {
    const [size, rest] = numberIn(left.subarray(1));
    sections.push({ id: left[0]!, body: rest.subarray(0, size) });
    left = rest.subarray(size);
  }
  const [imports, memory] = [IMPORT_SECTION, MEMORY_SECTION].map((id) => sections.find((each) => each.id === id)!);
  const [count, entries] = numberIn(imports!.body);
  const [, limits] = numberIn(memory!.body);
  imports!.body = Buffer.concat([Buffer.from(leb128(count + 1)), entries, MEMORY_IMPORT, limits]);
  const kept = sections.filter((section) => section !== memory);
  return Buffer.concat([
    wasm.subarray(0, HEADER_BYTES),
    ...kept.flatMap(({ id, body }) => [Buffer.of(id, ...leb128(body.length)), body]),
  ]);
}

/** The file to ship for a package's module: itself, or for parquet-wasm a rewritten copy in `cache`. */
export async function boundable(source: string, cache: string): Promise<string> {
  if (!basename(source).startsWith('parquet_wasm')) return source;
  const wasm = withImportedMemory(await readFile(source));
  const output = resolve(cache, createHash('sha256').update(wasm).digest('hex'), basename(source));
  if (existsSync(output)) return output;
  await mkdir(resolve(output, '..'), { recursive: true });
  // Another build may be reading it.
  await writeFile(`${output}.${process.pid}`, wasm);
  await rename(`${output}.${process.pid}`, output);
  return output;
}
