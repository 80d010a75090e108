/** Statements that people paste into production. */
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { answersOf } from './support/answers.ts';
import { bergscope } from './support/command.ts';
import { expect, test } from './support/test.ts';

const table = 'sample:purchases';
const purchases = answersOf('purchases');
const urlOf = (site, name) => `${site.url}${name}/metadata/${answersOf(name).metadata}`;

test('the rollback that follows a bisect goes to the commit before the bad one', async ({ app, page }) => {
  await app.open('diff', { table, from: 'seq:1', tab: 'bisect', where: "status = 'refunded' AND amount = 0" });
  await page.locator('main').getByRole('link', { name: 'seq 12' }).first().click();
  await page.getByRole('tab', { name: 'Restore' }).click();
  await expect(page.locator('main')).toContainText(`snapshot_id => ${purchases.at(11).snapshot_id}`);
});

test('days to keep are read as typed, or no statement is offered', async ({ app, page }) => {
  await app.open('health', { table, checks: 'storage' });
  const days = page.getByLabel('Days to keep');
  const statement = page
    .locator('main')
    .getByText(/expire_snapshots\(table/)
    .last();
  const cutOf = async () => Date.parse(/older_than => TIMESTAMP '([^']+)'/.exec(await statement.innerText())?.[1]);
  for (const [typed, meant] of [
    ['３０', 30],
    ['45 ', 45],
    ['60d', 60],
  ]) {
    await days.fill(typed);
    await expect.poll(async () => Math.round((Date.now() - (await cutOf())) / 86_400_000)).toBe(meant);
  }
  const offered = await page
    .locator('main')
    .getByText(/expire_snapshots\(table/)
    .count();
  await days.fill('a year');
  await expect(page.getByRole('alert')).toContainText('Days to keep');
  await expect(page.locator('main').getByText(/expire_snapshots\(table/)).toHaveCount(offered - 1);
});

test('a name that is read off a folder is marked, and can be changed for every statement', async ({
  app,
  page,
  host,
}) => {
  const folder = mkdtempSync(`${tmpdir()}/bergscope-`);
  for (const namespace of ['sales', 'staging'])
    cpSync('fixtures/tables/health/small-files', `${folder}/${namespace}/orders`, { recursive: true });
  for (const namespace of ['sales', 'staging']) {
    const { stdout, stderr } = await bergscope(['health', `${folder}/${namespace}/orders`]);
    expect(stdout).toContain(`table => '${namespace}.orders'`);
    expect(stderr).toContain(`${namespace}.orders is a guess`);
  }
  rmSync(folder, { recursive: true });

  await app.open('diff', { table: urlOf(await host('fixtures/tables'), 'position-deletes'), tab: 'rollback' });
  await expect(page.getByText('a guess')).toBeVisible();
  await page.getByLabel('The table’s name in statements').fill('prod.shop.items');
  await page.keyboard.press('Enter');
  await expect(page.locator('main')).toContainText("CALL prod.system.rollback_to_snapshot(table => 'prod.shop.items'");
  await expect(page.locator('main')).toContainText('ALTER TABLE prod.shop.items EXECUTE');
  await expect(page.getByText('a guess')).toBeHidden();
});

test('another layout keeps today’s sort order, and a mistyped width gives no statement', async ({
  app,
  page,
  host,
}) => {
  await app.open('prune', { table: urlOf(await host('fixtures/tables'), 'sort-orders'), where: 'id = 1' });
  await page.getByRole('button', { name: 'Try another layout' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('group', { name: 'Partition by' }).getByRole('button', { name: 'Add' }).click();
  await page.getByRole('menuitem', { name: 'id', exact: true }).click();
  await dialog.getByLabel('Transform of id').selectOption('bucket');
  const width = dialog.locator('input[inputmode]');
  await width.fill('');
  await expect(dialog).not.toContainText('ADD PARTITION FIELD');
  await width.pressSequentially('4');
  await expect(dialog).toContainText('ADD PARTITION FIELD bucket(4, id)');
  await expect(dialog).toContainText("strategy => 'sort'");
  await expect(dialog).not.toContainText('WRITE ');
});

test('a condition that an engine cannot be made to mean is refused', async () => {
  const result = await bergscope(['rows', table, '--where', "regexp_extract(customer, 'a+') = 'a'", '--sql', 'trino']);
  expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('no SQL for Trino') });
});
