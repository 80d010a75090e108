/** The list of a warehouse's tables, through a catalog and from a bucket, with every request answered late. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { findChromium } from '../e2e/support/chromium.ts';
import { startLauncher } from '../e2e/support/launcher.ts';
import { staticHost } from '../e2e/support/static-host.ts';
import { metadataKeys, restCatalog } from '../src/testing/stand-ins/catalog.ts';
import { BUCKET, objectStore, sampleObjects } from '../src/testing/stand-ins/store.ts';
import { contest, type Sample } from './contest.ts';
import { bergscope, measure, python } from './processes.ts';
import type { Scale } from './scale.ts';
import { inTab, PATIENCE_MS, peakOf } from './tab.ts';

const DELAY_MS = 50;
const TABLES_IN_NAMESPACE = 20;

/** From the page's load until the rows in sight have their figures. */
const firstScreen = (link: string) => (): Promise<Sample> =>
  inTab({ folder: 'public', hosted: '' }, async ({ page }) => {
    await page.goto(link, { waitUntil: 'commit' });
    const filled = await page.waitForFunction(() => {
      const rows = [...document.querySelectorAll('[role=grid] [role=row]')].slice(1, 24);
      return rows.length === 23 && rows.every((row) => row.querySelector('svg')) && performance.now();
    });
    return { seconds: Number(await filled.jsonValue()) / 1000 };
  });

/** In a browser that nothing drives, since Playwright has the tab keep a copy of each of thousands of responses. */
async function undriven(link: string, isDone: () => boolean): Promise<Sample> {
  const profile = mkdtempSync(join(tmpdir(), 'bergscope-profile-'));
  const flags = ['--headless', '--no-sandbox', '--disable-gpu', '--window-size=1440,900', '--remote-debugging-port=0'];
  const browser = spawn(findChromium(), [...flags, `--user-data-dir=${profile}`, link], {
    stdio: 'ignore',
    detached: true,
  });
  const began = performance.now();
  try {
    while (!isDone()) {
      if (performance.now() - began > PATIENCE_MS) throw new Error('The page did not read every table.');
      await setTimeout(100);
    }
    const seconds = (performance.now() - began) / 1000;
    return { seconds, ...peakOf(processesIn(browser.pid!)) };
  } finally {
    process.kill(-browser.pid!, 'SIGKILL');
    await once(browser, 'exit');
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

function processesIn(group: number): number[] {
  const groupOf = (pid: string) => {
    try {
      return Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ')[2]);
    } catch {
      // It has ended since it was listed, or is no process.
      return undefined;
    }
  };
  return process.platform === 'linux'
    ? readdirSync('/proc')
        .filter((pid) => groupOf(pid) === group)
        .map(Number)
    : [];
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
  const site = await staticHost('dist');
  const ofCatalog = `${site.url}#/?catalog=${catalog.base}`;
  try {
    await contest(`The first screen of ${tables} tables, at ${DELAY_MS} ms a request`, runs, {
      Catalog: firstScreen(ofCatalog),
      'Bucket, through the launcher': firstScreen(launcher.link),
    });
    await contest(`All ${tables} tables`, 1, {
      'A PyIceberg loop': () => measure(python('peers/pyiceberg_tables.py', catalog.base), itemOf),
      '`bergscope tables`, catalog': () =>
        measure(bergscope('tables', '--catalog', catalog.base, '--format', 'jsonl'), itemOf),
      '`bergscope tables`, bucket': () =>
        measure(bergscope('tables', bucket, ...settings, '--format', 'jsonl'), itemOf),
      'The page, catalog': () => {
        store.seen.length = 0;
        return undriven(ofCatalog, () => store.seen.filter(({ method }) => method === 'GET').length >= tables);
      },
    });
  } finally {
    for (const server of [site, launcher, store, catalog]) server.close();
  }
}
