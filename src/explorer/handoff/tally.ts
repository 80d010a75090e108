import type { Problem } from '../../base/problem.ts';
import { VERSIONS } from '../../iceberg/diff/versions.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { CHANGE_NAMES } from '../diff/changes.ts';

const CHANGES: unknown[] = [CHANGE_NAMES.inserted, CHANGE_NAMES.updated, CHANGE_NAMES.deleted];

/** Parts the result of `sparkDiff` into its changes, and the rows that only count. */
export class DiffTally {
  changed = 0;
  aside = 0;
  readonly #keyCounts = new Map<Value | undefined, number>();

  /** The changes among `rows`. */
  take(rows: Value[][]): Value[][] {
    return rows.filter(([change, count]) => {
      const isChange = CHANGES.includes(change);
      if (isChange) this.changed++;
      else if (change === CHANGE_NAMES.aside) this.aside++;
      else this.#keyCounts.set(change, Number(count));
      return isChange;
    });
  }

  /** Of repeats and nulls in `key`, counted over all of both tables. */
  warnings(key: string[]): Problem[] {
    const counted = (what: string) =>
      VERSIONS.flatMap((side) => {
        const rows = this.#keyCounts.get(`${what} ${side}`);
        return rows ? { key, side, rows } : [];
      });
    return [
      ...counted('repeated').map(
        (found): Problem => ({ code: 'diff-duplicates', ...found, examples: [], isOfTable: true }),
      ),
      ...counted('null').map((found): Problem => ({ code: 'diff-null-keys', ...found })),
    ];
  }
}
