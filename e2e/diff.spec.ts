import { readFile } from 'node:fs/promises';
import { parquetReadObjects } from 'hyparquet';
import { writeLargeTable } from '../fixtures/large-table.ts';
import { answersOf, sparkDiff } from './support/answers.ts';
import { bergscope, linesOf } from './support/command.ts';
import { type App, expect, test } from './support/test.ts';

const purchases = answersOf('purchases');
const employees = answersOf('employees');

const parsed = (text: string) => linesOf(text).map((line) => JSON.parse(line));
const gridRows = (app: App, name = 'Changed rows') => app.page.getByRole('grid', { name }).getByRole('row');
const main = (app: App) => app.page.locator('main');

async function openTab(app: App, name: string) {
  await main(app).getByRole('tab', { name }).click();
  await app.settled();
}

async function typePredicate(app: App, text: string) {
  await app.page.locator('[data-predicate]').click();
  await app.page.keyboard.press('ControlOrMeta+a');
  await app.page.keyboard.insertText(text);
  await expect.poll(() => app.fields.where).toBe(text);
  await app.settled();
}

test.describe('the samples', () => {
  for (const [name, answers, from, to] of [
    ['employees', employees, 2, 6],
    ['purchases', purchases, 11, 20],
    ['purchases', purchases, 16, 17],
  ] as const) {
    test(`${name} from ${from} to ${to} equals Spark's reads, in the page and the command`, async ({ app }) => {
      const expected = sparkDiff(answers, from, to);
      await app.open('diff', { table: `sample:${name}`, from: `seq:${from}`, to: `seq:${to}` });
      await expect(app.headline).toHaveText(`${expected.length.toLocaleString('en-US')} rows changed`);
      const exported = await app.exported('JSON Lines');
      expect(parsed(exported)).toEqual(expected);
      const call = ['diff', `sample:${name}`, '--from', `seq:${from}`, '--to', `seq:${to}`, '--format', 'jsonl'];
      expect(await bergscope(call)).toEqual({ status: 0, stdout: exported, stderr: '' });
    });
  }

  test('a compaction has no changes, and its moved rows can be listed', async ({ app, page }) => {
    await app.open('diff', { table: 'sample:employees', to: 'seq:5' });
    await expect(app.headline).toHaveText('0 rows changed');
    await expect(page.getByRole('figure')).toContainText('6 rows moved, unchanged');
    await page.getByRole('button', { name: '6 moved' }).click();
    await expect(gridRows(app).filter({ hasText: 'moved' })).toHaveCount(6);
  });

  test('kind, column and predicate filter the rows, and survive a reload', async ({ app, page }) => {
    await app.open('diff', { table: 'sample:employees', from: 'seq:2' });
    await expect(gridRows(app).filter({ hasText: 'Carlos Cruz' })).toContainText('69000 → 76000');
    await page.getByRole('button', { name: '2 deleted' }).click();
    await expect(gridRows(app)).toHaveText([/Change/, /鈴木 太郎/, /Grace Green/]);
    await page.goBack();
    await page.getByRole('link', { name: 'department · 1 changed' }).click();
    await expect(gridRows(app)).toHaveText([/Change/, /Sales → Marketing/]);
    await page.getByRole('button', { name: 'Show all' }).click();
    await typePredicate(app, "department = 'Sales'");
    await page.reload();
    await expect(app.headline).toHaveText('2 rows changed');
    await expect(gridRows(app)).toHaveText([/Change/, /佐藤 花子/, /Grace Green/]);
  });

  test('a row shows its history, blame and id, from Diff and from Rows', async ({ app, page }) => {
    await app.open('diff', { table: 'sample:employees', to: 'seq:3' });
    await expect(app.headline).toHaveText('1 row changed');
    await gridRows(app).getByText('Carlos Cruz').click();
    const events = app.inspector.getByRole('listitem');
    await expect(events).toHaveText([
      /Moved by compaction · seq 5.*later/,
      /Updated · seq 3.*salary 69000 → 76000/,
      /Inserted · seq 1/,
    ]);
    await app.inspector.getByRole('tab', { name: 'Values' }).click();
    await expect(app.inspector).toContainText(/departmentseq 1.*salaryseq 3/);
    await app.inspector.getByRole('tab', { name: 'How its id is found' }).click();
    await expect(app.inspector).toContainText('Its id, 2, is stored in the data file');

    await app.open('rows', { table: 'sample:employees', at: 'seq:2' });
    await page.getByText('Grace Green').click();
    await expect(events.first()).toContainText(/Deleted · seq 6.*Removed by a delete file/);
    await app.inspector.getByRole('tab', { name: 'How its id is found' }).click();
    await expect(app.inspector).toContainText('5 + 1 = 6');
  });

  test('commits, methods, bisect and copies each explain a row that came and went', async ({ app, page }) => {
    await app.open('diff', { table: 'sample:employees', from: 'seq:1' });
    await expect(main(app)).not.toContainText('Grace Green');

    await openTab(app, 'Commits');
    const commits = gridRows(app, 'Commits');
    await expect(commits).toHaveText([
      /Commit/,
      /append\+2.*spark 4\.1.*local-/,
      /overwrite~1/,
      /delete−1/,
      /replace→6/,
      /overwrite\+1~1−1/,
    ]);
    const changelog = await bergscope(['changelog', 'sample:employees', '--from', 'seq:1', '--format', 'jsonl']);
    expect(await app.exported('JSON Lines')).toBe(changelog.stdout);
    expect(parsed(changelog.stdout)).toMatchObject([2, 3, 4, 5, 6].flatMap((n) => sparkDiff(employees, n - 1, n)));
    await commits.getByText('append').click();
    await expect(gridRows(app).filter({ hasText: 'Grace Green' })).toContainText('inserted');
    expect(parsed(await app.exported('JSON Lines'))).toEqual(sparkDiff(employees, 1, 2));

    await openTab(app, 'Lineage');
    await expect(gridRows(app, 'Lineage query')).toHaveText([
      /Change/,
      /deleted.*鈴木 太郎/,
      /inserted.*Grace/,
      /deleted.*Grace/,
    ]);
    await expect(page.getByRole('button', { name: /Spark’s changelog/ })).toContainText('has delete files');
    await page.getByRole('button', { name: /This diff/ }).click();
    await expect(gridRows(app, 'This diff')).toHaveText([/Change/, /inserted.*Grace/, /deleted.*Grace/]);

    await openTab(app, 'Restore');
    await typePredicate(app, 'id = 7');
    await expect(main(app)).toContainText(/A row first matches at seq 2.*None matches from seq 6/);
    await openTab(app, 'Lineage');
    await page.getByRole('button', { name: 'Copies' }).click();
    await expect(main(app)).toContainText(/1 stored copy at seq 6, 0 live.*Removes it: it lists this position/);
  });

  test('a rollback is previewed, with its commands', async ({ app }) => {
    const kinds = sparkDiff(purchases, 20, 16).map(({ change }) => change);
    const [lost, back, reverted] = ['delete', 'insert', 'update'].map((kind) => kinds.filter((k) => k === kind).length);
    await app.open('diff', { table: 'sample:purchases', from: 'seq:16', tab: 'rollback' });
    expect(back).toBe(0);
    await expect(main(app)).toContainText(`would lose ${lost} rows and restore the old values of ${reverted} rows`);
    await expect(main(app)).toContainText(
      `set_current_snapshot(table => 'sales.purchases', snapshot_id => ${purchases.at(16).snapshot_id})`,
    );
    await expect(main(app)).toContainText(/moves the branch main from seq 20 to seq 16.*not in main’s history\./);
    await app.open('diff', { table: 'sample:purchases', from: 'main', to: 'audit', tab: 'rollback' });
    await main(app).getByRole('group', { name: 'Roll back to' }).getByRole('button').click();
    await expect(main(app)).toContainText(/moves the branch main.*but in that of audit/);
    await app.open('diff', { table: 'sample:purchases', tab: 'rollback' });
    const { snapshot_id } = purchases.at(19);
    await expect(main(app)).toContainText(
      `CALL system.rollback_to_snapshot(table => 'sales.purchases', snapshot_id => ${snapshot_id})`,
    );
    // Trino cannot write to a version 3 table.
    await expect(main(app)).toContainText('TrinoNone is offered: Trino 476 writes only format versions 1 and 2.');
  });

  test('the breakdown sets schema changes apart, and counts by partition', async ({ app, page }) => {
    await app.open('diff', { table: 'sample:purchases', from: 'fy2025', to: 'seq:11', tab: 'breakdown' });
    await expect(main(app)).toContainText('Column area was renamed to region.');
    const february = purchases.rows(purchases.at(11)).filter((row) => row.purchased_at.startsWith('2026-02')).length;
    await expect(
      page
        .getByRole('row', { name: /2026-02/ })
        .getByRole('cell')
        .first(),
    ).toHaveText(String(february));
  });

  test('exports Parquet, Markdown and a spreadsheet', async ({ app, page }) => {
    await app.open('diff', { table: 'sample:employees', from: 'seq:2' });
    const markdown = await app.exported('Report (Markdown)');
    expect(markdown).toContain('## hr.employees: 5 rows changed');
    expect(markdown).toContain('| 佐藤 花子 | ~~Sales~~ → **Marketing** |');
    expect(markdown).toBe(
      (await bergscope(['diff', 'sample:employees', '--from', 'seq:2', '--format', 'markdown'])).stdout,
    );
    expect(await app.exported('CSV for spreadsheets')).toMatch(
      /^\ufeffchange,row_id,before\.id,after\.id,.*\r\nupdate,1,2,2,佐藤 花子/,
    );

    await page.getByRole('button', { name: 'Export' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'Parquet' }).click(),
    ]);
    const rows = await parquetReadObjects({ file: new Uint8Array(await readFile(await download.path())).buffer });
    expect(
      rows.map((row) => ({
        before: null,
        after: null,
        ...JSON.parse(JSON.stringify({ ...row, row_id: Number(row.row_id) })),
      })),
    ).toEqual(sparkDiff(employees, 2, 6));
  });
});

