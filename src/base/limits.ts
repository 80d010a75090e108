export const MiB = 2 ** 20;

/** Input past these is refused. Each lies well above what real tables need. */
export const LIMITS = {
  /** A metadata file, after gunzip. */
  metadataBytes: 500 * MiB,
  /** An Avro block, all the blocks of one manifest, or a file in a zip, once decompressed. */
  decompressedBytes: 1024 * MiB,
  /** A Parquet page with its dictionary, once decompressed. The decoders' offsets have 31 bits. */
  pageBytes: 2048 * MiB,
  /** A file that is read whole, or one reply of a server. */
  readBytes: 2000 * MiB,
  /** Levels of nesting in a schema, a JSON text or a zip's folders. */
  nesting: 200,
  /** Types in an Avro schema, counting a named one wherever it is used. */
  avroTypes: 200_000,
  /** Values of one Avro block that take no bytes, and which its length therefore does not bound. */
  emptyValues: 2 ** 20,
  /** The keys of one variant value, each counted wherever it is used. */
  variantKeyBytes: 64 * MiB,
  /** The stored rows of an exact profile, one column of which is held at a time. */
  profileRows: 50_000_000,
  /** The rows that are sorted for a page or an export. */
  sortedRows: 2_000_000,
  /** What DuckDB may hold: the columns that a query reads, and all that it builds from them. */
  sqlBytes: 2048 * MiB,
  /** Characters in a query or a predicate, and the predicate's levels of nesting. */
  predicateLength: 100_000,
  predicateNesting: 100,
} as const;
