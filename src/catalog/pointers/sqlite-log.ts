/**
 * SQLite's write-ahead log: https://www.sqlite.org/fileformat2.html#the_write_ahead_log. The newest commits of a
 * database may lie only there, and SQLite in WebAssembly is given a single file, so they are copied into it first. The
 * log is a header and then frames of one page each. A checksum runs through them all, and the log ends where it fails.
 */

export const LOG_HEADER = 32;
const FRAME_HEADER = 24;
const MAGIC = 0x377f0682;
const LARGEST_PAGE = 2 ** 16;

/** A database with the commits that its log holds, as a file that needs no log. Undefined if they do not fit it. */
export function withLog(database: Uint8Array, log: Uint8Array): Uint8Array | undefined {
  const { pages, size = database.length } = committed(log);
  // SQLite's own test, which allows for the one page that is never written.
  if (size > database.length + log.length + LARGEST_PAGE) return undefined;
  const merged = new Uint8Array(size);
  merged.set(database.subarray(0, size));
  for (const [offset, page] of pages) if (offset >= 0 && offset + page.length <= size) merged.set(page, offset);
  // The file format's versions for writing and reading: 2 demands a log.
  return merged.fill(1, 18, 20);
}

/** The pages up to the last whole commit, by offset, and the size of the database after it. */
function committed(log: Uint8Array): { pages: [number, Uint8Array][]; size?: number | undefined } {
  const view = new DataView(log.buffer, log.byteOffset, log.length);
  if (log.length < LOG_HEADER || (view.getUint32(0) & ~1) !== MAGIC) return { pages: [] };
  const isLittleEndian = view.getUint32(0) === MAGIC;
  const pageSize = view.getUint32(8);
  let [first, second] = [0, 0];
  const sum = (start: number, length: number) => {
    for (let at = start; at + 8 <= start + length; at += 8) {
      first = (first + view.getUint32(at, isLittleEndian) + second) >>> 0;
      second = (second + view.getUint32(at + 4, isLittleEndian) + first) >>> 0;
    }
  };

  const pages: [number, Uint8Array][] = [];
  let [count, size]: [number, number?] = [0];
  const hasSum = (at: number) => view.getUint32(at) === first && view.getUint32(at + 4) === second;
  sum(0, 24);
  if (!hasSum(24)) return { pages: [] };
  for (let at = LOG_HEADER; at + FRAME_HEADER + pageSize <= log.length; at += FRAME_HEADER + pageSize) {
    const start = at + FRAME_HEADER;
    sum(at, 8);
    sum(start, pageSize);
    // A frame with another salt is left from before the log was last restarted.
    if (view.getBigUint64(at + 8) !== view.getBigUint64(16)) break;
    if (!hasSum(at + 16)) break;
    pages.push([(view.getUint32(at) - 1) * pageSize, log.subarray(start, start + pageSize)]);
    if (view.getUint32(at + 4) > 0) [count, size] = [pages.length, view.getUint32(at + 4) * pageSize];
  }
  return { pages: pages.slice(0, count), size };
}
