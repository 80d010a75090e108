import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parquetReadObjects } from 'hyparquet';
import { commandEnv } from '../support/command.ts';
import type { Servers } from './servers.ts';

export interface Outcome {
  status: number;
  /** A Parquet file is given as a line of JSON for each row. */
  stdout: string;
  stderr: string;
}

const FORMATS = ['table', 'jsonl', 'csv', 'excel-csv'];
const META_TABLES = `history snapshots metadata_log_entries refs manifests files data_files delete_files entries
  partitions position_deletes all_manifests all_files all_data_files all_delete_files all_entries`.split(/\s+/);
const DECEMBER = `--where "purchased_at = '2025-12' AND amount > 500"`;
const V1 = 'fixtures/tables/v1';
const V1_OLDER = '00004-d215f8db-3d75-4150-b369-8c833cb233fc.metadata.json';
const KEYS = '--set s3.endpoint={store} --set s3.access-key-id=reader --set s3.secret-access-key=own';

const IN_EACH_FORMAT = [
  `plan sample:purchases ${DECEMBER}`,
  'plan sample:employees --where "id = 1" --explain',
  'rows sample:employees --lineage',
  'rows fixtures/tables/types --tz Asia/Tokyo',
  'rows fixtures/tables/nested',
  'diff sample:employees --from seq:2',
  'changelog sample:employees --from seq:1',
  'meta snapshots sample:employees',
  'health sample:employees',
];

const IN_JSON = [
  'plan sample:purchases',
  `plan sample:purchases ${DECEMBER} --explain`,
  `plan sample:purchases ${DECEMBER} --at fy2025 --tz Asia/Tokyo`,
  'plan sample:ten_hidden --explain',
  `rows sample:purchases ${DECEMBER}`,
  `rows sample:purchases ${DECEMBER} --tz +09:00`,
  'rows sample:purchases --limit 3',
  'rows sample:purchases --limit 0',
  ...['6649009134148289436', 'audit', 'fy2025', 'seq:17', '2026-01-01', '"2026-01-01 09:30+09:00"', 'main~2'].map(
    (ref) => `rows sample:purchases --where "amount > 900" --at ${ref}`,
  ),
  ...['teas', 'teas_cow', 'teas_mor', 'teas_staged', 'ten_by_column', 'ten_flat', 'ten_hidden'].flatMap((name) => [
    `rows sample:${name}`,
    `diff sample:${name}`,
  ]),
  'diff sample:purchases',
  'diff sample:purchases --from fy2025 --to audit --where "amount > 900"',
  ...['diff', 'changelog'].flatMap((command) =>
    ['--to seq:4', '--key name', '--whole-rows', '--verify', '--where "salary > 70000"', '--column salary']
      .concat('--kinds insert,delete', '--kinds update,touch,move')
      .map((flags) => `${command} sample:employees --from seq:2 ${flags}`),
  ),
  ...META_TABLES.map((name) => `meta ${name} sample:employees`),
  'meta partitions sample:purchases --at fy2025',
  'meta files sample:purchases --where "record_count > 100" --sort=-record_count --columns file_path,record_count --limit 5',
  ...['metadata', 'files', 'storage'].map((depth) => `health sample:purchases --depth ${depth}`),
  ...['info', 'warning', 'critical'].map((severity) => `health sample:employees --fail-on ${severity}`),
  'health sample:employees --at seq:2',

  `rows ${V1}/metadata`,
  `rows ${V1}/metadata/${V1_OLDER}`,
  `rows ${V1} --metadata ${V1_OLDER}`,
  `rows ${V1}/metadata/${V1_OLDER} --root ${V1}`,
  `rows {web}/v1/metadata/${V1_OLDER}`,
  'rows hr.employees --catalog {catalog} --warehouse lake',
  'rows hr.employees --catalog {locked} --set token=held',
  'diff hr.employees --catalog {locked} --set "credential=reader:open sesame&="',
  `rows s3://bergscope-demo/hr/employees ${KEYS}`,
];

const AS_TYPED = [
  'rows sample:teas',
  'diff sample:employees --from seq:2 --format markdown',
  'diff sample:employees --from seq:2 --format parquet',
  'changelog sample:employees --from seq:2 --format parquet',
  ...['spark', 'trino'].flatMap((engine) => [
    `rows sample:purchases ${DECEMBER} --limit 5 --sql ${engine}`,
    `diff sample:employees --from seq:2 --sql ${engine} --spark-table lake.hr.staff`,
    `diff sample:teas_cow --key id --sql ${engine}`,
  ]),
];

