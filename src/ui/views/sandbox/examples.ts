/** Ready scripts. `setup` has been run when one opens, and `draft` waits in the editor with its comments. */
import type { SandboxMessages } from '../../../messages/sandbox.ts';

type Words = SandboxMessages['examples'];
export type ExampleName = keyof Words;

interface Example {
  setup: string;
  draft: (words: Words) => string;
  /** The tables to lay side by side. */
  beside?: string[];
}

/** Pairs each statement with its note, by key, so that no translation can lack one. */
function noted<Name extends ExampleName>(name: Name, statements: Record<keyof Words[Name]['notes'], string>) {
  return (words: Words) => {
    const notes: Record<string, string> = words[name].notes;
    return Object.entries<string>(statements)
      .map(([key, statement]) => `-- ${notes[key]}\n${statement};\n`)
      .join('\n');
  };
}

export const script = (...statements: string[]): string => statements.map((statement) => `${statement};\n`).join('');

export function createTeas(name: string, ...properties: string[]): string {
  const set = properties.length > 0 ? `\nTBLPROPERTIES (${properties.join(',\n  ')})` : '';
  return `CREATE TABLE ${name}\n  (id INT, name STRING, price INT)\nUSING iceberg${set}`;
}

export const insertTeas = (name: string): string =>
  `INSERT INTO ${name} VALUES\n  (1, 'Sencha', 500),\n  (2, 'Hojicha', 400),\n  (3, 'Matcha', 900)`;

export const V3 = "'format-version' = '3'";
const MERGE_ON_READ = "'write.update.mode' = 'merge-on-read'";
const TEAS = script(createTeas('demo.teas'), insertTeas('demo.teas'));
const addTea = (values: string, table = 'demo.teas') => `INSERT INTO ${table} VALUES\n  (${values})`;
const call = (procedure: string, ...more: string[]) =>
  `CALL system.${procedure}(\n  ${["table => 'demo.teas'", ...more].join(',\n  ')})`;

export const EXAMPLES: Record<ExampleName, Example> = {
  first: {
    setup: '',
    draft: noted('first', {
      create: createTeas('demo.teas'),
      insert: insertTeas('demo.teas'),
      again: addTea("4, 'Assam', 800"),
      update: 'UPDATE demo.teas SET price = 550\nWHERE id = 1',
      select: 'SELECT * FROM demo.teas ORDER BY id',
    }),
  },
  partitions: {
    setup: '',
    draft: noted('partitions', {
      create:
        'CREATE TABLE demo.sales\n  (id BIGINT, sold DATE, amount BIGINT)\nUSING iceberg\nPARTITIONED BY (months(sold))',
      insert:
        "INSERT INTO demo.sales\nSELECT id,\n  date_add(DATE '2025-10-01', CAST(id AS INT)),\n  id * 37 % 1000\nFROM range(92)",
      select: "SELECT count(*) AS n FROM demo.sales\nWHERE sold >= DATE '2025-12-01'",
      remove: "DELETE FROM demo.sales\nWHERE sold < DATE '2025-11-01'",
    }),
  },
  modes: {
    setup: script(
      createTeas('demo.cow'),
      insertTeas('demo.cow'),
      createTeas('demo.mor', MERGE_ON_READ),
      insertTeas('demo.mor'),
    ),
    beside: ['demo.cow', 'demo.mor'],
    draft: noted('modes', {
      cow: 'UPDATE demo.cow SET price = 550\nWHERE id = 1',
      mor: 'UPDATE demo.mor SET price = 550\nWHERE id = 1',
    }),
  },
  lineage: {
    setup: script(createTeas('demo.teas', V3, "'write.merge.mode' = 'merge-on-read'"), insertTeas('demo.teas')),
    draft: noted('lineage', {
      merge: `MERGE INTO demo.teas t
USING (SELECT * FROM VALUES
  (1, 'Sencha', 550), (4, 'Assam', 800)
  AS s(id, name, price)) s
ON t.id = s.id
WHEN MATCHED THEN UPDATE SET price = s.price
WHEN NOT MATCHED THEN INSERT *`,
      select: 'SELECT name, _row_id,\n  _last_updated_sequence_number\nFROM demo.teas ORDER BY id',
    }),
  },
  writers: {
    setup: TEAS,
    draft: noted('writers', {
      insertA: addTea("4, 'Assam', 800"),
      insertB: `CONCURRENTLY\n${addTea("5, 'Oolong', 600")}`,
      updateA: 'UPDATE demo.teas SET price = 550\nWHERE id = 1',
      updateB: 'CONCURRENTLY\nUPDATE demo.teas SET price = 450\nWHERE id = 2',
    }),
  },
  maintenance: {
    setup:
      TEAS +
      script(
        ...["4, 'Assam', 800", "5, 'Oolong', 600", "6, 'Genmaicha', 450", "7, 'Gyokuro', 1500"].map((tea) =>
          addTea(tea),
        ),
      ),
    draft: noted('maintenance', {
      compact: call('rewrite_data_files'),
      expire: call('expire_snapshots', 'older_than => now()'),
      crash: `CRASH ${addTea("8, 'Bancha', 300")}`,
      orphans: call('remove_orphan_files', 'older_than => now()'),
    }),
  },
  branches: {
    setup: TEAS,
    draft: noted('branches', {
      branch: 'ALTER TABLE demo.teas\nCREATE BRANCH audit',
      write: addTea("4, 'Assam', 800", 'demo.teas.branch_audit'),
      select: 'SELECT * FROM demo.teas ORDER BY id',
      publish: call('fast_forward', "branch => 'main'", "to => 'audit'"),
    }),
  },
  evolution: {
    setup: TEAS,
    draft: noted('evolution', {
      add: 'ALTER TABLE demo.teas\nADD COLUMN origin STRING',
      rename: 'ALTER TABLE demo.teas\nRENAME COLUMN price TO yen',
      partition: 'ALTER TABLE demo.teas\nADD PARTITION FIELD origin',
      insert: "INSERT INTO demo.teas VALUES\n  (4, 'Assam', 800, 'India'),\n  (5, 'Oolong', 600, 'Taiwan')",
      select: 'SELECT * FROM demo.teas ORDER BY id',
    }),
  },
};

export const EXAMPLE_NAMES = Object.keys(EXAMPLES) as ExampleName[];
