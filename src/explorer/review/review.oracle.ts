import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { contextOf } from '../../testing/fixtures.ts';
import { runOnSpark } from '../../testing/spark.ts';
import { review } from './review.ts';

const folder = mkdtempSync(join(tmpdir(), 'bergscope-review-'));
afterAll(() => rmSync(folder, { recursive: true }));

const BRANCH = 'ALTER TABLE $t CREATE BRANCH w';
const staged = (statement: string) => ['SET spark.wap.id = w', statement, 'RESET spark.wap.id'];
const OVERWRITE = [
  'SET spark.sql.sources.partitionOverwriteMode = dynamic',
  ...staged("INSERT OVERWRITE $t VALUES (1, 'a', 9)"),
  'RESET spark.sql.sources.partitionOverwriteMode',
];
const UPDATE_BOTH = [
  BRANCH,
  'UPDATE $t.branch_w SET n = 7 WHERE id <= 2',
  'DELETE FROM $t WHERE id = 2',
  'UPDATE $t SET n = 8 WHERE id = 3',
];

const CASES = {
  ahead: {
    steps: [BRANCH, "INSERT INTO $t.branch_w VALUES (5, 'a', 1)", 'UPDATE $t.branch_w SET n = 2 WHERE id = 1'],
    counts: {},
  },
  diverged: {
    steps: [BRANCH, "INSERT INTO $t.branch_w VALUES (5, 'a', 1)", "INSERT INTO $t VALUES (6, 'a', 1)"],
    counts: {},
  },
  conflicting: { steps: UPDATE_BOTH, counts: { 'conflicting-rows': 1 } },
  conflicting_v2: { version: 2, steps: UPDATE_BOTH, counts: { 'conflicting-rows': 1 } },
  compacted: {
    steps: [
      BRANCH,
      'UPDATE $t.branch_w SET n = 7',
      "CALL system.rewrite_data_files(table => '$t', options => map('rewrite-all', 'true'))",
    ],
    counts: {},
  },
  duplicating: {
    steps: [BRANCH, "INSERT INTO $t.branch_w VALUES (1, 'b', 1), (7, 'a', 1), (7, 'a', 2), (8, 'a', 1)"],
    counts: { 'duplicate-keys': 2 },
  },
  emptied: { steps: [BRANCH, 'DELETE FROM $t.branch_w WHERE id > 1'], counts: { 'rows-lost': 3 } },
  rekeyed: { steps: [BRANCH, 'UPDATE $t.branch_w SET id = id + 1'], counts: {} },
  staged: { steps: staged('UPDATE $t SET n = 5 WHERE id = 1'), counts: {} },
  staged_append: {
    steps: [...staged("INSERT INTO $t VALUES (5, 'a', 1)"), "INSERT INTO $t VALUES (6, 'a', 1)"],
    counts: {},
  },
  staged_twin: {
    steps: [...staged("INSERT INTO $t VALUES (5, 'a', 1)"), "INSERT INTO $t VALUES (5, 'b', 1)"],
    counts: { 'conflicting-rows': 1, 'duplicate-keys': 1 },
  },
  staged_update: {
    steps: [...staged('UPDATE $t SET n = 5 WHERE id = 1'), "INSERT INTO $t VALUES (6, 'b', 1)"],
    counts: {},
  },
  overwrite_apart: { steps: [...OVERWRITE, "INSERT INTO $t VALUES (6, 'b', 1)"], counts: {} },
  overwrite_added_to: { steps: [...OVERWRITE, "INSERT INTO $t VALUES (6, 'a', 1)"], counts: {} },
  overwrite_emptied: { steps: [...OVERWRITE, "DELETE FROM $t WHERE part = 'a'"], counts: { 'conflicting-rows': 2 } },
  published: {
    steps: [
      ...staged("INSERT INTO $t VALUES (5, 'a', 1)"),
      "INSERT INTO $t VALUES (6, 'a', 1)",
      "CALL system.publish_changes('$t', 'w')",
    ],
    counts: {},
  },
};

test('Spark publishes exactly what the review says that it can, with the keys that it warns of', async () => {
  const names = Object.keys(CASES).map((name) => `r.${name}`);
  const statements = Object.entries(CASES).flatMap(([name, own]) =>
    [
      `CREATE TABLE $t (id INT, part STRING, n INT) USING iceberg PARTITIONED BY (part) TBLPROPERTIES ('format-version' = '${'version' in own ? own.version : 3}', 'write.wap.enabled' = 'true')`,
      "INSERT INTO $t VALUES (1, 'a', 1), (2, 'a', 1), (3, 'b', 1), (4, 'b', 1)",
      ...own.steps,
    ].map((sql) => sql.replaceAll('$t', `r.${name}`)),
  );
  expect((await runOnSpark(folder, { create: names }, statements)).flatMap(({ error }) => error ?? [])).toEqual([]);

  const reviews = [];
  for (const name of Object.keys(CASES))
    reviews.push(
      await review({ address: { table: join(folder, 'r', name) }, zone: 'UTC', branch: 'w', key: ['id'] }, contextOf()),
    );
  const tries = reviews.flatMap(({ statement, isStaged }, i) => [
    statement ??
      `CALL system.${isStaged ? `publish_changes('${names[i]}', 'w')` : `fast_forward('${names[i]}', 'main', 'w')`}`,
    `SELECT id FROM ${names[i]} GROUP BY id HAVING count(*) > 1`,
  ]);
  const answers = await runOnSpark(folder, { load: names }, tries);
  for (const [i, [name, { counts }]] of Object.entries(CASES).entries()) {
    const { findings, publishing, statement, verdict } = reviews[i]!;
    const [{ error }, { rows: repeated }] = [answers[2 * i]!, answers[2 * i + 1]!];
    expect.soft('by' in publishing, `${name}: ${error}`).toBe(error === undefined);
    if (error)
      expect.soft(error, name).toMatch(/not an ancestor|cherry-pick|Missing required files|Duplicate request/i);
    const found = Object.fromEntries(
      findings.flatMap((finding) => ('count' in finding ? [[finding.rule, finding.count]] : [])),
    );
    expect.soft(found, name).toEqual(counts);
    if (!error) expect.soft(repeated.length, name).toBe(found['duplicate-keys'] ?? 0);
    expect.soft(statement !== undefined, `${name}: ${verdict}`).toBe(!error && repeated.length === 0);
  }
});
