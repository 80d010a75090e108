/** Proleptic Gregorian dates and time zones on exact integers; `Date` would lose years and microseconds. */

export interface CivilDate {
  year: number;
  month: number;
  day: number;
}

export const NANOS_PER_SECOND = 1_000_000_000n;
export const NANOS_PER_DAY = 86_400n * NANOS_PER_SECOND;

const DAYS_PER_ERA = 146_097;
export const DAY_MS = 86_400_000;

export function floorDiv(a: bigint, b: bigint): bigint {
  const quotient = a / b;
  return a % b < 0n ? quotient - 1n : quotient;
}

// The calendar repeats every 400 years, so any date can be moved to where `Date` is right.
export function civilFromDays(days: number): CivilDate {
  const eras = Math.floor(days / DAYS_PER_ERA);
  const date = new Date((days - eras * DAYS_PER_ERA) * DAY_MS);
  return { year: date.getUTCFullYear() + eras * 400, month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** Months and days outside their range carry over, so month 13 is next January. */
export function daysFromCivil({ year, month, day }: CivilDate): number {
  const eras = Math.floor((year - 2000) / 400);
  return Date.UTC(year - eras * 400, month - 1, day) / DAY_MS + eras * DAYS_PER_ERA;
}

const pad = (value: number | bigint, width: number): string => String(value).padStart(width, '0');

export function formatYear(year: number): string {
  return year < 0 ? `-${pad(-year, 4)}` : year > 9999 ? `+${year}` : pad(year, 4);
}

// A column's dates repeat, so the text of each is kept in a slot that its number picks.
const dateTexts = new Array<{ days: number; text: string } | undefined>(4096);

export function formatDate(days: number): string {
  const known = dateTexts[days & 4095];
  if (known?.days === days) return known.text;
  const { year, month, day } = civilFromDays(days);
  const text = [formatYear(year), pad(month, 2), pad(day, 2)].join('-');
  dateTexts[days & 4095] = { days, text };
  return text;
}

/** `digits` of fraction, or with 'short' as many groups of three as it needs. */
export function formatTime(nanos: bigint, digits: 6 | 9 | 'short'): string {
  const seconds = Number(nanos / NANOS_PER_SECOND);
  const clock = `${pad(Math.floor(seconds / 3600), 2)}:${pad(Math.floor(seconds / 60) % 60, 2)}:${pad(seconds % 60, 2)}`;
  const all = pad(nanos % NANOS_PER_SECOND, 9);
  const fraction = digits === 'short' ? all.replace(/(000)+$/, '') : all.slice(0, digits);
  return fraction ? `${clock}.${fraction}` : clock;
}

export function formatDateTime(nanos: bigint, digits: 6 | 9 | 'short', separator: 'T' | ' '): string {
  const days = floorDiv(nanos, NANOS_PER_DAY);
  return formatDate(Number(days)) + separator + formatTime(nanos - days * NANOS_PER_DAY, digits);
}

export function formatOffset(seconds: number): string {
  const clock = formatTime(BigInt(Math.abs(seconds)) * NANOS_PER_SECOND, 'short');
  return (seconds < 0 ? '-' : '+') + clock.replace(/:00$/, '');
}

/** Seconds east of UTC for `Z`, `UTC`, `+09`, `+0900`, `+09:00` and `GMT+9`. */
export function parseOffset(text: string): number | undefined {
  if (/^(z|utc|gmt)$/i.test(text)) return 0;
  const match = /^(?:utc|gmt)?([+-])(\d{1,2})(?::?([0-5]\d)(?::([0-5]\d))?)?$/i.exec(text);
  if (!match || Number(match[2]) > 18) return undefined;
  const seconds = Number(match[2]) * 3600 + Number(match[3] ?? 0) * 60 + Number(match[4] ?? 0);
  return match[1] === '-' ? -seconds : seconds;
}

const zoneFormats = new Map<string, Intl.DateTimeFormat>();

function zoneFormat(timeZone: string): Intl.DateTimeFormat {
  const format =
    zoneFormats.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  zoneFormats.set(timeZone, format);
  return format;
}

/** A zone is an IANA name or a fixed offset. */
export function isZone(zone: string): boolean {
  try {
    zoneOffset(zone, 0n);
    return true;
  } catch {
    return false;
  }
}

/** Seconds east of UTC in `zone` at an instant. */
export function zoneOffset(zone: string, epochNanos: bigint): number {
  const fixed = parseOffset(zone);
  if (fixed !== undefined) return fixed;
  const ms = Math.max(-8e15, Math.min(8e15, Number(floorDiv(epochNanos, 1_000_000n))));
  const text = zoneFormat(zone).format(ms);
  return parseOffset(text.slice(text.indexOf('GMT')).replace('−', '-')) ?? 0;
}

export function toWallClock(epochNanos: bigint, zone: string): bigint {
  return epochNanos + BigInt(zoneOffset(zone, epochNanos)) * NANOS_PER_SECOND;
}

/** As in java.time, a repeated wall-clock time is the earlier instant and a skipped one moves forward. */
export function fromWallClock(wallNanos: bigint, zone: string): bigint {
  const withOffsetAt = (probe: bigint) => wallNanos - BigInt(zoneOffset(zone, probe)) * NANOS_PER_SECOND;
  const before = withOffsetAt(wallNanos - NANOS_PER_DAY);
  if (toWallClock(before, zone) === wallNanos) return before;
  const after = withOffsetAt(wallNanos + NANOS_PER_DAY);
  return toWallClock(after, zone) === wallNanos ? after : before;
}

/** Days since 1970 for `2025-12-25` or `2025/12/25`; undefined where no such day exists. */
export function parseDate(text: string): number | undefined {
  const match = /^([+-]\d{4,7}|\d{4})([-/])(\d{1,2})\2(\d{1,2})$/.exec(text);
  if (!match) return undefined;
  const date = { year: Number(match[1]), month: Number(match[3]), day: Number(match[4]) };
  const days = daysFromCivil(date);
  const actual = civilFromDays(days);
  return actual.month === date.month && actual.day === date.day ? days : undefined;
}

/** Nanoseconds since midnight. */
export function parseTime(text: string): bigint | undefined {
  const match = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?$/.exec(text);
  if (!match) return undefined;
  const seconds = Number(match[1]) * 3600 + Number(match[2]) * 60 + Number(match[3] ?? 0);
  return BigInt(seconds) * NANOS_PER_SECOND + BigInt((match[4] ?? '').padEnd(9, '0'));
}

/** A date with an optional time, as wall-clock nanoseconds, and the zone if the text names one. */
function parseDateTime(text: string): { wallNanos: bigint; zone: string | undefined } | undefined {
  const match = /^([+-]?[\d/-]+)(?:(?:[Tt]| +)(\d[\d:.]*))? *(\S+)?$/.exec(text);
  const days = parseDate(match?.[1] ?? '');
  const time = parseTime(match?.[2] ?? '0:00');
  const zone = match?.[3];
  if (days === undefined || time === undefined || (zone !== undefined && !isZone(zone))) return undefined;
  return { wallNanos: BigInt(days) * NANOS_PER_DAY + time, zone };
}

/** Epoch nanoseconds; `zone` applies where the text names none. */
export function parseInstant(text: string, zone: string): bigint | undefined {
  const parsed = parseDateTime(text);
  return parsed && fromWallClock(parsed.wallNanos, parsed.zone ?? zone);
}
