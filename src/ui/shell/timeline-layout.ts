import { DAY_MS } from '../../base/calendar.ts';
import type { History } from '../../explorer/table/snapshots.ts';
import { dateTime } from '../../messages/figures.ts';
import type { Messages } from '../../messages/index.ts';

const LANE_TOP = 39;
const LANE_HEIGHT = 21;
const PADDING = 30;
const LABEL_GAP = 72;

/** Snapshots are evenly spaced in commit order, since commits come in bursts; the axis says when they were. */
export function timelineScale(count: number, width: number) {
  const step = Math.max(20, Math.min(120, (width - 2 * PADDING) / Math.max(1, count - 1)));
  return {
    width: Math.max(width, Math.floor(2 * PADDING + step * (count - 1))),
    x: (index: number) => PADDING + index * step,
    indexAt: (x: number) => Math.max(0, Math.min(count - 1, Math.round((x - PADDING) / step))),
    labelEvery: Math.ceil(LABEL_GAP / step),
  };
}

export const laneY = (lane: number): number => LANE_TOP + lane * LANE_HEIGHT;

/** Labels for the snapshots from `first` to `last`: the month, day or time, as fine as their spacing calls for. */
export function axisLabels(
  snapshots: History['snapshots'],
  [first, last]: [number, number],
  every: number,
  zone: string,
  { day, fullDay, clock }: Messages['common'],
): { index: number; text: string }[] {
  const labels: { index: number; text: string }[] = [];
  const year = (ms: number) => dateTime(ms, zone).slice(0, 4);
  for (let index = Math.ceil(first / every) * every; index <= last; index += every) {
    const ms = snapshots[index]!.timestampMs;
    const before = snapshots[index - every]?.timestampMs;
    const sameDay = before !== undefined && Math.abs(ms - before) < DAY_MS && day(ms, zone) === day(before, zone);
    const format = sameDay ? clock : before === undefined || year(before) !== year(ms) ? fullDay : day;
    labels.push({ index, text: format(ms, zone) });
  }
  return labels;
}

/** From a parent to its child, leaving the parent's lane at once so that it crosses no other snapshot there. */
export function edgePath([x1, y1]: [number, number], [x2, y2]: [number, number]): string {
  const bend = Math.min(x2 - x1, 36);
  return y1 === y2
    ? `M${x1},${y1}H${x2}`
    : `M${x1},${y1}C${x1 + bend / 2},${y1} ${x1 + bend / 2},${y2} ${x1 + bend},${y2}H${x2}`;
}
