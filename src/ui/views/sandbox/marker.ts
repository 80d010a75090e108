import { problemOf } from '../../../base/problem.ts';
import type { SandboxRun } from '../../../sandbox/outcome.ts';
import { ask } from '../../../worker/client.ts';
import { cellText } from '../../widgets/cell-view.tsx';

/** Asks about the tables as a script has left them. An exercise is marked by these answers, never by the script's text. */
export class Marker {
  readonly #run: SandboxRun;

  constructor(run: SandboxRun) {
    this.#run = run;
  }

  /** A query's rows as `a,b;c,d`, or undefined where a table or column that it names is not there. */
  async rows(sql: string): Promise<string | undefined> {
    try {
      const { result } = await ask('sqlPage', { address: this.#run.warehouse, zone: 'UTC', sql, offset: 0, limit: 50 });
      return result.rows.map((row) => row.map(cellText).join()).join(';');
    } catch (error) {
      if (['sql-unavailable', 'worker-lost', 'internal'].includes(problemOf(error).code)) throw error;
      return undefined;
    }
  }

  async holds(sql: string): Promise<boolean> {
    return (await this.rows(sql)) === 'true';
  }

  /** How many of a table's data files a predicate reads, and how many there are. */
  async reads(name: string, where: string): Promise<{ kept: number; files: number } | undefined> {
    const address = this.#run.tables.find((table) => table.name === name)?.address;
    if (!address) return undefined;
    try {
      const { funnel, totalFiles } = (await ask('prune', { address, zone: 'UTC', where })).result;
      return { kept: funnel.kept.files, files: totalFiles };
    } catch (error) {
      if (problemOf(error).code !== 'predicate') throw error;
      return undefined;
    }
  }
}
