/** One exercise for each lesson, in the lessons' order. Their words are in `messages/LANGUAGE/sandbox/exercises.ts`. */
import type { SandboxMessages } from '../../../messages/sandbox.ts';
import { createTeas, insertTeas, script, V3 } from './examples.ts';
import type { Marker } from './marker.ts';

type Words = SandboxMessages['exercises'];
export type ExerciseName = keyof Words;

export interface Exercise<Goal extends PropertyKey = string> {
  setup: string;
  goals: Record<Goal, (marker: Marker) => Promise<boolean>>;
  /** One way from `setup` to the goals. It may have to look up a snapshot's id. */
  solution: (marker: Marker) => string | Promise<string>;
}

const is = (sql: string, rows: string) => async (marker: Marker) => (await marker.rows(sql)) === rows;
const holds = (sql: string) => (marker: Marker) => marker.holds(sql);

/** Whether a table has exactly the rows of a query. */
const sameRows = (table: string, query: string) =>
  holds(`WITH got AS (FROM ${table}), wanted AS (${query})
    SELECT NOT EXISTS (FROM got EXCEPT ALL FROM wanted) AND NOT EXISTS (FROM wanted EXCEPT ALL FROM got)`);

const nthSnapshot = (table: string, n: number) =>
  `SELECT snapshot_id FROM ${table}.snapshots ORDER BY committed_at LIMIT 1 OFFSET ${n - 1}`;

const SALES = "SELECT id, DATE '2025-07-01' + id::INT, id * 37 % 1000 FROM range(184) AS r(id)";
const sales = (from: number, to: number) => `INSERT INTO demo.sales
SELECT id,
  date_add(DATE '2025-07-01', CAST(id AS INT)),
  id * 37 % 1000
FROM range(${from}, ${to})`;
const CREATE_SALES = 'CREATE TABLE demo.sales\n  (id BIGINT, sold DATE, amount BIGINT)\nUSING iceberg';
const REWRITE_ALL = "options => map('rewrite-all', 'true')";

const AMOUNT = '100 + id * 37 % 900';
const orders = (night: number, amount = AMOUNT) =>
  `INSERT INTO demo.orders\nSELECT id, ${amount}\nFROM range(${night * 20}, ${night * 20 + 20})`;

export const EXERCISES: { [Name in ExerciseName]: Exercise<keyof Words[Name]['goals']> } = {
  commit: {
    setup: script(createTeas('demo.teas'), insertTeas('demo.teas')),
    goals: {
      rows: is('SELECT count(*) FROM demo.teas', '6'),
      snapshots: is('SELECT count(*) FROM demo.teas.snapshots', '3'),
      files: is('SELECT count(*) FROM demo.teas.data_files', '3'),
    },
    solution: () =>
      script(
        "INSERT INTO demo.teas VALUES\n  (4, 'Assam', 800), (5, 'Oolong', 600)",
        "INSERT INTO demo.teas VALUES\n  (6, 'Bancha', 300)",
      ),
  },
  query: {
    setup: script(CREATE_SALES, sales(0, 184)),
    goals: {
      rows: sameRows('demo.monthly', SALES),
      async reads(marker) {
        const plan = await marker.reads('demo.monthly', "sold >= '2025-12-01'");
        return plan?.kept === 1 && plan.files === 6;
      },
    },
    solution: () =>
      script('CREATE TABLE demo.monthly USING iceberg\nPARTITIONED BY (months(sold))\nAS SELECT * FROM demo.sales'),
  },
  layout: {
    setup: script(CREATE_SALES, sales(0, 60), sales(60, 120), sales(120, 184)),
    goals: {
      rows: sameRows('demo.sales', SALES),
      async reads(marker) {
        const plan = await marker.reads('demo.sales', 'amount >= 900');
        return plan?.kept === 1 && plan.files >= 3;
      },
    },
    solution: () =>
      script(
        'ALTER TABLE demo.sales\nADD PARTITION FIELD truncate(250, amount)',
        `CALL system.rewrite_data_files(\n  table => 'demo.sales',\n  ${REWRITE_ALL})`,
      ),
  },
  updates: {
    setup: script(createTeas('demo.teas', V3), insertTeas('demo.teas')),
    goals: {
      price: is('SELECT name, price FROM demo.teas ORDER BY id', 'Sencha,550;Hojicha,400;Matcha,900'),
      vector: holds("SELECT count(*) > 0 FROM demo.teas.delete_files WHERE file_format = 'PUFFIN'"),
      kept: holds('SELECT count(*) = 1 FROM demo.teas.entries WHERE file_sequence_number = 1 AND status < 2'),
    },
    solution: () =>
      script(
        "ALTER TABLE demo.teas SET TBLPROPERTIES\n  ('write.update.mode' = 'merge-on-read')",
        "UPDATE demo.teas SET price = 550\nWHERE name = 'Sencha'",
      ),
  },
  lineage: {
    setup: script(createTeas('demo.teas', V3), insertTeas('demo.teas')),
    goals: {
      kept: is("SELECT price, _row_id FROM demo.teas WHERE name = 'Hojicha'", '450,1'),
      renewed: holds("SELECT count(*) = 1 AND min(_row_id) > 2 FROM demo.teas WHERE name = 'Matcha'"),
      rows: is('SELECT * FROM demo.teas ORDER BY id', '1,Sencha,500;2,Hojicha,450;3,Matcha,900'),
    },
    solution: () =>
      script(
        "UPDATE demo.teas SET price = 450\nWHERE name = 'Hojicha'",
        "DELETE FROM demo.teas WHERE name = 'Matcha'",
        "INSERT INTO demo.teas VALUES (3, 'Matcha', 900)",
      ),
  },
  running: {
    setup: script(createTeas('demo.teas'), insertTeas('demo.teas'), 'UPDATE demo.teas SET price = 0'),
    goals: {
      prices: is('SELECT price FROM demo.teas ORDER BY id', '500;400;900'),
      expired: is('SELECT operation, parent_id FROM demo.teas.snapshots', 'append,null'),
    },
    solution: async (marker) =>
      script(
        `CALL system.rollback_to_snapshot(\n  'demo.teas', ${await marker.rows(nthSnapshot('demo.teas', 1))})`,
        "CALL system.expire_snapshots(\n  table => 'demo.teas', older_than => now())",
      ),
  },
  tracing: {
    setup: script(
      'CREATE TABLE demo.orders\n  (id BIGINT, amount BIGINT)\nUSING iceberg',
      orders(0),
      orders(1),
      orders(2, '10000 + id * 3700 % 90000'),
      orders(3),
    ),
    goals: {
      tagged: holds(
        `SELECT snapshot_id = (${nthSnapshot('demo.orders', 3)}) FROM demo.orders.refs WHERE name = 'bad' AND type = 'TAG'`,
      ),
      mended: sameRows('demo.orders', `SELECT id, ${AMOUNT} FROM range(80) AS r(id)`),
    },
    solution: async (marker) =>
      script(
        `ALTER TABLE demo.orders CREATE TAG bad\nAS OF VERSION ${await marker.rows(nthSnapshot('demo.orders', 3))}`,
        'UPDATE demo.orders\nSET amount = CAST(amount / 100 AS BIGINT)\nWHERE id >= 40 AND id < 60',
      ),
  },
};

export const EXERCISE_NAMES = Object.keys(EXERCISES) as ExerciseName[];
