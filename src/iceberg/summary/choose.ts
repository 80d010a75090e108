/**
 * Picks the guesses that chance would not explain. Among random updates some rows always rise by 1 or go from A to B,
 * but as many rise by 2 or go from A to C. So a guess must stand well above its rivals in the rows that it leaves, or
 * else be marked out by a segment.
 */
import type { Type } from '../spec/types.ts';
import { type Value, valueKey, valuesEqual } from '../spec/values.ts';
import { commonest, type Guess, type Pattern } from './pattern.ts';

export interface Tried extends Guess {
  /** The slots of the sample that it explains. */
  slots: Set<number>;
}

export interface Updates {
  type: Type;
  slots: number[];
  was: (slot: number) => Value;
  is: (slot: number) => Value;
  /** Whether a segment tells a guess's slots from the other updates. */
  isMarkedOut(guess: Tried, own: number[], others: number[]): boolean;
}

const MOST_PATTERNS = 6;
/** Where other updates go unexplained: the least rows, the least share of the updates, and the lead over a rival. */
const AMID_NOISE = { rows: 12, share: 0.03, lead: 5 };
const ARITHMETIC = ['scaled', 'shifted', 'rounded'];

export function choosePatterns(guesses: Tried[], updates: Updates): Tried[] {
  const chosen: Tried[] = [];
  let left = updates.slots;
  while (left.length > 0 && chosen.length < MOST_PATTERNS) {
    const open = left;
    const ranked = guesses
      .map((guess) => ({
        guess,
        own: open.filter((slot) => guess.slots.has(slot)),
        others: open.filter((slot) => !guess.slots.has(slot)),
      }))
      .filter(({ guess, own }) => own.length > 0 && 2 * own.length > guess.slots.size && isVaried(guess, own, updates))
      .sort((a, b) => b.own.length - a.own.length);
    const next =
      ranked.find(({ guess, own, others }) => standsOut(guess, own, others, guesses, updates)) ??
      ranked.slice(0, 3).find(({ guess, own, others }) => own.length >= 8 && updates.isMarkedOut(guess, own, others));
    if (!next) break;
    chosen.push(next.guess);
    left = next.others;
  }
  return chosen;
}

const distinct = (slots: number[], { type }: Updates, ...getters: Updates['was'][]): number =>
  new Set(slots.map((slot) => getters.map((get) => valueKey(type, get(slot))).join())).size;

/** From 10 to 20 in every row is neither twice nor 10 more: it is a replacement. */
const isVaried = ({ pattern }: Tried, own: number[], updates: Updates): boolean =>
  !(ARITHMETIC.includes(pattern.kind) || pattern.kind === 'truncated') || distinct(own, updates, updates.was) > 1;

function standsOut({ pattern }: Tried, own: number[], others: number[], guesses: Tried[], updates: Updates): boolean {
  const rivals = guesses.filter((other) => areRivals(pattern, other.pattern));
  const rival = Math.max(
    rivalValues(pattern, others, updates),
    ...rivals.map(({ slots }) => others.filter((slot) => slots.has(slot)).length),
  );
  const isUnmistakable = ['nulled', 'filled', 'recased', 'trimmed'].includes(pattern.kind);
  const isByTens = pattern.kind === 'scaled' && !pattern.isRounded && /^(0\.0*1|10+)$/.test(pattern.factor);
  if (others.length === 0) return own.length >= (isUnmistakable || isByTens ? 1 : 3);
  if (own.length < 3 || own.length < AMID_NOISE.lead * rival) return false;
  // Overwriting a whole column fills its nulls too, so filling is a pattern only if it is most of the changes.
  if (pattern.kind === 'filled' && pattern.to === undefined) return own.length > others.length;
  if (isUnmistakable) return true;
  // New values are often skewed towards one, such as 0, without that one being set on purpose.
  if (pattern.kind === 'set' && own.length < 2 * AMID_NOISE.lead * rival) return false;
  if (own.length < AMID_NOISE.share * updates.slots.length) return false;
  const variety = distinct(own, updates, updates.was);
  if (pattern.kind === 'swapped') return variety >= 8 || own.length > others.length;
  if (pattern.kind === 'scaled' && !pattern.isRounded && variety >= 5) return true;
  // Between a few small numbers, some rounded factor always fits.
  if (pattern.kind === 'scaled' && variety < 10 && own.length < others.length) return false;
  const isRecoding =
    pattern.kind === 'replaced' && distinct(others, updates, updates.was, updates.is) <= Math.min(3, others.length / 3);
  return own.length >= AMID_NOISE.rows || isRecoding;
}

function areRivals(own: Pattern, other: Pattern): boolean {
  if (own.kind === 'nulled' || own.kind === 'filled') return other.kind === 'nulled' || other.kind === 'filled';
  if (own.kind === 'shifted' || own.kind === 'truncated') return other.kind === own.kind;
  // Two exact factors do not arise by chance, but small whole numbers that move at random look doubled.
  if (own.kind === 'scaled' && !own.isRounded)
    return other.kind === 'shifted' && own.factor.replace(/^0\./, '').length < 2;
  return ARITHMETIC.includes(own.kind) && ARITHMETIC.includes(other.kind);
}

/** How often the commonest other outcome occurs: another new value for the same old one, or the way back. */
function rivalValues(pattern: Pattern, others: number[], { type, was, is }: Updates): number {
  if (pattern.kind !== 'replaced' && pattern.kind !== 'set') return 0;
  const competes = (slot: number) =>
    is(slot) !== null &&
    (pattern.kind === 'set' ||
      valuesEqual(type, was(slot), pattern.from) ||
      (valuesEqual(type, was(slot), pattern.to) && valuesEqual(type, is(slot), pattern.from)));
  const leaving = pattern.kind === 'set' ? others.filter((slot) => valuesEqual(type, was(slot), pattern.to)).length : 0;
  const arriving = others.filter((slot) => pattern.kind === 'replaced' && valuesEqual(type, is(slot), pattern.to));
  // Two old values may be merged on purpose. Where many go the same way, none of them is singled out.
  const [, , third] = commonest(arriving, (slot) => valueKey(type, was(slot)), 3);
  return Math.max(
    leaving,
    third?.count ?? 0,
    commonest(others.filter(competes), (slot) => valueKey(type, is(slot)), 1)[0]?.count ?? 0,
  );
}
