import type { Shift } from '../../../explorer/diff/what-happened.ts';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './happened.module.css';

/** Old values as outlines and new ones filled, on one scale. Heights go by the square root, so that a few strays show. */
export function ShiftChart({ shift: { before, after, labels, scale } }: { shift: Shift }) {
  const words = useMessages().diff.happened.chart;
  const most = Math.max(...before, ...after);
  const isBinned = scale !== 'values';
  const textOf = (i: number) => words.bar(labels[i] ?? words.others, before[i]!, after[i]!);
  const label = isBinned
    ? words.range(labels[0]!, labels[1]!, scale === 'logarithmic')
    : before.map((_, i) => textOf(i)).join('; ');
  const bar = (side: string, count: number) => (
    <i data-side={side} style={{ height: count > 0 ? `${Math.max(10, 100 * Math.sqrt(count / most))}%` : 0 }} />
  );
  return (
    <span className={styles.shift} role="img" aria-label={label} title={label} data-binned={isBinned}>
      {before.map((count, i) => (
        <span key={i} title={isBinned ? undefined : textOf(i)}>
          {bar('old', count)}
          {bar('new', after[i]!)}
          {!isBinned && <small>{labels[i] ?? words.others}</small>}
        </span>
      ))}
    </span>
  );
}