const FAILURES = [
  'rows sample:nothing',
  'rows fixtures/tables/nothing',
  'rows {web}/nothing/metadata/v1.metadata.json',
  `rows ${V1} --metadata nothing.metadata.json`,
  `rows ${V1} --root fixtures/tables/types`,
  'rows sample:teas --at nothing',
  'rows sample:teas --at 1999-01-01',
  'rows sample:teas --where "nothing > 1"',
  'plan sample:teas --where "id >"',
  'diff sample:teas --from nothing',
  'diff sample:teas --key nothing',
  'diff sample:teas --column nothing',
  'meta files sample:teas --sort nothing',
  'meta files sample:teas --columns nothing',
  'rows hr.nothing --catalog {catalog}',
  'rows hr.employees --catalog {locked}',
  'rows sample:teas --spark false --scratch {scratch}',
  'diff sample:teas --spark false --scratch {scratch}',
  'fixtures/tables/nothing --no-open --port 0',

  'rows',
  'plan',
  'diff',
  'changelog',
  'health',
  'meta files',
  'meta nothing sample:teas',
  'rows sample:teas sample:teas',
  'rows sample:teas --nothing',
  'rows sample:teas --format nothing',
  'rows sample:teas --limit few',
  'rows sample:teas --tz Nowhere/Land',
  'rows sample:teas --set nothing',
  'rows sample:teas --sql nothing',
  'rows sample:teas --spark false',
  'diff sample:teas --key id --whole-rows',
  'diff sample:teas --kinds nothing',
  'diff sample:teas --sql spark --kinds insert',
  'diff sample:teas --sql spark --format parquet',
  'health sample:teas --fail-on nothing',
  'health sample:teas --depth nothing',
  '--port 70000',
];

const HELP = ['--help', ...['plan', 'rows', 'diff', 'changelog', 'meta', 'health'].map((name) => `${name} --help`)];

const SERVING = ['', V1, 'sample:teas', 'public/samples', '--catalog {catalog} --warehouse lake --set token=held'].map(
  (place) => `${place} --no-open --port 0`.trim(),
);

/** Every call to record. `tables` is the release's own folder of fixtures, which the checkout still has. */
export function callsToRecord(tables: string): string[] {
  const onFixtures = readdirSync(tables)
    .filter((name) => name !== 'health')
    .flatMap((name) => [`rows fixtures/tables/${name} --lineage`, `diff fixtures/tables/${name}`]);
  const onFaults = readdirSync(join(tables, 'health')).map((name) => `health fixtures/tables/health/${name}`);
  return [
    '--version',
    ...HELP,
    ...SERVING,
    ...IN_EACH_FORMAT.flatMap((call) => FORMATS.map((format) => `${call} --format ${format}`)),
    ...[...IN_JSON, ...onFixtures, ...onFaults].map((call) => `${call} --format jsonl`),
    ...AS_TYPED,
    ...FAILURES,
  ];
}

// Health's findings depend on the day.
const STOPPED_CLOCK = `data:text/javascript,Date.now=()=>${Date.UTC(2027, 0, 1)}`;

const LAUNCHER = /^http:\/\/127\.0\.0\.1:\d+\/\?code=[\w-]+/;

async function parquetAsLines(file: Buffer): Promise<string> {
  const rows = await parquetReadObjects({ file: new Uint8Array(file).buffer });
  const exact = (_: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value);
  return rows.map((row) => `${JSON.stringify(row, exact)}\n`).join('');
}

export async function outcomeOf(command: string, call: string, servers: Servers, scratch: string): Promise<Outcome> {
  const args = [...call.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) =>
    servers.withPlaces(quoted ?? word).replace('{scratch}', scratch),
  );
  const options = { env: commandEnv({}), maxBuffer: 2 ** 28, encoding: 'buffer' } as const;
  const [status, stdout, stderr] = await new Promise<[number, Buffer, Buffer]>((done) => {
    const child = execFile(
      process.execPath,
      ['--import', STOPPED_CLOCK, command, ...args],
      options,
      (error, ...printed) => done([error && !child.killed ? Number(error.code ?? -1) : 0, ...printed]),
    );
    // The launcher goes on serving once it has printed its link.
    if (args.includes('--no-open')) child.stdout.once('data', () => child.kill());
  });
  const isParquet = stdout.subarray(0, 4).toString() === 'PAR1';
  return {
    status,
    stdout: servers
      .withNames(isParquet ? await parquetAsLines(stdout) : stdout.toString())
      .replace(LAUNCHER, '{launcher}'),
    stderr: servers.withNames(stderr.toString().replaceAll(scratch, '{scratch}')),
  };
}
