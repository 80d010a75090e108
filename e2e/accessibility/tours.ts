import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeLargeTable } from '../../fixtures/large-table.ts';
import { restCatalog } from '../../src/testing/stand-ins/catalog.ts';
import { objectStore, sampleObjects } from '../../src/testing/stand-ins/store.ts';
import { packSource } from '../../src/ui/views/sandbox/packing.ts';
import { answersOf } from '../support/answers.ts';
import { choose, connect, failingStep } from '../support/opening.ts';
import { type App, expect } from '../support/test.ts';

export interface Tourist {
  app: App;
  /** Called at each screen. `within` selects the only part that differs from a screen already seen. */
  look: (screen: string, within?: string) => Promise<void>;
  host: (folder: string) => Promise<{ url: string }>;
  scratch: string;
}

const OVERLAYS = '[role=dialog], [role=menu]';
const table = 'sample:purchases';
const where = "purchased_at = '2025-12' AND amount > 500";

async function lookAtTabs({ app, look }: Tourist, region: string, prefix: string) {
  const tabs = app.page.locator(region).getByRole('tab');
  await expect(tabs.first()).toBeVisible();
  await app.settled();
  for (const [i, name] of (await tabs.allTextContents()).entries()) {
    await tabs.nth(i).click();
    await look(`${prefix} ${name}`, `${region} [role=tabpanel]`);
  }
}

/** Opens the dialog, flyout or menu behind a button, and closes it again. */
async function lookBehind({ app: { page }, look }: Tourist, name: string | RegExp, screen: string) {
  const overlays = page.locator(OVERLAYS);
  const open = await overlays.count();
  await page.getByRole('button', { name }).last().click();
  await expect(overlays).toHaveCount(open + 1);
  await look(screen, OVERLAYS);
  await page.keyboard.press('Escape');
  await expect(overlays).toHaveCount(open);
}

async function lookAtEngineSql({ app: { page }, look }: Tourist, screen: string) {
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'SQL for Spark or Trino' }).click();
  await expect(page.getByRole('group', { name: 'Spark SQL' })).toBeVisible();
  await look(screen, OVERLAYS);
  await page.keyboard.press('Escape');
  await expect(page.locator(OVERLAYS)).toHaveCount(0);
}

