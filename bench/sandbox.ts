import { printTable, type Sample } from './contest.ts';
import type { Scale } from './scale.ts';
import { inTab, type Tab } from './tab.ts';

const TARGET_SECONDS = 0.3;

const teas = (from: number) =>
  `VALUES (${from}, 'Sencha', 500), (${from + 1}, 'Hojicha', 400), (${from + 2}, 'Matcha', 900)`;

/** Each statement on a lesson-sized table, with the headline that it must end in. */
const statementsOn = (table: string): [name: string, sql: string, headline: string][] => [
  [
    'CREATE TABLE',
    `CREATE TABLE ${table} (id INT, name STRING, price INT) USING iceberg TBLPROPERTIES ('format-version' = '3')`,
    `Created ${table}`,
  ],
  ['INSERT', `INSERT INTO ${table} ${teas(1)}`, '3 rows inserted'],
  ['UPDATE, copy-on-write', `UPDATE ${table} SET price = 550 WHERE id = 1`, '1 row updated'],
  [
    'ALTER TABLE',
    `ALTER TABLE ${table} SET TBLPROPERTIES ('write.merge.mode' = 'merge-on-read')`,
    'Properties changed',
  ],
  [
    'MERGE, merge-on-read',
    `MERGE INTO ${table} t USING (SELECT * FROM ${teas(3)} AS s(id, name, price)) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *`,
    '1 row updated, 2 inserted',
  ],
  [
    'Compaction',
    `CALL system.rewrite_data_files(table => '${table}', options => map('rewrite-all', 'true'))`,
    '2 data files rewritten as 1',
  ],
  ['SELECT', `SELECT * FROM ${table}`, '5 rows'],
];

/** From the press of Run until the sentence and the whole tree are drawn. */
async function run(tab: Tab, sql: string, headline: string): Promise<Sample> {
  const { page } = tab;
  await page.getByRole('textbox').fill(sql);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const { seconds, longestTaskMs, cpuSeconds } = await tab.idle();
  const shown = await page.locator('main h1').textContent();
  if (shown !== headline) throw new Error(`${sql} gives “${shown}”, not “${headline}”`);
  return { seconds, longestTaskMs, cpuSeconds };
}

export async function sandbox({ runs }: Scale): Promise<void> {
  const samples = new Map<string, Sample[]>();
  const add = (name: string, sample: Sample) => samples.set(name, [...(samples.get(name) ?? []), sample]);
  // A fresh tab each time, so that every statement is the first of its kind.
  for (let round = 0; round < runs; round++) {
    await inTab({ folder: 'public/samples', hosted: '' }, async (tab) => {
      await tab.go('sandbox', { table: '' });
      // Loaded means that DuckDB answers, and that nothing is still being saved for offline use.
      await run(tab, 'SELECT 1', '1 row');
      add('Loading, up to a first query', { seconds: await tab.page.evaluate(() => performance.now() / 1000) });
      await tab.page.locator('[data-offline=ready]').waitFor();
      await tab.finish(0);
      for (const [name, sql, headline] of statementsOn('demo.teas')) add(name, await run(tab, sql, headline));
    });
  }
  const slowest = Math.max(...[...samples.values()].slice(1).flatMap((own) => own.map(({ seconds }) => seconds)));
  const note = `The target for a statement is ${TARGET_SECONDS} s. The slowest single one took ${slowest.toPrecision(3)} s.`;
  printTable('Statements in the sandbox', note, samples);
}
