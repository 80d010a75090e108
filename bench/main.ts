/** npm run bench -- [--smoke] [--runs N] [PART...]; see docs/contributing/benchmark.md. */
import { availableParallelism, cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import * as diffing from './diffing.ts';
import * as planning from './planning.ts';
import { profile } from './profiling.ts';
import { sql } from './querying.ts';
import { sandbox } from './sandbox.ts';
import { FULL, SMOKE } from './scale.ts';
import { timeline } from './scrolling.ts';
import * as shapes from './shapes.ts';
import { warehouse } from './warehouse.ts';

const PARTS = new Map(
  Object.entries({ ...planning, timeline, ...diffing, ...shapes, sql, profile, sandbox, warehouse }),
);

const { values, positionals } = parseArgs({
  options: { smoke: { type: 'boolean' }, runs: { type: 'string' } },
  allowPositionals: true,
});
const scale = values.smoke ? SMOKE : FULL;
const runs = Number(values.runs ?? scale.runs);
if (!(runs >= 1) || positionals.some((name) => !PARTS.has(name)))
  throw new Error(`Usage: npm run bench -- [--smoke] [--runs N] [${[...PARTS.keys()].join('|')}]...`);

const memory = (totalmem() / 2 ** 30).toFixed(0);
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory} GiB, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : PARTS.keys()) await PARTS.get(name)!({ ...scale, runs });