/** Between them, these pass every view, tab, dialog and inspector panel. */
export const TOURS: Record<string, (tourist: Tourist) => Promise<void>> = {
  async 'the ways in'(tourist) {
    const {
      app,
      app: { page },
      look,
    } = tourist;
    await app.open('');
    await look('start');
    await lookBehind(tourist, 'Commands and shortcuts', 'palette');
    const files = sampleObjects();
    const [store, catalog] = await Promise.all([objectStore(files, ['id']), restCatalog(files)]);
    try {
      catalog.state.grant = () => ({
        config: { 's3.endpoint': store.url, 's3.access-key-id': 'id', 's3.secret-access-key': 'secret' },
      });
      catalog.state.tokens.add('held');
      await page.getByRole('button', { name: 'Connect to a catalog' }).click();
      await connect(page, { 'Catalog URL': catalog.base });
      await expect(failingStep(page)).toBeVisible();
      await look('connect refused');
      await connect(page, { 'Bearer token': 'held' }, 'Token');
      await page.getByRole('link', { name: 'hr.employees' }).waitFor();
      await look('catalog');
      await page.reload();
      await look('catalog asks to sign in');
    } finally {
      store.close();
      catalog.close();
    }
    await app.open('overview', { table: 'sample:nothing' });
    await look('cannot open');
    await app.open('overview', { table: 'folder:gone' });
    await look('folder needed');
    await app.open('');
    await choose(page, 'Choose a folder', 'public/samples');
    await page.getByRole('link', { name: 'teas_cow' }).waitFor();
    await look('warehouse');
  },

  async 'the frame and Overview'(tourist) {
    const { app, look, host } = tourist;
    await app.open('overview', { table });
    await look('overview');
    await app.open('overview', { table, part: 'details' });
    await look('layout and properties');
    await app.open('overview', { table: 'sample:shop/sales/orders', sel: 'column:amount' });
    await look('column');
    await app.open('rows', { table, sort: '-amount', pin: 'customer' });
    await app.page.getByRole('gridcell').nth(2).click();
    await look('marked cell');
    await lookBehind(tourist, /^Columns/, 'choice of columns');
    await app.open('overview', { table });
    await lookBehind(tourist, /purchases$/, 'table menu');
    await lookBehind(tourist, /^at main/, 'snapshot picker');
    await lookBehind(tourist, 'Present and share', 'present menu');
    await app.open('tree', { table, present: '1' });
    await look('presenting');
    await lookBehind(tourist, 'QR code of this link', 'qr code');
    const { url } = await host('fixtures/tables');
    await app.open('overview', {
      table: `${url}view/metadata/${readdirSync('fixtures/tables/view/metadata').sort().at(-1)}`,
    });
    await look('iceberg view');
    await app.open('');
    await look('start with recent tables');
  },

  async 'Tree and the inspector'(tourist) {
    const {
      app,
      app: { page },
    } = tourist;
    await app.open('tree', { table });
    await tourist.look('tree');
    for (const kind of ['pointer', 'metadata', 'snapshot', 'list', 'manifest', 'file']) {
      await page.locator(`[data-node^="${kind}"]`).first().click();
      await lookAtTabs(tourist, 'aside', `tree ${kind}`);
    }
    await app.inspector.getByRole('tab', { name: 'Rows' }).click();
    await lookBehind(tourist, 'Enlarge', 'file rows enlarged');
    await app.open('tree', { table: 'sample:employees' });
    await page.locator('[data-node*=".puffin"]').first().click();
    await tourist.look('tree vector');
    await lookAtTabs(tourist, 'aside', 'tree vector');
  },

  async Prune(tourist) {
    const {
      app,
      app: { page },
      look,
    } = tourist;
    await app.open('prune', { table });
    await look('prune without a predicate');
    await lookBehind(tourist, 'Examples', 'prune examples');
    await app.open('prune', { table, where });
    await page.locator('[data-node^="file:"]').first().click();
    await look('prune');
    await lookBehind(tourist, 'Export', 'export menu');
    await lookAtEngineSql(tourist, 'sql dialog');
    await lookBehind(tourist, 'Try another layout', 'layout trial');
    await page.getByRole('button', { name: 'All ranges' }).click();
    await look('prune ranges');
    await app.open('prune', { table, where: "year(purchased_at) = 2025 AND lower(region) = 'tokyo'" });
    await look('prune diagnosis');
    await app.open('prune', { table, where: 'amont > 5' });
    await look('prune mistake');
  },

  async Diff(tourist) {
    const {
      app,
      app: { page },
      look,
    } = tourist;
    await app.open('diff', { table, from: 'seq:15', where: 'amount > 900' });
    await look('diff');
    await lookAtTabs(tourist, 'main', 'diff');
    await page.getByRole('button', { name: 'Audit', exact: true }).click();
    await page.getByRole('button', { name: 'Run the audit' }).click();
    await look('diff audited');
    await lookBehind(tourist, /_row_id/, 'pairing menu');
    await app.open('diff', { table: 'sample:employees', from: 'seq:2' });
    await page.getByText('Carlos Cruz').click();
    await look('diff row');
    await lookAtTabs(tourist, 'aside', 'row');
    const orders = 'sample:shop/sales/orders';
    await app.open('diff', { table: orders, from: 'main', to: 'fix_amounts' });
    await look('diff summary');
    await app.open('diff', { table: orders, against: 'staging.orders' });
    await look('diff of two tables');
    await app.open('diff', { table: orders, review: 'fix_amounts' });
    await look('review');
  },

  async 'the warehouse'(tourist) {
    const { app, look } = tourist;
    await app.open('', { table: 'sample:shop' });
    await look('tables');
    await app.page.getByRole('button', { name: 'Check all' }).click();
    await app.page.getByRole('group', { name: 'Script' }).waitFor();
    await lookAtTabs(tourist, 'main', 'tables');
  },

  async 'Rows, Metadata and Health'(tourist) {
    const {
      app,
      app: { page },
      look,
      host,
    } = tourist;
    await app.open('rows', { table, lineage: '1' });
    await look('rows');
    await app.open('rows', { table, where: 'amount < 0' });
    await look('no rows');
    await app.open('metadata', { table, meta: 'files' });
    await look('metadata');
    await lookBehind(tourist, 'Columns', 'metadata columns');
    await lookAtEngineSql(tourist, 'metadata sql dialog');
    await app.open('metadata', { table, meta: 'sql' });
    await look('sql');
    await app.open('sql', { table: 'sample:shop', sql: 'FROM sales.daily_revenue ORDER BY day' });
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await page.getByRole('grid').waitFor();
    await look('sql result');
    await page.getByRole('button', { name: 'Line' }).click();
    await page.locator('[data-picture] [aria-label=line] path').first().waitFor();
    await look('sql chart');
    await lookBehind(tourist, 'Queries', 'stored queries');
    await app.open('health', { table });
    await look('health');
    const { url } = await host('fixtures/tables');
    await app.open('rows', { table: `${url}nested/metadata/${answersOf('nested').metadata}` });
    await page.getByRole('grid').getByRole('button').first().click();
    await look('nested value');
  },

  async 'the sandbox'(tourist) {
    const {
      app,
      app: { page },
      look,
    } = tourist;
    const press = (name: string | RegExp) => page.getByRole('button', { name }).click();
    await app.open('sandbox');
    await look('empty sandbox');
    await lookBehind(tourist, 'More', 'sandbox menu');
    await app.open('sandbox', { example: 'first' });
    await press(/^Run all/);
    await look('sandbox query');
    await page.getByRole('link', { name: /1 row updated/ }).click();
    await press('Step through the commit');
    await press('Next stage');
    await look('sandbox stepping');
    await page.getByRole('link', { name: 'Diff', exact: true }).click();
    await look('sandbox diff');
    await app.open('sandbox', { example: 'writers' });
    await press(/^Run all/);
    await look('sandbox conflict');
    await app.open('sandbox', { example: 'modes', beside: 'demo.cow,demo.mor' });
    await press(/^Run all/);
    await look('sandbox side by side');
    await app.open('sandbox', { exercise: 'commit', draft: 'INSERT INTO demo.nowhere VALUES (1)' });
    await press(/^Run$/);
    await page.getByText('Hint').click();
    await look('sandbox exercise');
    await app.open('sandbox', { script: packSource({ script: '', fork: { address: { table: 'folder:mine' } } }) });
    await look('sandbox consent');
    await app.open('health', { table, finding: 'small-files' });
    await page.getByRole('button', { name: 'Try it' }).first().click();
    await page.getByRole('region', { name: 'Before and after' }).waitFor();
    await look('sandbox before and after');
  },

  async 'lessons, and empty, damaged and large tables'(tourist) {
    const {
      app,
      app: { page },
      look,
      host,
      scratch,
    } = tourist;
    await app.open('lessons');
    await look('lessons');
    await app.open('lessons', { lesson: 'commit', step: 'second' });
    await page.locator('[data-highlight]').first().waitFor();
    await look('lesson');

    const employees = answersOf('employees');
    const folder = join(scratch, 'employees');
    cpSync('public/samples/employees', folder, { recursive: true });
    for (const name of readdirSync(join(folder, 'metadata')).filter((file) => file.endsWith('-m0.avro')))
      rmSync(join(folder, 'metadata', name));
    writeLargeTable(join(scratch, 'large'), { files: 3000, manifests: 3 });
    const { url } = await host(scratch);
    await app.open('overview', { table: `${url}employees/${employees.firstMetadata()}` });
    await look('empty table');
    await app.open('tree', { table: `${url}employees/metadata/${employees.metadata}` });
    await look('damaged tree');
    await app.open('rows', { table: `${url}large/metadata/v1.metadata.json` });
    await look('unreadable rows');
    await app.goTo('Diff');
    await page.getByRole('button', { name: 'Hand it to Spark' }).waitFor();
    await look('large read');
  },
};
