import { expect, test } from 'vitest';
import { questions } from '../explorer/questions.ts';
import { en } from '../messages/en/index.ts';
import { command, diskWith, outcomeOf } from '../testing/commands.ts';
import { HOSTILE, hostileTable } from '../testing/hostile-table.ts';
import { writeDocument } from './document/index.ts';

const NAME = `t'"\`;MARK--`;
const connections = diskWith(hostileTable(`/${NAME}/`));

async function answer(question) {
  const { result, problem } = await outcomeOf(connections, `/${NAME}`, question);
  expect(problem).toBeUndefined();
  return result;
}
const ask = (name: string, more = {}) =>
  answer((request, context) => questions[name]({ ...request, ...more }, context));

const sqlIn = (value: unknown, engine: string, isWithin = false): string[] =>
  typeof value === 'object' && value
    ? Object.entries(value).flatMap(([key, item]) => sqlIn(item, engine, isWithin || key === engine))
    : isWithin && typeof value === 'string'
      ? [value]
      : [];

// Strings and quoted names, as each engine's grammar has them.
test.each([
  ['spark', /'(?:\\[^]|[^'\\])*'|`(?:``|[^`])*`/g],
  ['trino', /'(?:''|[^'])*'|"(?:""|[^"])*"/g],
])("in SQL for %s, a table's text stays inside quotes", async (engine, quoted) => {
  const where = `"${HOSTILE.replaceAll('"', '""')}" = 'MARK\r\u2028x'`;
  const results = [
    await ask('equivalentSql', { command: 'rows', where }),
    await ask('equivalentSql', { command: 'diff', where }),
    await ask('metaElsewhere', { name: 'files' }),
    await ask('rollbackCommands', { at: 'main~1' }),
    await ask('diffMethods'),
    await ask('health', { checks: ['metadata', 'files', 'storage'], nowMs: Date.UTC(2030, 0) }),
  ];
  const statements = sqlIn(results, engine).filter((sql) => sql.includes('MARK'));
  // Trino is offered no statement that writes to a version 3 table.
  expect(statements.length).toBeGreaterThan(engine === 'spark' ? 3 : 1);
  for (const sql of statements) {
    expect(sql.replace(quoted, '')).not.toMatch(/MARK|['"`;]|--/);
    // Laying a statement out must not add spaces to a name or a value.
    expect(sql).not.toMatch(/[\r\n\u2028] +(x'|next line)/);
  }
});

test.each(['rows', 'diff', 'plan', 'health'])('the table that %s prints holds no control character', async (name) => {
  const output = await answer(command(name, { explain: true }, 'table'));
  expect(output).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(output).toContain({ plan: '.parquet', health: 'MARK' }[name] ?? '\\u001b]0;MARK\\u0007');
});

const DOCUMENTS = [
  ['diff', { from: 'seq:2', where: `"${HOSTILE.replaceAll('"', '""')}" != '\`\`\`'` }],
  ['review', { branch: HOSTILE }],
  ['health', { checks: ['metadata', 'files', 'storage'], nowMs: Date.UTC(2030, 0) }],
] as const;

const documentOf = async (report, more, format) =>
  Buffer.from(
    await answer((request, context) =>
      writeDocument({ report, request: { ...request, ...more }, format }, en, context),
    ),
  ).toString();

test.each(DOCUMENTS)('the HTML of a %s has no element or attribute but our own', async (report, more) => {
  const html = await documentOf(report, more, 'html');
  expect(html).toContain('MARK');
  const tags = html.match(/<[^>]*>/g)!;
  expect(tags.filter((tag) => /MARK|script|img|href|src=|\son/.test(tag))).toEqual([]);
  expect(html).not.toMatch(/[^\P{Cc}\n]|\u202e|url\(|@import/u);
});

test.each(DOCUMENTS)(
  'the Markdown of a %s holds no markup, link, mention or formula of the table',
  async (report, more) => {
    const whole = await documentOf(report, more, 'markdown');
    expect(whole).toContain(report === 'health' ? 'MARK' : '\\<img');
    // As CommonMark reads them: a block or a span of code ends only at a run of backticks as long as its first.
    const markdown = whole
      .replace(/^(`{3,})\n[^]*?\n\1`*$/gm, '')
      .replace(/\\[^]|(`+)(?!`).*?[^`]\1(?!`)/g, (part) => (part.startsWith('`') ? '' : part));
    expect(markdown.replace(/\\[!-/:-@[-`{-~]/g, '')).not.toMatch(/[<[`$]|:\/\/|www\.|@\w|[^\P{Cc}\n]/u);
  },
);

test('CSV is exact, and for spreadsheets begins no formula', async () => {
  const field = `"${HOSTILE.replaceAll('"', '""')}"`;
  const [exact, forExcel] = [await answer(command('rows', {}, 'csv')), await answer(command('rows', {}, 'excel-csv'))];
  expect(exact).toContain(`,${field}\n`);
  expect(forExcel).toContain(`,"'${field.slice(1)}\r\n`);
  expect(forExcel).not.toContain(field);
});
