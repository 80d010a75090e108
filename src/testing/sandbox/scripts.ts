/** Scripts for what chance would seldom write. Some statements are meant to fail, and must then fail in Spark too. */
import type { Script } from './compare.ts';

const script = (text: string): Script => ({ table: 'demo.t', statements: text.trim().split(/;\s*\n\s*/) });
const MERGE_ON_READ = ['delete', 'update', 'merge']
  .map((command) => `'write.${command}.mode' = 'merge-on-read'`)
  .join(', ');
const REWRITE_ALL = "options => map('rewrite-all', 'true')";
const FUTURE = "TIMESTAMP '2999-01-01 00:00:00'";

export const SCRIPTS: Record<string, Script> = {
  types: script(`
    CREATE TABLE demo.t (id BIGINT NOT NULL COMMENT 'key', b BOOLEAN, f FLOAT, x DOUBLE, d1 DECIMAL(1), d DECIMAL(30, 4), day DATE, ts TIMESTAMP,
      wall TIMESTAMP_NTZ, \`größe m\` VARCHAR(9), bin BINARY, a ARRAY<STRUCT<k: INT, v: STRING>>, m MAP<STRING, ARRAY<INT>>, s STRUCT<p: INT NOT NULL, q: STRUCT<r: DATE>>)
      USING iceberg PARTITIONED BY (b, truncate(d, 100), hours(ts), \`größe m\`, bucket(2, bin), years(wall)) COMMENT 'all' TBLPROPERTIES ('format-version' = 3);
    INSERT INTO demo.t VALUES (1, true, 0.1, double('NaN'), 9, -12345678901234567890.1234, DATE '1900-01-01', TIMESTAMP '1969-12-31 23:59:59.999999',
      TIMESTAMP_NTZ '9999-12-31 23:59:59', 'a/b=c %+*', X'00FF', array(named_struct('k', 1, 'v', 'x'), NULL), map('k', array(1, NULL)), named_struct('p', 1, 'q', named_struct('r', DATE '2020-01-01'))),
      (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
    INSERT INTO demo.t (id, x, f, \`größe m\`, d) VALUES (3, -0.0D, float('inf'), '', 1.23456), (4, 0.0D, -1F, '日本', 2);
    INSERT INTO demo.t (id) VALUES (NULL);
    INSERT INTO demo.t (b) VALUES (true);
    INSERT INTO demo.t (id, day) VALUES (5, '2024-01-01');
    INSERT INTO demo.t (id, d1) VALUES (5, 10);
    INSERT INTO demo.t (id, b) VALUES (5, 1);
    INSERT INTO demo.t VALUES (5, true);
    INSERT INTO demo.t (id, \`größe m\`, d1, day) VALUES (5.9, 12.50, 2.5, TIMESTAMP '2024-01-01 10:00:00');
    INSERT INTO demo.t BY NAME SELECT false AS B, 6 AS id;
    UPDATE demo.t SET s.q.r = DATE '2021-02-03', a = array() WHERE id = 1;
    UPDATE demo.t SET x = 1, x = 2;
    UPDATE demo.t SET f = id / (id - 4);
    DELETE FROM demo.t WHERE x > 1e300;
    DELETE FROM demo.t WHERE b`),
  schema: script(`
    CREATE TABLE demo.t USING iceberg PARTITIONED BY (bucket(4, id)) TBLPROPERTIES ('write.metadata.metrics.column.f' = 'none')
      AS SELECT CAST(id AS INT) AS id, 0.1F AS f, 1.5 AS d, named_struct('a', id) AS s, array(1) AS l FROM range(6);
    CREATE TABLE demo.t (id INT) USING iceberg;
    CREATE TABLE IF NOT EXISTS demo.t (id INT) USING iceberg;
    ALTER TABLE demo.t ADD COLUMNS (note STRING COMMENT 'free' AFTER id, s.b MAP<STRING, INT> FIRST);
    ALTER TABLE demo.t ADD COLUMN NOTE INT;
    ALTER TABLE demo.t ADD COLUMN must INT NOT NULL;
    ALTER TABLE demo.t ALTER COLUMN id TYPE BIGINT;
    ALTER TABLE demo.t ALTER COLUMN id TYPE INT;
    ALTER TABLE demo.t ALTER COLUMN f TYPE DOUBLE;
    ALTER TABLE demo.t ALTER COLUMN d TYPE DECIMAL(12, 2);
    ALTER TABLE demo.t ALTER COLUMN d TYPE DECIMAL(22, 1);
    ALTER TABLE demo.t ALTER COLUMN l.element TYPE BIGINT;
    ALTER TABLE demo.t ALTER COLUMN d FIRST;
    ALTER TABLE demo.t RENAME COLUMN f TO g;
    ALTER TABLE demo.t RENAME COLUMN s.a TO c;
    ALTER TABLE demo.t DROP COLUMN id;
    UPDATE demo.t SET note = 'x', s.c = 9 WHERE id = 2;
    ALTER TABLE demo.t DROP COLUMNS (note, g);
    ALTER TABLE demo.t ADD COLUMN note STRING;
    ALTER TABLE demo.t REPLACE PARTITION FIELD id_bucket WITH truncate(2, id) AS pair;
    ALTER TABLE demo.t ADD PARTITION FIELD truncate(2, id);
    ALTER TABLE demo.t ADD PARTITION FIELD days(id);
    ALTER TABLE demo.t ADD PARTITION FIELD s.c;
    ALTER TABLE demo.t WRITE ORDERED BY d DESC NULLS FIRST, bucket(2, id);
    INSERT INTO demo.t (id, s) SELECT id + 10, s FROM demo.t VERSION AS OF @1;
    INSERT INTO demo.t (id, s) SELECT id + 10, named_struct('c', s.a, 'b', map('k', id)) FROM demo.t VERSION AS OF @1;
    INSERT INTO demo.t (id, s) SELECT id + 3000000000, s FROM demo.t;
    ALTER TABLE demo.t ADD PARTITION FIELD bucket(4, id);
    ALTER TABLE demo.t WRITE DISTRIBUTED BY PARTITION LOCALLY ORDERED BY id;
    ALTER TABLE demo.t WRITE UNORDERED;
    ALTER TABLE demo.t UNSET TBLPROPERTIES ('write.distribution-mode');
    ALTER TABLE demo.t SET TBLPROPERTIES ('format-version' = '3');
    ALTER TABLE demo.t SET TBLPROPERTIES ('format-version' = '2');
    DELETE FROM demo.t WHERE id = 3;
    DROP TABLE demo.t;
    DROP TABLE demo.t;
    DROP TABLE IF EXISTS demo.t`),
  overwrite: script(`
    CREATE TABLE demo.t (id INT, day DATE, n INT) USING iceberg PARTITIONED BY (day) TBLPROPERTIES (${MERGE_ON_READ});
    DELETE FROM demo.t WHERE id = 1;
    UPDATE demo.t SET n = 1;
    INSERT INTO demo.t SELECT id, date_add(DATE '2025-01-01', CAST(id % 3 AS INT)), 0 FROM range(12);
    INSERT INTO demo.t PARTITION (day = '2025-01-04') VALUES (20, 1);
    INSERT INTO demo.t PARTITION (n = 1) VALUES (21, DATE '2025-01-01');
    DELETE FROM demo.t WHERE id IN (0, 1, 2);
    INSERT OVERWRITE demo.t PARTITION (day = '2025-01-02') SELECT id + 30, n FROM demo.t WHERE id < 6;
    DELETE FROM demo.t WHERE day = '2025-01-01';
    DELETE FROM demo.t WHERE false;
    DELETE FROM demo.t WHERE id = 999;
    DELETE FROM demo.t WHERE id % 100 = 99;
    UPDATE demo.t SET n = 5 WHERE id = 999;
    SET spark.sql.sources.partitionOverwriteMode = dynamic;
    INSERT OVERWRITE demo.t VALUES (40, DATE '2025-01-03', 1), (41, NULL, 1);
    INSERT OVERWRITE demo.t SELECT * FROM demo.t WHERE false;
    SET spark.sql.sources.partitionOverwriteMode = static;
    MERGE INTO demo.t t USING (SELECT 40 AS id FROM range(2)) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = 2;
    MERGE INTO demo.t t USING (SELECT 40 AS id FROM range(2)) s ON t.id = s.id WHEN MATCHED THEN DELETE;
    MERGE INTO demo.t USING (SELECT 9 AS n, id, DATE '2025-01-09' AS day FROM range(41, 43)) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
    INSERT OVERWRITE demo.t VALUES (50, NULL, 1);
    INSERT OVERWRITE demo.t SELECT * FROM demo.t WHERE false;
    INSERT INTO demo.t VALUES (51, NULL, 1);
    DELETE FROM demo.t`),
  deletes: script(`
    CREATE TABLE demo.t (id INT, g INT) USING iceberg PARTITIONED BY (g) TBLPROPERTIES (${MERGE_ON_READ}, 'write.delete.granularity' = 'partition');
    INSERT INTO demo.t SELECT id, id % 2 FROM range(10);
    INSERT INTO demo.t SELECT id, id % 2 FROM range(10, 20);
    DELETE FROM demo.t WHERE id % 10 < 2;
    DELETE FROM demo.t WHERE id = 4;
    CALL system.rewrite_position_delete_files('demo.t');
    CALL system.rewrite_position_delete_files(table => 'demo.t', options => map('min-input-files', '2'));
    ALTER TABLE demo.t SET TBLPROPERTIES ('write.delete.granularity' = 'file');
    DELETE FROM demo.t WHERE id = 5;
    DELETE FROM demo.t WHERE id = 7;
    CALL system.rewrite_data_files(table => 'demo.t', where => 'g = 0', ${REWRITE_ALL});
    CALL system.rewrite_position_delete_files(table => 'demo.t', ${REWRITE_ALL});
    ALTER TABLE demo.t SET TBLPROPERTIES ('format-version' = '3');
    UPDATE demo.t SET g = 0 WHERE id = 9;
    CALL system.rewrite_position_delete_files(table => 'demo.t', ${REWRITE_ALL});
    CALL system.rewrite_position_delete_files(table => 'demo.t', ${REWRITE_ALL});
    CALL system.rewrite_data_files('demo.t');
    CALL system.rewrite_data_files(table => 'demo.t', strategy => 'sort');
    CALL system.rewrite_data_files(table => 'demo.t', options => map('no-such', '1'));
    DELETE FROM demo.t WHERE id = 13;
    CALL system.rewrite_data_files(table => 'demo.t', options => map('rewrite-all', 'true', 'use-starting-sequence-number', 'false', 'remove-dangling-deletes', 'true'));
    CALL system.rewrite_manifests('demo.t');
    CALL system.rewrite_manifests('demo.t')`),
  branches: script(`
    CREATE TABLE demo.t (id INT) USING iceberg TBLPROPERTIES ('format-version' = '3', 'write.wap.enabled' = 'true');
    ALTER TABLE demo.t CREATE TAG early;
    ALTER TABLE demo.t CREATE BRANCH empty;
    INSERT INTO demo.t VALUES (1), (2);
    ALTER TABLE demo.t CREATE TAG one RETAIN 7 DAYS;
    ALTER TABLE demo.t CREATE BRANCH audit WITH SNAPSHOT RETENTION 2 SNAPSHOTS;
    ALTER TABLE demo.t CREATE BRANCH audit;
    ALTER TABLE demo.t CREATE BRANCH IF NOT EXISTS audit;
    INSERT INTO demo.t.branch_nosuch VALUES (3);
    INSERT INTO demo.t.tag_one VALUES (3);
    INSERT INTO demo.t.branch_audit VALUES (3);
    INSERT INTO demo.t VALUES (4);
    CALL system.fast_forward('demo.t', 'main', 'audit');
    CALL system.rollback_to_snapshot('demo.t', @3);
    CALL system.cherrypick_snapshot('demo.t', @3);
    CALL system.cherrypick_snapshot('demo.t', @3);
    UPDATE demo.t.branch_audit SET id = 10 WHERE id = 1;
    CALL system.cherrypick_snapshot('demo.t', @6);
    CALL system.rollback_to_snapshot('demo.t', @2);
    CALL system.fast_forward(table => 'demo.t', branch => 'main', to => 'audit');
    SET spark.wap.id = load-1;
    INSERT INTO demo.t VALUES (5);
    RESET spark.wap.id;
    CALL system.cherrypick_snapshot('demo.t', @7);
    ALTER TABLE demo.t CREATE BRANCH night;
    SET spark.wap.branch = night;
    INSERT INTO demo.t VALUES (6);
    INSERT INTO demo.t SELECT max(id) + 10 FROM demo.t WHERE id < 10;
    DELETE FROM demo.t WHERE id = 5;
    RESET spark.wap.branch;
    ALTER TABLE demo.t CREATE OR REPLACE TAG one AS OF VERSION @3;
    ALTER TABLE demo.t REPLACE BRANCH audit AS OF VERSION @4;
    ALTER TABLE demo.t DROP TAG audit;
    ALTER TABLE demo.t DROP BRANCH main;
    ALTER TABLE demo.t DROP BRANCH empty;
    CALL system.expire_snapshots(table => 'demo.t', snapshot_ids => ARRAY(@3));
    CALL system.expire_snapshots(table => 'demo.t', snapshot_ids => ARRAY(@5));
    CALL system.expire_snapshots('demo.t');
    CALL system.expire_snapshots('demo.t', ${FUTURE}, 1);
    CALL system.remove_orphan_files('demo.t')`),
};
