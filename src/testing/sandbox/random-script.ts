/** Seeded random scripts on `demo.t`. Each row has its own `id`, so that it can be followed. */
import type { Script } from './compare.ts';

const PARTITIONS = [
  'region',
  'months(ts)',
  'days(ts)',
  'bucket(3, id)',
  'truncate(20, id)',
  'truncate(1, name)',
  'years(day)',
];
const REGIONS = ["'east'", "'west'", "'北'", 'NULL'];

/** For Spark and PyIceberg alike. */
export const FILTERS = [
  'id >= 25',
  'id = 12',
  "region = 'east'",
  'region IS NULL',
  "name >= 'b name that is past the bound 3'",
  "name < 'b'",
  "ts < '2025-02-01T00:00:00+00:00'",
  "day >= '1970-01-02'",
  'price < 0.50',
  'score > 2.5',
];

export function randomScript(seed: number, length: number): Script {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 8) / 2 ** 24) * limit);
  };
  const pick = <T>(...choices: T[]): T => choices[below(choices.length)]!;
  const mode = () => pick('copy-on-write', 'merge-on-read');
  const modes = () =>
    ['delete', 'update', 'merge'].map((command) => `'write.${command}.mode' = '${mode()}'`).join(', ');

  let [nextId, extras, branch, version] = [0, 0, '', 2 + (seed % 2)];
  let quantity = 'qty';
  const partitions = new Set(Array.from({ length: below(3) }, () => pick(...PARTITIONS)));
  if (partitions.has('months(ts)')) partitions.delete('days(ts)');
  const columns = () => `id, region, name, ts, day, price, score, ${quantity}`;
  const rows = (
    from: number,
    to: number,
  ) => `SELECT id, element_at(array(${REGIONS.join(', ')}), CAST(id * ${1 + below(3)} % 4 + 1 AS INT)) AS region,
    concat(chr(97 + id % 3), ' name that is past the bound ', id) AS name, TIMESTAMP '2025-01-28 20:00:00' + id * INTERVAL 3 HOURS AS ts,
    date_add(DATE '1969-12-20', CAST(id AS INT)) AS day, CAST((id - ${below(20)}) / 7 AS DECIMAL(9, 2)) AS price,
    CASE WHEN id % 11 = 0 THEN NULL ELSE id / ${1 + below(9)} END AS score, CAST(id % 5 AS INT) AS ${quantity} FROM range(${from}, ${to})`;
  const fresh = () => rows(nextId, (nextId += 3 + below(12)));
  const simple = (): string =>
    pick(
      `id = ${below(nextId)}`,
      `id < ${below(nextId / 2)}`,
      `id >= ${nextId - below(15)}`,
      `id % ${2 + below(4)} = 1`,
      `id IN (${below(nextId)}, ${below(nextId)}, ${below(nextId)})`,
      `region = ${pick(...REGIONS.slice(0, 3))}`,
      'region IS NULL',
      `ts < TIMESTAMP '2025-0${pick('1-30', '2-01')} 00:00:00'`,
      `day > '1970-01-${10 + below(20)}'`,
      `price BETWEEN ${below(3)} AND ${below(3) + 1}.5`,
      `score > ${2 + below(20)}`,
      `name LIKE '${pick('a', 'b', 'c')}%'`,
      `id IN (SELECT id * 3 FROM range(${below(9)}))`,
    );
  const where = () =>
    pick(
      simple(),
      simple(),
      `${simple()} AND ${simple()}`,
      `${simple()} OR ${simple()}`,
      `${simple()} AND NOT (${simple()})`,
    );
  const table = () => (branch && below(2) ? `demo.t.branch_${branch}` : 'demo.t');
  const change = () =>
    pick(
      'price = t.price * 1.1',
      `region = ${pick(...REGIONS)}`,
      `${quantity} = t.${quantity} + 1, score = t.score / 3`,
      'ts = t.ts + INTERVAL 2 DAYS',
    );
  const call = (procedure: string, ...more: string[]) =>
    `CALL system.${procedure}(${["table => 'demo.t'", ...more].join(', ')})`;
  const alter = (words: string) => `ALTER TABLE demo.t ${words}`;
  const insert = () => `INSERT INTO ${table()} (${columns()}) ${fresh()}`;
  const remove = () => `DELETE FROM ${table()} WHERE ${where()}`;
  const update = () => `UPDATE ${table()} t SET ${change()} WHERE ${where()}`;
  const merge = () => {
    const source = rows(Math.max(0, nextId - below(20)), (nextId += below(5)));
    const add = `WHEN NOT MATCHED THEN INSERT (${columns()}) VALUES (${columns().replace(/\w+/g, 's.$&')})`;
    const clauses = pick(
      `WHEN MATCHED THEN UPDATE SET price = s.price, name = s.name ${add}`,
      `WHEN MATCHED AND s.id % 2 = 0 THEN DELETE WHEN MATCHED AND t.price < s.price THEN UPDATE SET ${change()} ${add}`,
      'WHEN MATCHED THEN DELETE',
      add,
      `WHEN MATCHED THEN UPDATE SET score = s.score WHEN NOT MATCHED BY SOURCE AND t.id % 7 = 0 THEN ${pick('DELETE', 'UPDATE SET price = 0')}`,
    );
    return `MERGE INTO ${table()} t USING (${source}) s ON t.id = s.id ${clauses}`;
  };
  const evolve = () =>
    pick(
      () => alter(`ADD COLUMN extra${++extras} ${pick('STRING', 'ARRAY<INT>', 'STRUCT<a: INT, b: DATE>')}`),
      () => alter(`DROP COLUMN extra${extras}`),
      () => alter(`RENAME COLUMN ${quantity} TO ${(quantity += 'x')}`),
      () => alter(`ALTER COLUMN ${pick(`${quantity} TYPE BIGINT`, 'price TYPE DECIMAL(20, 2)', 'id TYPE BIGINT')}`),
      () => alter(`WRITE ORDERED BY ${pick('price DESC', 'region, ts')}`),
      () => alter(`SET TBLPROPERTIES (${modes()})`),
      () => alter(`SET TBLPROPERTIES ('format-version' = '${(version = 3)}')`),
      ...Array.from({ length: 2 }, () => () => {
        const field = pick(...PARTITIONS);
        return alter(`${partitions.delete(field) ? 'DROP' : partitions.add(field) && 'ADD'} PARTITION FIELD ${field}`);
      }),
    )();
  const maintain = () =>
    pick(
      call(
        'rewrite_data_files',
        pick(
          "options => map('min-input-files', '2')",
          "options => map('rewrite-all', 'true')",
          "strategy => 'binpack'",
        ),
      ),
      call(
        'rewrite_data_files',
        "strategy => 'sort'",
        "sort_order => 'name DESC'",
        "options => map('rewrite-all', 'true')",
        "where => 'id > 10'",
      ),
      call('rewrite_position_delete_files', "options => map('rewrite-all', 'true')"),
      call('rewrite_manifests'),
      call('expire_snapshots', "older_than => TIMESTAMP '2999-01-01 00:00:00'", `retain_last => ${2 + below(4)}`),
    );
  const refs = () =>
    branch
      ? pick(
          call('fast_forward', "branch => 'main'", `to => '${branch}'`),
          call(
            pick('cherrypick_snapshot', 'rollback_to_snapshot'),
            `snapshot_id => @${2 + below(statements.length / 2)}`,
          ),
        )
      : alter(`CREATE BRANCH ${(branch = 'work')}`);
  const overwrite = () => `INSERT OVERWRITE ${table()} (${columns()}) ${fresh()}`;

  const statements = [
    `CREATE TABLE demo.t (id INT NOT NULL, region STRING, name STRING, ts TIMESTAMP, day DATE, price DECIMAL(9, 2), score DOUBLE, qty INT) USING iceberg
      ${partitions.size > 0 ? `PARTITIONED BY (${[...partitions].join(', ')})` : ''} TBLPROPERTIES ('format-version' = '${version}', ${modes()})`,
    insert(),
    insert(),
  ];
  const kinds = [
    insert,
    insert,
    insert,
    remove,
    remove,
    remove,
    update,
    update,
    update,
    merge,
    merge,
    merge,
    evolve,
    evolve,
    evolve,
    maintain,
    maintain,
    maintain,
    refs,
    refs,
  ];
  while (statements.length < length) statements.push((below(40) === 0 ? overwrite : pick(...kinds))());
  return { table: 'demo.t', statements: [...statements, `INSERT INTO demo.t (${columns()}) ${fresh()}`] };
}
