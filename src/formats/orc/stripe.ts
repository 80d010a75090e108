/**
 * Where a stripe's streams lie, and how to fetch a part of them. The row index has an entry for each row group, with
 * a position in each stream of a column: the offset of a chunk, if the file is compressed an offset within it, and
 * then how many values of the run that begins there belong to earlier rows.
 */
import type { ByteRange } from '../../base/bytes.ts';
import { damaged } from '../../base/damage.ts';
import type { TailedFile } from '../tail.ts';
import type { OrcFooter, Stripe } from './footer.ts';
import { CHUNK_HEADER_BYTES, HeldChunks, Input } from './input.ts';
import { Message } from './protobuf.ts';
import type { OrcType } from './schema.ts';

/** In the order of `Stream.Kind`. */
const STREAM_KINDS = [
  'PRESENT',
  'DATA',
  'LENGTH',
  'DICTIONARY_DATA',
  'DICTIONARY_COUNT',
  'SECONDARY',
  'ROW_INDEX',
] as const;

export type StreamKind = (typeof STREAM_KINDS)[number];

export interface ColumnLayout {
  streams: Partial<Record<StreamKind, ByteRange>>;
  /** Of its integers' run-length encoding. */
  version: 1 | 2;
  /** Undefined where values are stored directly. */
  dictionarySize: number | undefined;
}

export interface StripeLayout {
  columns: ColumnLayout[];
  writerZone: string;
}

/** A stream at the start of a row group, with how many values to pass over: in its run, and for booleans in a byte. */
export interface Opened {
  input: Input;
  skips: number[];
}

export type Streams = (type: OrcType, kind: StreamKind) => Opened;

/** By column, then by row group. */
export type RowIndex = Map<OrcType, number[][]>;

/** Ranges closer than this are fetched as one. */
const GAP_BYTES = 2 ** 12;
/** A row group's last values may lie in runs that begin at the next one's position, and hold up to this much. */
const RUN_BYTES = 2 ** 13;
/** In the indexes of all the columns that are read. With more, the stripe is read without them. */
const MOST_POSITIONS = 2 ** 23;

export async function readLayout(file: TailedFile, footer: OrcFooter, stripe: Stripe): Promise<StripeLayout> {
  const end = stripe.offset + stripe.indexLength + stripe.dataLength;
  const stored = await file.read({ offset: end, length: stripe.footerLength });
  const message = new Message(new Input(stored, footer.compression).whole());
  const columns = message.map(2, (encoding): ColumnLayout => {
    const kind = encoding.count(1);
    if (kind > 3) damaged('corrupt', `a column has the unknown encoding ${kind}`);
    return { streams: {}, version: kind < 2 ? 1 : 2, dictionarySize: kind % 2 ? encoding.count(2) : undefined };
  });
  if (columns.length !== footer.columnCount) damaged('corrupt', 'a stripe has other columns than the file');
  let { offset } = stripe;
  for (const bytes of message.parts(1)) {
    const stream = new Message(bytes);
    const [kind, column, length] = [STREAM_KINDS[stream.count(1)], columns[stream.count(2)], stream.count(3)];
    if (!column || (kind && column.streams[kind])) damaged('corrupt', 'a stream is repeated, or is of no column');
    if (kind && length > 0) column.streams[kind] = { offset, length };
    offset += length;
  }
  if (offset !== end) damaged('corrupt', 'the streams of a stripe do not add up to its length');
  return { columns, writerZone: message.text(3) || 'UTC' };
}

/** The streams that have positions, in their order, each with its number of skips. */
function positioned({ kind }: OrcType, { streams, dictionarySize }: ColumnLayout): [StreamKind, number][] {
  const listed = (skips: Partial<Record<StreamKind, number>>) =>
    Object.entries({ ...(streams.PRESENT && { PRESENT: 2 }), ...skips }) as [StreamKind, number][];
  switch (kind) {
    case 'struct':
      return listed({});
    case 'list':
    case 'map':
      return listed({ LENGTH: 1 });
    case 'boolean':
      return listed({ DATA: 2 });
    case 'float':
    case 'double':
      return listed({ DATA: 0 });
    case 'decimal':
      return listed({ DATA: 0, SECONDARY: 1 });
    case 'timestamp':
    case 'timestamp_instant':
      return listed({ DATA: 1, SECONDARY: 1 });
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary':
      return listed(dictionarySize === undefined ? { DATA: 0, LENGTH: 1 } : { DATA: 1 });
    default:
      return listed({ DATA: 1 });
  }
}

