/**
 * ORC stores a timestamp as the seconds that have passed since 2015 began in the writer's zone, and its nanoseconds.
 * The time that the writer meant is what a clock in that zone showed then. Iceberg's writers, and instants, use UTC.
 */
import { isZone, parseOffset, zoneOffset } from '../../base/calendar.ts';
import { damaged } from '../../base/damage.ts';
import { fixedVector, type Vector } from '../vector.ts';
import type { Writer } from './footer.ts';

const DAY = 86_400;
const START_OF_2015 = Date.UTC(2015, 0) / 1000;
const START_OF_1900 = Date.UTC(1900, 0) / 1000;
/** The low three bits of the nanoseconds say how many zeros were cut from them. */
const ZEROS = [1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];

/** Seconds east of UTC, at a count of seconds since 1970. */
type Offsets = (seconds: number) => number;

/** How a writer counted. */
export interface Clock {
  offsetAt: Offsets;
  /**
   * Writers divide a time towards zero to get its seconds, which before 1970 gives the second after. This is the unit
   * that they divide, in nanoseconds: a smaller fraction has no such effect.
   */
  unit: number;
}

/** Of instants, from any writer. */
export const UTC: Clock = { offsetAt: () => 0, unit: 1e6 };

export const clockOf = (zone: string, writer: Writer): Clock => ({
  offsetAt: offsetsIn(zone, writer === 'java'),
  unit: writer === 'trino' ? 1 : 1e6,
});

function offsetsIn(zone: string, isJava: boolean): Offsets {
  const fixed = parseOffset(zone.replace(/^Etc\/(?=UTC$)/, ''));
  if (fixed !== undefined) return () => fixed;
  if (!isZone(zone)) damaged('mismatch', `its timestamps are in the unknown time zone ${zone}`);
  const exact: Offsets = (seconds) => zoneOffset(zone, BigInt(seconds) * 1_000_000_000n);
  // Java's TimeZone knows nothing before 1900, and takes the zone's present standard time for it.
  const standard = Math.min(...[0, 6].map((month) => exact(Date.UTC(2025, month) / 1000)));
  // Intl is slow, so it is asked about each midnight, and about a time only on a day when the clocks change.
  const midnights = new Map<number, number>();
  const atMidnight = (day: number) => midnights.get(day) ?? midnights.set(day, exact(day * DAY)).get(day)!;
  return (seconds) => {
    if (isJava && seconds < START_OF_1900) return standard;
    const day = Math.floor(seconds / DAY);
    return atMidnight(day) === atMidnight(day + 1) ? atMidnight(day) : exact(seconds);
  };
}

const numberAt = (halves: Int32Array, i: number) => halves[2 * i + 1]! * 2 ** 32 + (halves[2 * i]! >>> 0);

/** Two doubles for each: whole seconds since 1970 on the writer's clock, and nanoseconds to add. */
export function timestampsOf(seconds: Int32Array, fractions: Int32Array, { offsetAt, unit }: Clock): Vector {
  const length = seconds.length / 2;
  const times = new Float64Array(2 * length);
  const epoch = START_OF_2015 - offsetAt(START_OF_2015);
  for (let i = 0; i < length; i++) {
    const nanos = Math.floor(numberAt(fractions, i) / 8) * ZEROS[fractions[2 * i]! & 7]!;
    let whole = numberAt(seconds, i) + epoch;
    if (Math.abs(nanos) >= 1e9 || Math.abs(whole) > 2 ** 52) damaged('corrupt', 'a timestamp is out of range');
    if (whole < 0 && nanos >= unit) whole--;
    times[2 * i] = whole + offsetAt(whole);
    times[2 * i + 1] = nanos;
  }
  return { ...fixedVector(times), length, width: 16 };
}