test.describe('other tables', () => {
  const urlOf = (site: { url: string }, name: string) => `${site.url}${name}/metadata/${answersOf(name).metadata}`;

  test('upserts suggest their key; repeated keys and new ids are warned of', async ({ app, page, host }) => {
    const site = await host('fixtures/tables');
    await app.open('diff', { table: urlOf(site, 'lineage-upserts'), to: 'seq:2' });
    await expect(app.headline).toHaveText('2 rows changed');
    await page.getByRole('button', { name: 'Pair by id' }).click();
    await expect(gridRows(app)).toHaveText([/Change/, /updated.*new → second/]);

    await app.open('diff', { table: urlOf(site, 'lineage-upserts'), key: 'id' });
    await page
      .getByRole('status')
      .filter({ hasText: 'id is not unique' })
      .getByRole('button', { name: 'Copies' })
      .click();
    await expect(main(app)).toContainText(
      /3 stored copies at seq 3, 2 live.*its sequence number 3 is not above the file’s 3/,
    );

    await app.open('diff', { table: urlOf(site, 'lineage-renumbered'), to: 'seq:2' });
    await expect(app.headline).toHaveText('0 rows changed');
    await expect(main(app)).toContainText('The commit at seq 2 gave new ids');

    await app.open('diff', { table: urlOf(site, 'lineage-duplicated'), tab: 'audit' });
    await page.getByRole('button', { name: 'Run the audit' }).click();
    await expect(main(app)).toContainText('_row_id is not unique: 4 of 6 rows');
  });

  test('says how rows are paired across an upgrade, and takes a key', async ({ app, page, host }) => {
    await app.open('diff', {
      table: urlOf(await host('fixtures/tables'), 'lineage-upgrade'),
      from: 'before_upgrade',
      to: 'side',
    });
    await expect(app.headline).toHaveText('3 rows changed');
    await page.getByRole('button', { name: 'Whole rows' }).click();
    await expect(page.getByRole('dialog')).toContainText('one side is older than the upgrade to v3');
    await page.getByRole('button', { name: 'Key columns' }).click();
    await page.getByRole('checkbox', { name: 'id', exact: true }).click();
    await expect(app.headline).toHaveText('2 rows changed');
  });

  test('an expired parent is an error, in the page and the command', async ({ app, page, host }) => {
    await app.open('diff', { table: urlOf(await host('fixtures/tables'), 'expired'), to: 'kept' });
    await expect(main(app).getByRole('alert')).toContainText('has expired');
    await page.getByRole('button', { name: 'Compare with the empty table' }).click();
    await expect(app.headline).toHaveText('4 rows changed');
    const failed = await bergscope(['diff', 'fixtures/tables/expired', '--to', 'kept']);
    expect(failed).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('has expired') });
    expect((await bergscope(['diff', 'sample:employees', '--kinds', 'nope'])).status).toBe(2);
  });

  test('a large diff says what it would read, and reads nothing until asked', async ({ app, page, host }, info) => {
    writeLargeTable(info.outputPath('events'), { files: 2100, manifests: 2 });
    const site = await host(info.outputPath('events'));
    const dataRequests = () => site.requests.filter(({ path }) => path.endsWith('.parquet')).length;
    await app.open('diff', { table: `${site.url}metadata/v1.metadata.json` });
    await expect(app.headline).toHaveText(/^Up to [\d.]+ [MG]B to read$/);
    await expect(main(app)).toContainText('2,100 files');
    expect(dataRequests()).toBe(0);

    // The generated table has no data files.
    await page.getByRole('button', { name: 'Compare', exact: true }).click();
    await expect(main(app).getByRole('alert')).toContainText('.parquet');
    await expect(main(app)).toContainText('This result is partial: 0 of 2,100 changed files');
    expect(dataRequests()).toBeGreaterThan(0);
  });

  test('a value that starts like a formula stays text in the spreadsheet', async () => {
    const call = ['diff', 'fixtures/tables/random/v2-mixed', '--from', 'empty', '--to', 'seq:1', '--format'];
    expect((await bergscope([...call, 'csv'])).stdout).toContain(',=1+1,');
    const { stdout } = await bergscope([...call, 'excel-csv']);
    expect(stdout).toContain(`,"'=1+1",`);
    expect(stdout).not.toContain(',=1+1');
  });

  test('fetches no unchanged file; stopped, it is partial, and can go on', async ({ app, page, host }) => {
    const site = await host('public/samples');
    const nameOf = (path: string) => path.split('/').at(-1)!;
    const planned = (sequence: number): string[] =>
      purchases.query('', sequence).files.map((file) => JSON.stringify(file));
    const unchanged = planned(20)
      .filter((file) => planned(19).includes(file))
      .map((file) => nameOf(JSON.parse(file).file_path));
    const held = nameOf(purchases.plan('', 20).find((path: string) => !purchases.plan('', 19).includes(path))!);

    const { promise: released, resolve: release } = withResolvers();
    await page.context().route(`**/${held}`, (route) => released.then(() => route.continue()).catch(() => undefined));
    await page.goto(`${app.url}#/diff?table=${urlOf(site, 'purchases')}`);
    await expect(page.getByText(/\d of 6 files/)).toBeVisible();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expect(app.headline).toContainText('At least');
    await expect(main(app)).toContainText('This result is partial');
    release();
    await page.getByRole('button', { name: 'Continue' }).click();
    await expect(app.headline).toHaveText(`${sparkDiff(purchases, 19, 20).length} rows changed`);
    await app.settled();

    const fetched = site.requests.map(({ path }) => nameOf(path));
    expect(fetched).toContain(held);
    expect(unchanged.length).toBeGreaterThan(40);
    expect(fetched.filter((name) => unchanged.includes(name))).toEqual([]);
  });
});

function withResolvers() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => (resolve = done));
  return { promise, resolve };
}
