import { readFileSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { FILES_PER_DAY, writeLargeTable } from '../fixtures/large-table.ts';
import { bergscope, linesOf } from './support/command.ts';
import { type App, expect, test } from './support/test.ts';

interface Query {
  where: string;
  at: string | null;
  files: { file_path: string; delete_files: string[] }[] | null;
  rows: number[];
}
const { queries, pool } = JSON.parse(gunzipSync(readFileSync('fixtures/answers/purchases.json.gz')).toString()) as {
  queries: Query[];
  pool: string[];
};
const javaPlan = (where: string) => queries.find((query) => query.where === where && query.at === null)!;

const table = 'sample:purchases';
const DECEMBER = "purchased_at >= '2025-12-01' AND purchased_at < '2026-01-01'";
const COSTLY = `${DECEMBER} AND amount > 500`;
const headline = (where: string) => `Reads ${javaPlan(where).files!.length} of ${javaPlan('').files!.length} files`;

const editor = ({ page }: App) => page.getByRole('textbox', { name: 'WHERE' });
const diagnosis = ({ page }: App) => page.getByRole('region', { name: 'Diagnosis' });
const jsonLines = (text: string) => linesOf(text).map((line) => JSON.parse(line) as Record<string, unknown>);

test('typing prunes as Java does, every skipped node says why, and the link keeps it', async ({ app, page }) => {
  await app.open('prune', { table });
  await expect(app.headline).toHaveText(headline(''));
  await editor(app).pressSequentially(COSTLY);
  await expect(app.headline).toHaveText(headline(COSTLY));
  await app.settled();
  await expect(page.locator('main')).toContainText('purchased_at_month = 2025-12');
  await expect(page.getByRole('region', { name: 'Partition values' })).toContainText(
    `${javaPlan(DECEMBER).files!.length} of`,
  );
  await expect(page.locator('[data-band]')).toHaveCount(1);

  const exported = await app.exported('JSON Lines');
  expect(exported).toBe((await bergscope(['plan', table, '--where', COSTLY, '--format', 'jsonl'])).stdout);
  const tasks = jsonLines(exported).map(({ file_path, delete_files }) => ({ file_path, delete_files }));
  expect(tasks.sort((a, b) => (String(a.file_path) < String(b.file_path) ? -1 : 1))).toEqual(javaPlan(COSTLY).files);

  await page.locator('[data-node^="manifest:"][data-tone="skipped"]').first().click();
  await expect(app.inspector).toContainText(
    /Skipped by its partition ranges\. Its purchased_at_month goes up to 2025-10/,
  );
  await page.getByRole('button', { name: 'stats: amount' }).first().click();
  await page.reload();
  await expect(editor(app)).toHaveText(COSTLY);
  await expect(app.inspector).toContainText(
    /Skipped by column statistics\. Its amount goes up to [\d.]+, so no row can be above 500\.00/,
  );
  await expect(app.inspector.getByRole('listitem')).toContainText(['may match', 'may match', 'cannot match']);
});

test('matching rows are counted on request, as Spark counts it', async ({ app, page }) => {
  const where = "customer LIKE '鈴木%' AND product IN ('抹茶', '急須')";
  const { files, rows } = javaPlan(where);
  const useful = new Set(rows.map((row) => (JSON.parse(pool[row]!) as { _file: string })._file));
  await app.open('prune', { table, where });
  const stage = page.getByRole('region', { name: 'Rows that match' });
  await expect(stage).toContainText(/reads [\d.]+ kB/);
  await stage.getByRole('button', { name: 'Count all' }).click();
  await expect(stage).toContainText(
    new RegExp(`match${rows.length} of .*rows${files!.length - useful.size} files in vain`),
  );
  await expect(page.getByText('no match').first()).toBeVisible();
});

test('a mistake is marked in place and mended in a click; columns and partitions complete', async ({ app, page }) => {
  await app.open('prune', { table, where: 'amont > 1000' });
  await expect(page.locator('[data-underline="mistake"]')).toHaveText('amont');
  await page.getByRole('alert').getByRole('button', { name: 'Use amount' }).click();
  await expect(app.headline).toHaveText(headline('amount > 1000'));

  await editor(app).clear();
  await editor(app).pressSequentially('purchased');
  await page
    .getByRole('option', { name: /^purchased_at/ })
    .filter({ hasText: 'timestamptz' })
    .click();
  await editor(app).pressSequentially(" = '2025-1");
  await page.getByRole('option', { name: "'2025-12'" }).click();
  await expect(app.headline).toHaveText(headline(DECEMBER));
  await expect(page.locator('main')).toContainText("Read as purchased_at >= TIMESTAMP '2025-12-01 00:00:00' AND");

  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('button', { name: /An OR that defeats/ }).click();
  await expect(diagnosis(app)).toContainText('An OR defeats the partitions on purchased_at');
  await page.goBack();
  await expect(editor(app)).toHaveText("purchased_at = '2025-12'");
});

test('text that an input method is composing is not yet asked', async ({ app, page }) => {
  await app.open('prune', { table });
  await editor(app).pressSequentially("customer = '");
  const input = await page.context().newCDPSession(page);
  for (const text of ['さ', 'さとう', '佐藤']) {
    await input.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
    await expect(editor(app)).toHaveText(`customer = '${text}`);
  }
  expect(app.fields.where).toBe("customer = '");
  await input.send('Input.insertText', { text: '佐藤' });
  await expect.poll(() => app.fields.where).toBe("customer = '佐藤");
  await page.keyboard.insertText(" 花子'");
  await expect(app.headline).toHaveText(headline("customer = '佐藤 花子'"));
});

test('a function is diagnosed, and its rewrite reads what was promised', async ({ app, page }) => {
  await app.open('prune', {
    table,
    where: 'SELECT * FROM sales.purchases p\nWHERE year(p.purchased_at) = 2025 AND month(p.purchased_at) = 12;',
  });
  await expect(app.headline).toHaveText(headline(''));
  await expect(page.locator('[data-underline="unprunable"]')).toHaveText(/^year.*12$/);
  await expect(diagnosis(app)).toContainText(`→ ${javaPlan(DECEMBER).files!.length} files`);
  await diagnosis(app).getByRole('button', { name: 'Use this' }).click();
  await expect(app.headline).toHaveText(headline(DECEMBER));
});

test('another layout is estimated, with its statements and its warning', async ({ app, page }) => {
  await app.open('prune', { table, where: COSTLY });
  await page.getByRole('button', { name: 'Try another layout' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Transform of purchased_at').selectOption('day');
  // Spark's real rewrite by day, in fixtures/predicates, has these counts.
  await expect(dialog.getByRole('row', { name: COSTLY })).toContainText('11 files');
  await expect(dialog).toContainText('This makes 241 tiny files');
  await expect(dialog).toContainText('ADD PARTITION FIELD day(purchased_at);');
  await dialog.getByRole('button', { name: 'Hive-style' }).click();
  await expect(dialog.getByRole('row', { name: COSTLY })).toContainText(
    /8 files.*1 file.*if it also names the partition column/,
  );
});

test('plan --explain accounts for every file, and a mistake fails without output', async () => {
  const lines = jsonLines(
    (await bergscope(['plan', table, '--where', COSTLY, '--explain', '--format', 'jsonl'])).stdout,
  );
  expect(
    lines
      .filter(({ kept }) => kept)
      .map(({ file_path }) => String(file_path))
      .sort(),
  ).toEqual(javaPlan(COSTLY).files!.map(({ file_path }) => file_path));
  expect(new Set(lines.filter(({ kept }) => !kept).map(({ stage }) => stage))).toEqual(
    new Set(['manifest', 'partition', 'statistics']),
  );
  for (const { kept, reason } of lines) expect(reason).toMatch(kept ? /^Read\. ./ : /^Skipped.*\. ./);

  const wrong = await bergscope(['plan', table, '--where', "purchased_at > '01/02/2026'"]);
  expect(wrong).toMatchObject({ stdout: '', stderr: expect.stringContaining("Write '2026-01-02' or '2026-02-01'") });
  expect(wrong.status).not.toBe(0);
});

test.describe('in a folder of its own', () => {
  let folder: string;
  test.beforeEach(async () => {
    folder = await mkdtemp(join(tmpdir(), 'bergscope-'));
  });
  test.afterEach(() => rm(folder, { recursive: true }));

  test('a missing manifest is an error node, and fails the command', async ({ app, page, host }) => {
    await cp('public/samples/purchases', folder, { recursive: true });
    const explained = jsonLines(
      (await bergscope(['plan', folder, '--where', "purchased_at = '2020'", '--explain', '--format', 'jsonl'])).stdout,
    );
    const name = String(explained.find(({ reason }) => String(reason).includes('ranges'))!.file_path).replace(
      /.*\//,
      '',
    );
    await rm(join(folder, 'metadata', name));
    await app.open('prune', { table: (await host(folder)).url, where: 'amount > 1000' });
    await expect(page.getByRole('alert')).toContainText(new RegExp(`This plan is partial.*${name}`));
    await expect(page.locator('[data-node^="manifest:"][data-tone="error"]')).toHaveCount(1);
    expect(await bergscope(['plan', folder])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(name),
    });
  });

  test('100,000 files follow typing, in a picture of bounded size', async ({ app, page, host }) => {
    test.slow();
    const metadata = writeLargeTable(folder, { files: 100_000, manifests: 50 });
    await app.open('prune', { table: (await host(folder)).url + metadata.slice(folder.length + 1) });
    await expect(app.headline).toHaveText('Reads 100,000 of 100,000 files');
    await editor(app).pressSequentially("ts >= '2021-03-01' AND ts < '2021-03-03'");
    await expect(app.headline).toHaveText(`Reads ${2 * FILES_PER_DAY} of 100,000 files`);
    await editor(app).fill('id BETWEEN 5000 AND 7999');
    await expect(app.headline).toHaveText('Reads 3 of 100,000 files');
    await app.settled();
    expect(await page.locator('[data-node]').count()).toBeLessThan(100);
    await page.getByRole('button', { name: 'All ranges' }).click();
    await expect(page.getByRole('figure')).toContainText(/^0% overlap.*among 100,000 files/);
    await expect(page.locator('[data-bar][data-tone="read"]')).toHaveCount(1);
  });
});
