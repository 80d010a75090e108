/** Where today's build rightly differs from the release. Any other difference is a break. */
import type { Shown } from './links.ts';

interface Correction {
  why: string;
  calls: RegExp;
  /** From the released output to the one that is now expected. */
  correct: (stdout: string) => string;
}

/** The release refused these tables' ORC files. Their rows are now held against Spark's, in `read/oracle.test.ts`. */
export const NOW_READ = /^(rows|diff) fixtures\/tables\/(orc|mixed-formats) /;

const withoutTrino = (stdout: string) =>
  stdout.replaceAll(/^ {2}Trino: .*\n/gm, '').replaceAll(/"trino":\[("(\\.|[^"\\])*",?)*\]/g, '"trino":[]');

const NINE_HOURS = 9 * 3600;
// Before 1888 Tokyo kept its own mean time.
const TOKYO_MEAN_TIME = NINE_HOURS + 18 * 60 + 59;

function inTokyo(_: string, seconds: string, fraction: string): string {
  const [offset, name] = seconds < '1888' ? [TOKYO_MEAN_TIME, '+09:18:59'] : [NINE_HOURS, '+09:00'];
  const wall = new Date(Date.parse(`${seconds}Z`) + 1000 * offset).toISOString();
  return wall.replace(/^\+0/, '+').replace('.000Z', fraction + name);
}

const CORRECTIONS: Correction[] = [
  {
    why: 'Trino 476 cannot write a version 3 table, so its statements could only fail.',
    calls: /^health (sample:(employees|purchases)|fixtures\/tables\/health\/(dangling|piled)-vectors) .*(table|jsonl)$/,
    correct: withoutTrino,
  },
  {
    why: 'Trino 476 does not mend these faults with these statements.',
    calls: /^health fixtures\/tables\/health\/(dangling-equality|dangling-global|large-metadata|small-manifests) /,
    correct: withoutTrino,
  },
  {
    why: 'Trino refuses to keep snapshots for less than seven days, unless the session allows it.',
    calls: /^health fixtures\/tables\/health\/old-snapshots /,
    correct: (stdout) =>
      stdout.replace('"trino":[', `"trino":["SET SESSION iceberg.expire_snapshots_min_retention = '1000ms'",`),
  },
  {
    why: 'A statement named a table in a folder without its namespace, which an engine needs to find it.',
    calls: /^health fixtures\/tables\/health\//,
    correct: (stdout) => stdout.replaceAll(/(?<=table => '|ALTER TABLE )(?=`|\\")/g, 'health.'),
  },
  {
    why: 'Statistics can be missing though they are turned on.',
    calls: /^health fixtures\/tables\/health\/missing-statistics /,
    correct: (stdout) =>
      stdout.replace('turn their statistics on and rewrite the files', 'have the files written again with statistics'),
  },
  {
    why: 'The spreadsheet ignored --tz, and so disagreed with the screen. The instants are the same.',
    calls: /--tz Asia\/Tokyo --format excel-csv$/,
    correct: (stdout) => stdout.replaceAll(/(\d{4}-\d\d-\d\dT[\d:]{8})(\.\d+)\+00:00/g, inTokyo),
  },
  {
    why: 'The query for Trino left out --limit.',
    calls: /--limit 5 --sql trino$/,
    correct: (stdout) => `${stdout}LIMIT 5\n`,
  },
  {
    why: 'The table of updates by column became part of a wider one, with the same counts.',
    calls: /--format markdown$/,
    correct: (stdout) =>
      stdout.replace('### Updates by column', '### Columns').replace('| Column | updated |', '| Column | Updated |'),
  },
];

export const corrected = (call: string, stdout: string): string =>
  CORRECTIONS.reduce((text, { calls, correct }) => (calls.test(call) ? correct(text) : text), stdout);

interface LinkChange {
  why: string;
  links: RegExp;
  /** From what the release showed to what stands for it now, or to null where nothing does. */
  now: Record<string, string | null>;
}

const LINK_CHANGES: LinkChange[] = [
  {
    why: 'Diff’s tabs were grouped. Bisect and Rollback are steps of Restore.',
    links: /^diff/,
    now: { Breakdown: 'Files', Bisect: 'Restore', Rollback: 'Restore' },
  },
  {
    why: 'With no target, Rollback offered the end of the range, which keeps the commits that were to be undone.',
    links: /to=seq:4&tab=rollback$/,
    now: {
      'seq 4': 'seq 2',
      '6344299932961315382': '7012798133041291257',
      '~ updated | 1 | 1 | 2 / + inserted | 6 | 2 | 7 / − deleted | 19 |  | 8':
        '~ updated | 1 | 1 | 2 / ~ updated | 2 | 1 | 3 / + inserted | 3 | 1 | 4 / + inserted | 6 | 2 | 7 / − deleted | 19 |  | 8',
    },
  },
  {
    why: 'The console became a view of its own. The query still waits in its editor.',
    links: /^metadata.*sql=/,
    now: { Metadata: 'SQL', 'SQL console': null },
  },
  {
    why: 'Overview opens on its columns, and the chart with this switch is a tab away.',
    links: /^(overview|nowhere)/,
    now: { Bytes: null, バイト数: null },
  },
  {
    why: 'A catalog opens on the list of its tables, and its namespaces are a tab away.',
    links: /^\?catalog=\{catalog\}$/,
    now: { Catalog: '2 tables', hr: null, sales: null },
  },
];

export function correctedShown(link: string, released: Shown): Shown {
  const changes = LINK_CHANGES.filter(({ links }) => links.test(link));
  const now = new Map(changes.flatMap((change) => Object.entries(change.now)));
  return Object.fromEntries(
    Object.entries(released).map(([part, items]) => [
      part,
      items.flatMap((item) => (now.has(item) ? (now.get(item) ?? []) : item)),
    ]),
  );
}
