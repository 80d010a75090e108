import { scaleLinear, scaleUtc } from 'd3';
import { DAY_MS } from '../../../base/calendar.ts';
import type { Extent } from '../../../explorer/prune/axis.ts';
import type { Axis } from '../../../explorer/prune/chart.ts';
import type { Tone } from '../../widgets/tone.ts';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './chart.module.css';

/** An axis, with the part of it that is in sight. */
export interface Line extends Axis {
  shown: Extent;
}

export function lineOf(axis: Axis | undefined, isZoomed: boolean): Line | undefined {
  const extent = (isZoomed ? axis?.focus : undefined) ?? axis?.domain;
  if (!axis || !extent) return undefined;
  const [from, to] = extent;
  const margin =
    (to - from) * (isZoomed ? 0.15 : 0.02) || (axis.kind === 'time' ? DAY_MS : Math.max(1, Math.abs(from) / 100));
  return { ...axis, shown: [from - margin, to + margin] };
}

// Four digits take no comma, since they may be a year.
const numbers = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 15, useGrouping: 'min2' });
const largeNumbers = new Intl.NumberFormat('en-US', { notation: 'scientific', maximumSignificantDigits: 3 });
const compactNumbers = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 });

const shareOf = ([from, to]: Extent, at: number) => Math.max(0, Math.min(1, (at - from) / (to - from)));

/** Where an extent lies in its box; undefined where it is out of sight. */
export function boxOf(shown: Extent, [from, to]: Extent): { left: string; width: string } | undefined {
  if (to < shown[0] || from > shown[1]) return undefined;
  return { left: `${shareOf(shown, from) * 100}%`, width: `${(shareOf(shown, to) - shareOf(shown, from)) * 100}%` };
}

function useTicks({ kind, shown, labels }: Line, width: number): { left: number; label: string }[] {
  const { common } = useMessages();
  const span = shown[1] - shown[0];
  const timeLabel = (date: Date) => {
    const ms = date.getTime();
    if (ms % DAY_MS !== 0) return common.clock(ms, 'UTC').replace(/:00$/, '');
    if (date.getUTCDate() > 1 || span < 60 * DAY_MS) return common.day(ms, 'UTC');
    return date.getUTCMonth() === 0 ? String(date.getUTCFullYear()) : common.month(ms, 'UTC');
  };
  const numberLabel = (value: number) =>
    (Math.abs(value) >= 1e15 ? largeNumbers : span >= 1e5 ? compactNumbers : numbers).format(value);
  const ticks =
    kind === 'time'
      ? scaleUtc(shown, [0, 1])
          .ticks(Math.min(9, width / 36))
          .map((date) => ({ at: date.getTime(), label: timeLabel(date) }))
      : kind === 'rank'
        ? labels
            .map((label, at) => ({ at, label: label.replace(/^(.{9}).{2,}/su, '$1…') }))
            .filter(({ at }) => at >= shown[0])
        : scaleLinear(shown, [0, 1])
            .ticks(width / 64)
            .filter((at) => kind !== 'integer' || Number.isInteger(at))
            .map((at) => ({ at, label: numberLabel(at) }));
  // Labels that would touch, or run past the end, are left out.
  const placed: { left: number; label: string }[] = [];
  let free = 0;
  for (const { at, label } of ticks) {
    const left = shareOf(shown, at) * width;
    const end = left + 6 + label.replace(/[^ -~]/gu, 'xx').length * 6.4;
    if (left < free || end > width + 12) continue;
    placed.push({ left, label });
    free = end + 2;
  }
  return placed;
}

export function TickLabels({ line, width }: { line: Line; width: number }) {
  return (
    <div className={styles.ticks} aria-hidden="true">
      {useTicks(line, width).map(({ left, label }) => (
        <span key={left} style={{ left }}>
          {label}
        </span>
      ))}
    </div>
  );
}

export function Bands({ shown, bands }: { shown: Extent; bands: Extent[] | undefined }) {
  return bands?.map((band) => {
    const box = boxOf(shown, band);
    return box && <span key={band[0]} className={styles.band} style={box} data-band />;
  });
}

/** The grid lines, and the predicate drawn over them. */
export function Backdrop({ line, width }: { line: Line; width: number }) {
  return (
    <div className={styles.backdrop}>
      <Bands {...line} />
      {useTicks(line, width).map(({ left }) => (
        <span key={left} className={styles.rule} style={{ left }} />
      ))}
    </div>
  );
}

/** A `thin` bar is a manifest's, from its partition ranges. */
export function Bar({ shown, extent, tone, thin }: { shown: Extent; extent: Extent; tone: Tone; thin?: boolean }) {
  const box = boxOf(shown, extent);
  return (
    <span className={styles.track}>
      {box && <span className={styles.bar} style={box} data-tone={tone} data-thin={thin} data-bar />}
    </span>
  );
}
