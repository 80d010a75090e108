import * as bindings from 'parquet-wasm-glue?writer';
import { Instance } from './instance.ts';

/** The writer holds a row group until it is full. */
const GROUP_BYTES = 32 * 2 ** 20;

// Not the decoder's, which may be replaced at any moment.
const instance = new Instance(bindings);
let writing = 0;

/** Arrow streams, at least one and all of one schema, as the bytes of one Parquet file. */
export async function* toParquet(streams: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
  let failure: { error: unknown } | undefined;
  let isEnded = false;
  const batches = new ReadableStream(
    {
      async pull(controller) {
        // parquet-wasm would turn an error into its own, or into a file that looks whole.
        const next = isEnded ? undefined : await streams.next().catch((error: unknown) => void (failure = { error }));
        if (!next || next.done) return controller.close();
        const table = bindings.Table.fromIPCStream(next.value);
        controller.enqueue(table.recordBatch(0));
        table.free();
      },
    },
    { highWaterMark: 0 },
  );
  writing++;
  try {
    const output = await instance.run(() => {
      const properties = new bindings.WriterPropertiesBuilder().setCompression(bindings.Compression.SNAPPY);
      return bindings.transformParquetStream(batches, properties.setMaxRowGroupBytes(GROUP_BYTES).build());
    });
    const reader: ReadableStreamDefaultReader<Uint8Array> = output.getReader();
    try {
      for (let part = await reader.read(); !part.done && !failure; part = await reader.read()) yield part.value;
    } finally {
      // The writer must have come to its end before its instance goes.
      isEnded = true;
      while (!(await reader.read()).done);
    }
  } catch (error) {
    failure ??= { error };
  } finally {
    if (--writing === 0) instance.retire();
  }
  if (failure) throw failure.error;
}

export const WRITTEN_CODECS = ['zstd', 'snappy', 'gzip', 'uncompressed'] as const;

/** One Arrow stream as a whole file. The instance stays, since the next small file is never far off. */
export function writeParquet(
  stream: Uint8Array,
  { codec, groupBytes }: { codec: (typeof WRITTEN_CODECS)[number]; groupBytes: number },
): Promise<Uint8Array> {
  return instance.run(() => {
    const compression = bindings.Compression[codec.toUpperCase() as Uppercase<typeof codec>];
    const properties = new bindings.WriterPropertiesBuilder().setCompression(compression);
    const file = bindings.writeParquet(
      bindings.Table.fromIPCStream(stream),
      properties.setMaxRowGroupBytes(groupBytes).build(),
    );
    if (writing === 0 && instance.memory!.buffer.byteLength > 4 * GROUP_BYTES) instance.retire();
    return file;
  });
}
