import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

/** The rows that Spark exported from the sample warehouse, as JSON texts, by what it was asked for. */
export const shopLines = (name: string): string[] =>
  (JSON.parse(gunzipSync(readFileSync('fixtures/shop-rows.json.gz')).toString()) as Record<string, string[]>)[name]!;
