/** All that the worker and the command use of the sandbox, as one piece to load. */
import { Work } from '../base/work.ts';
import { execute } from './execute.ts';
import { emptyWarehouse } from './fork.ts';
import { piecesOf } from './parse/tokens.ts';

export { unpackSource } from './address.ts';
export { statementFor } from './files.ts';
export { piecesOf } from './parse/tokens.ts';
export { queryOf, runScript } from './run.ts';
export { atLine, sandboxOf, TICK_MS } from './sandbox.ts';
export { zipOf } from './zip.ts';

let isWarm = false;

/** Starts DuckDB and the Parquet writer while the user is still typing. If that fails, a statement will say why. */
export function warmUp(): void {
  if (isWarm) return;
  isWarm = true;
  const given = {
    earlier: undefined,
    seed: '0',
    randomSeed: '0',
    nowMs: 0,
    file: async (name: string) => ({ name, content: new Blob() }),
  };
  const [piece] = piecesOf('CREATE TABLE warm AS SELECT 1 AS id');
  execute(piece!, { ...given, warehouse: emptyWarehouse('sandbox://warm'), work: new Work() }).catch(() => undefined);
}
