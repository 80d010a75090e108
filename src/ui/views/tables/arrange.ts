import { matcher } from '../../../base/typed.ts';
import type { Glance } from '../../../explorer/warehouse/glance.ts';
import type { Row } from './use-glances.ts';

const WEIGHTS = { critical: 10_000, warning: 100, info: 1 };

/** What each column sorts by. */
const FIGURES = {
  rows: ({ rows }) => rows,
  bytes: ({ bytes }) => bytes,
  files: ({ dataFiles }) => dataFiles,
  commit: ({ lastCommitMs }) => lastCommitMs,
  format: ({ formatVersion }) => formatVersion,
  findings: ({ problem, doubt, findings }) =>
    problem || doubt ? WEIGHTS.critical : findings?.reduce((sum, { severity }) => sum + WEIGHTS[severity], 0),
} satisfies Record<string, (glance: Glance) => number | undefined>;

/** The rows that hold every word, in the table's name or one column's. `column` is set where the name alone does not. */
export function searched(rows: Row[], search: string): (Row & { column?: string })[] {
  if (search.trim() === '') return rows;
  const matches = matcher(search);
  return rows.flatMap((row) => {
    const name = row.name.join('.');
    if (matches(name)) return row;
    const columns = row.glance?.columns ?? [];
    const column = matches(`${name} ${columns.join(' ')}`) && columns.find((one) => matches(`${name} ${one}`));
    return column ? { ...row, column } : [];
  });
}

/** `order` is a column's key, after a minus for the greatest first. What is not known comes last either way. */
export function sorted<Own extends Row>(rows: Own[], order = ''): Own[] {
  const [key, sign] = [order.replace(/^-/, ''), order.startsWith('-') ? -1 : 1];
  if (!Object.hasOwn(FIGURES, key)) return order === '-name' ? rows.toReversed() : rows;
  const figure = ({ glance }: Row) => {
    const value = glance && FIGURES[key as keyof typeof FIGURES](glance);
    return value === undefined ? Number.MAX_VALUE : sign * value;
  };
  return rows.toSorted((a, b) => figure(a) - figure(b));
}
