import { useEffect } from 'react';
import { ask } from '../../../worker/client.ts';
import { quietFor } from '../../asking/activity.ts';

const SCRIPT = `CREATE TABLE demo.rehearsal (id INT, name STRING) USING iceberg;
INSERT INTO demo.rehearsal VALUES (1, 'a'), (2, 'b');
UPDATE demo.rehearsal SET name = 'c' WHERE id = 1;
MERGE INTO demo.rehearsal t USING (SELECT 2 AS id, 'd' AS name) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
SELECT * FROM demo.rehearsal;`;

const QUIET_MS = 200;

let hasBegun = false;

/**
 * DuckDB, the Parquet writer and its reader each start on first use. A script of its own, which no link holds, starts
 * them while the user is still reading or typing.
 */
export function useRehearsal(isLoaded: boolean): void {
  useEffect(() => {
    if (!isLoaded || hasBegun) return;
    hasBegun = true;
    // Whatever stops it will stop the user's own statement too, and is reported there.
    quietFor(QUIET_MS)
      .then(() => ask('sandboxRun', { script: SCRIPT }))
      .catch(() => undefined);
  }, [isLoaded]);
}