/** The bytes of each range that is given, and none for one that is not. */
export async function readRanges(file: TailedFile, ranges: (ByteRange | undefined)[]): Promise<Uint8Array[]> {
  const joined: ByteRange[] = [];
  const holders = new Map<ByteRange, number>();
  for (const range of ranges.filter((each) => each !== undefined).sort((a, b) => a.offset - b.offset)) {
    const last = joined.at(-1);
    if (!last || range.offset > last.offset + last.length + GAP_BYTES) joined.push({ ...range });
    else last.length = Math.max(last.length, range.offset + range.length - last.offset);
    holders.set(range, joined.length - 1);
  }
  const parts = await Promise.all(joined.map((range) => file.read(range)));
  return ranges.map((range) => {
    if (!range) return new Uint8Array();
    const holder = holders.get(range)!;
    const start = range.offset - joined[holder]!.offset;
    return parts[holder]!.subarray(start, start + range.length);
  });
}

/** Some columns of one stripe. */
export class StripeColumns {
  readonly #file: TailedFile;
  readonly #footer: OrcFooter;
  readonly #layout: StripeLayout;
  readonly #types: OrcType[];
  /** How many numbers of a position say where its run begins. */
  readonly #offsets: number;

  constructor(file: TailedFile, footer: OrcFooter, layout: StripeLayout, types: OrcType[]) {
    this.#file = file;
    this.#footer = footer;
    this.#layout = layout;
    this.#types = types.filter((type) => this.#positioned(type).length > 0);
    this.#offsets = footer.compression ? 2 : 1;
  }

  /** Stored bytes, apart from dictionaries. */
  get bytes(): number {
    const ranges = this.#types.flatMap((type) => this.#positioned(type).map(([kind]) => this.#range(type, kind)));
    return ranges.reduce((sum, range) => sum + (range?.length ?? 0), 0);
  }

  /** Undefined unless every column has the positions that its streams need, for each of `groups`. */
  async readIndex(groups: number): Promise<RowIndex | undefined> {
    const stored = await readRanges(
      this.#file,
      this.#types.map((type) => this.#range(type, 'ROW_INDEX')),
    );
    const index: RowIndex = new Map();
    let room = MOST_POSITIONS;
    for (const [i, type] of this.#types.entries()) {
      const message = new Message(new Input(stored[i]!, this.#footer.compression).whole());
      const needed = this.#positioned(type).reduce((sum, [, skips]) => sum + this.#offsets + skips, 0);
      const entries: number[][] = [];
      for (const entry of message.parts(1)) {
        const positions = new Message(entry).counts(1);
        if (positions.length !== needed) return undefined;
        if ((room -= needed) < 0) return undefined;
        entries.push(positions);
      }
      if (entries.length !== groups) return undefined;
      index.set(type, entries);
    }
    return index;
  }

  /** Fetches the row groups from `first` to `last`, or without an index the stripe, to be opened at any of them. */
  async fetch(index: RowIndex | undefined, first: number, last: number): Promise<(group: number) => Streams> {
    const { compression } = this.#footer;
    const slack = compression ? 2 * (RUN_BYTES + CHUNK_HEADER_BYTES + compression.blockSize) : RUN_BYTES;
    const parts = this.#types.flatMap((type) => {
      let used = 0;
      return this.#positioned(type).map(([kind, skips]) => {
        const [from, to] = [used, (used += this.#offsets + skips)];
        const positionAt = (group: number) => index?.get(type)![group]?.slice(from, to);
        const { offset = 0, length = 0 } = this.#range(type, kind) ?? {};
        const start = positionAt(first)?.[0] ?? 0;
        const end = Math.min(length, (positionAt(last + 1)?.[0] ?? length) + slack);
        const range = start < end ? { offset: offset + start, length: end - start } : undefined;
        return { key: `${type.column} ${kind}`, positionAt, start, range };
      });
    });
    const stored = await readRanges(
      this.#file,
      parts.map(({ range }) => range),
    );
    const byKey = new Map(parts.map((part, i) => [part.key, { ...part, bytes: stored[i]! }]));
    const storedBytes = stored.reduce((sum, { length }) => sum + length, 0);
    const open = (group: number, held: HeldChunks, type: OrcType, kind: StreamKind): Opened => {
      const { positionAt, start, bytes } = byKey.get(`${type.column} ${kind}`)!;
      const position = positionAt(group) ?? [];
      const [chunk = 0, within = 0] = position.slice(0, this.#offsets);
      const skips = position.slice(this.#offsets);
      if (chunk < start || skips.some((skip) => skip > RUN_BYTES)) damaged('corrupt', 'its row index is out of range');
      return { input: new Input(bytes.subarray(chunk - start), compression, held).seek(within), skips };
    };
    return (group) => {
      const held = new HeldChunks(storedBytes);
      return (type, kind) => open(group, held, type, kind);
    };
  }

  #positioned(type: OrcType): [StreamKind, number][] {
    return positioned(type, this.#layout.columns[type.column]!);
  }

  #range(type: OrcType, kind: StreamKind): ByteRange | undefined {
    return this.#layout.columns[type.column]!.streams[kind];
  }
}
