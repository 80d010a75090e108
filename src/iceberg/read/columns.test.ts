import { expect, test } from 'vitest';
import { sourceOf } from '../../testing/fixtures.ts';
import { parquetOf, UNCOMPRESSED } from '../../testing/parquet.ts';
import { readFile } from './columns.ts';
import { openParquet } from './parquet-file.ts';

test('the rows that a group declares are listed a part at a time', async () => {
  const declared = 2 ** 24 + 5;
  const file = await openParquet(sourceOf(parquetOf(declared, UNCOMPRESSED, [{ bytes: Buffer.alloc(4) }])));
  let next = 0;
  for await (const { rows } of readFile(file, [])) {
    expect(rows[0]).toBe(next);
    expect(rows.buffer.byteLength).toBeLessThanOrEqual(2 ** 25);
    next += rows.length;
  }
  expect(next).toBe(declared);
});
