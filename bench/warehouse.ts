/** The list of a warehouse's tables, through a catalog and from a bucket, with every request answered late. */
import { startLauncher } from '../e2e/support/launcher.ts';
import { metadataKeys, restCatalog } from '../src/testing/stand-ins/catalog.ts';
import { BUCKET, objectStore, sampleObjects } from '../src/testing/stand-ins/store.ts';
import { contest, type Sample } from './contest.ts';
import { bergscope, measure, python } from './processes.ts';
import type { Scale } from './scale.ts';
import { inTab, type Tab } from './tab.ts';

const DELAY_MS = 50;
const TABLES_IN_NAMESPACE = 20;

type Link = (site: string) => string;

const inPage = (link: Link, measured: (tab: Tab) => Promise<Sample>) => () =>
  inTab({ folder: 'public', hosted: '' }, async (tab) => {
    await tab.page.goto(link(tab.site), { waitUntil: 'commit' });
    return measured(tab);
  });

/** From the page's load until the rows in sight have their figures. */
async function firstScreen({ page }: Tab): Promise<Sample> {
  const filled = await page.waitForFunction(() => {
    const rows = [...document.querySelectorAll('[role=grid] [role=row]')].slice(1, 24);
    return rows.length === 23 && rows.every((row) => row.querySelector('svg')) && performance.now();
  });
  return { seconds: Number(await filled.jsonValue()) / 1000 };
}

async function wholeList(tab: Tab): Promise<Sample> {
  await firstScreen(tab);
  const { traffic: _, ...sample } = await tab.idle();
  return sample;
}

export async function warehouse({ runs, tables }: Scale): Promise<void> {
  // Each table is the sample of twenty commits under another name. Nothing that is read of one serves another.
  const files = sampleObjects();
  const current = metadataKeys(files, 'sales/purchases').at(-1)!;
  const list = /[^/"]+(?="[^/]*$)/.exec(
    (
      Buffer.from(files.get(current)!)
        .toString()
        .match(/"manifest-list" ?: ?"[^"]+"/g) ?? []
    ).at(-1) ?? '',
  )![0];
  const names = Array.from({ length: tables }, (_, i) => [`team${Math.floor(i / TABLES_IN_NAMESPACE)}`, `t${i}`]);
  for (const name of names)
    for (const file of [current, `sales/purchases/metadata/${list}`])
      files.set(file.replace('sales/purchases', `lake/${name.join('/')}`), files.get(file)!);

  const [store, catalog] = [await objectStore(files, ['id'], 1000), await restCatalog(files)];
  const config = { 's3.access-key-id': 'id', 's3.secret-access-key': 'secret', 's3.endpoint': store.url };
  const settings = Object.entries(config).flatMap((pair) => ['--set', pair.join('=')]);
  const bucket = `s3://${BUCKET}/lake`;
  catalog.state.pointers = new Map(names.map((name) => [name.join('\x1f'), current]));
  catalog.state.grant = () => ({ config });
  store.delayMs = catalog.delayMs = DELAY_MS;
  const launcher = await startLauncher([bucket, ...settings]);
  const itemOf = (line: string) => {
    const { name, rows } = JSON.parse(line) as { name: string; rows: number };
    return `${name} ${rows}`;
  };
  const ofCatalog: Link = (site) => `${site}#/?catalog=${catalog.base}`;
  try {
    await contest(`The first screen of ${tables} tables, at ${DELAY_MS} ms a request`, runs, {
      Catalog: inPage(ofCatalog, firstScreen),
      'Bucket, through the launcher': inPage(() => launcher.link, firstScreen),
    });
    await contest(`All ${tables} tables`, 1, {
      'A PyIceberg loop': () => measure(python('peers/pyiceberg_tables.py', catalog.base), itemOf),
      '`bergscope tables`, catalog': () =>
        measure(bergscope('tables', '--catalog', catalog.base, '--format', 'jsonl'), itemOf),
      '`bergscope tables`, bucket': () =>
        measure(bergscope('tables', bucket, ...settings, '--format', 'jsonl'), itemOf),
      'The page, catalog': inPage(ofCatalog, wholeList),
    });
  } finally {
    for (const server of [launcher, store, catalog]) server.close();
  }
}
