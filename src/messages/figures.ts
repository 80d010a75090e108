/** Numbers and times that every language writes alike. */

import { formatDateTime, toWallClock } from '../base/calendar.ts';
import type { Count } from '../base/count.ts';

// Made on first use: starting `Intl` takes 15 ms, and most commands never need it.
let integers: Intl.NumberFormat | undefined;
let threeDigits: Intl.NumberFormat | undefined;

/** `1,048`; of a partial result `≥ 1,048`, or `?` where it found nothing. */
export function count(value: Count | bigint): string {
  if (typeof value === 'object') return value.atLeast > 0 ? `≥ ${count(value.atLeast)}` : '?';
  return (integers ??= new Intl.NumberFormat('en-US')).format(value);
}

/** A decimal numeral of any length, with its thousands parted. */
export const grouped = (numeral: string): string =>
  numeral.replace(/^(-?)(\d+)(?=\.|$)/, (_, sign: string, whole: string) => sign + count(BigInt(whole)));

/** `+1,048.50`, `−3`. A double loses the digits that only rounding put there. */
export function signed(numeral: string, isDouble = false): string {
  const text = grouped(isDouble ? String(Number(Number(numeral).toPrecision(12))) : numeral);
  return text.startsWith('-') ? `−${text.slice(1)}` : text === 'NaN' ? text : `+${text}`;
}

const UNITS = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];

/** In powers of 1,000. */
export function bytes(value: number): string {
  let unit = 0;
  while (unit < UNITS.length - 1 && value / 1000 ** unit >= 999.5) unit++;
  threeDigits ??= new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
  return `${threeDigits.format(value / 1000 ** unit)} ${UNITS[unit]}`;
}

/** `2025-12-25 09:30:00` in `zone`. */
export function dateTime(ms: number, zone: string): string {
  return formatDateTime(toWallClock(BigInt(Math.floor(ms / 1000)) * 1_000_000_000n, zone), 'short', ' ');
}

/** Formats with `Intl` in any zone that we accept; Node 20's own zones do not include fixed offsets. */
export function dateFormat(locale: string, options: Intl.DateTimeFormatOptions): (ms: number, zone: string) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (ms, zone) => {
    format ??= new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
    const wall = new Date(Number(toWallClock(BigInt(Math.round(ms)) * 1_000_000n, zone) / 1_000_000n));
    return Number.isNaN(wall.getTime()) ? String(ms) : format.format(wall);
  };
}

/** The last digits of a snapshot id, which are enough to tell it apart. */
export const shortId = (id: string): string => (id.length > 8 ? `…${id.slice(-4)}` : id);

/** Never rounded to 0% or 100% unless it is. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return '< 1%';
  return share < 1 && share >= 0.995 ? '> 99%' : `${Math.round(100 * share)}%`;
}

/** `5 hours 30 minutes`. */
export function exactDuration(seconds: number, locale: string): string {
  const parts = {
    day: seconds / 86_400,
    hour: (seconds / 3600) % 24,
    minute: (seconds / 60) % 60,
    second: seconds % 60,
  };
  return Object.entries(parts)
    .map(([unit, size]) => ({ unit, size: unit === 'second' ? size : Math.floor(size) }))
    .filter(({ size }) => size > 0)
    .map(({ unit, size }) =>
      new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long', maximumFractionDigits: 6 }).format(
        size,
      ),
    )
    .join(' ');
}

/** A length of time in the largest unit of which it has about two. */
export function duration(ms: number, locale: string): string {
  const units = [
    ['day', 86_400_000],
    ['hour', 3_600_000],
    ['minute', 60_000],
    ['second', 1000],
  ] as const;
  const [unit, size] = units.find(([, length]) => ms >= 1.95 * length) ?? units[3];
  return new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long', maximumFractionDigits: 0 }).format(
    ms / size,
  );
}
