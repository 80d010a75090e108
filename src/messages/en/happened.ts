import { type Count, foundOf } from '../../base/count.ts';
import type { DiffOutline } from '../../explorer/diff/outline.ts';
import type { Happening } from '../../explorer/diff/what-happened.ts';
import { count, exactDuration, grouped, signed } from '../figures.ts';
import { code, type Phrase, strong } from '../phrase.ts';
import { agreeing, capitalized, counted } from './grammar.ts';

type About = Happening['about'];

/** Of the usual offsets from UTC. */
export const isZoneOffset = (seconds: number): boolean =>
  seconds % 900 === 0 && Math.abs(seconds) >= 3600 && Math.abs(seconds) <= 14 * 3600;

function verb(about: About): Phrase {
  switch (about.kind) {
    case 'scaled':
      return [
        about.divisor ? 'was divided by ' : 'was multiplied by ',
        strong(grouped(about.divisor ?? about.factor)),
        about.isRounded ? ' and rounded' : '',
      ];
    case 'shifted': {
      const [isBack, size] = [about.by.startsWith('-'), about.by.replace('-', '')];
      if (!about.unit) return [isBack ? 'fell by ' : 'rose by ', strong(grouped(size))];
      const seconds = Number(size) * (about.unit === 'day' ? 86_400 : 1);
      return [
        'moved ',
        strong(exactDuration(seconds, 'en-US')),
        isBack ? ' earlier' : ' later',
        isZoneOffset(seconds) ? ', as by a time zone’s offset,' : '',
      ];
    }
    case 'rounded': {
      const { digits, isDown } = about;
      const to =
        digits > 0
          ? counted(digits, 'decimal')
          : digits === 0
            ? 'a whole number'
            : `a multiple of ${count(10 ** -digits)}`;
      return [`was rounded ${isDown ? 'down ' : ''}to ${to}`];
    }
    case 'truncated':
      return [`was cut to ${typeof about.to === 'number' ? counted(about.to, 'character') : `the ${about.to}`}`];
    case 'recased':
      return [about.to ? `was put in ${about.to} case` : 'changed only in case'];
    case 'trimmed':
      return ['was trimmed of spaces'];
    case 'flipped':
      return ['was flipped'];
    case 'nulled':
      return ['became null'];
    case 'filled':
      return about.to ? ['went from null to ', code(about.to.sql)] : ['went from null to a value'];
    case 'replaced':
      return ['went from ', code(about.from.sql), ' to ', code(about.to.sql)];
    case 'set':
      return ['was set to ', code(about.to.sql)];
    case 'swapped':
      return ['was swapped with ', strong(about.other)];
    default:
      return [about.kind === 'unexplained' && !about.isAll ? 'changed in other ways' : 'changed'];
  }
}

const ELIGIBLE: Partial<Record<About['kind'], string>> = {
  scaled: 'that had a value other than 0',
  shifted: 'that had a value',
  nulled: 'that had a value',
  flipped: 'that had a value',
  filled: 'that had none',
  replaced: 'that had the former',
};

/** `all 57 rows where region = 'APAC'`. */
function population({ about, reach, isFiltered }: Happening): Phrase {
  const { segment, scope, within, of, isOfEligible, isOfKept } = reach!;
  const noun =
    scope === 'updated' ? `${isFiltered ? 'filtered and ' : ''}updated row` : isOfKept ? 'remaining row' : 'row';
  const share =
    within < of
      ? `${count(within)} of the ${counted(of, noun)}`
      : of === 1
        ? `the one ${noun}`
        : `all ${counted(of, noun)}`;
  return [
    share,
    scope === 'files' ? ' of the changed files' : segment || isOfEligible ? '' : ' of the table',
    isOfEligible ? ` ${ELIGIBLE[about.kind] ?? 'that this would change'}${segment ? ',' : ''}` : '',
    ...(segment ? [' where ', code(segment)] : []),
  ];
}

function sentence(happening: Happening): Phrase {
  const { about, column = '', reach, sumDelta, isFiltered } = happening;
  const rows = foundOf(happening.rows);
  const others = rows - (reach?.within ?? rows);
  if (about.kind === 'loaded-twice') {
    const { ofOlder } = about;
    const of =
      ofOlder === 0
        ? 'another inserted row'
        : ofOlder === rows
          ? 'a row that was there already'
          : `another row; for ${count(ofOlder)} it was there already`;
    return [
      strong(capitalized(counted(happening.rows, 'row'))),
      ` ${agreeing(rows, 'looks', 'look')} loaded twice: ${agreeing(rows, 'it', 'each')} is an exact copy of ${of}.`,
    ];
  }
  if (about.kind === 'inserted-null') return [strong(column), ` is null in all ${counted(rows, 'inserted row')}.`];
  if (about.kind === 'inserted' || about.kind === 'deleted') {
    const head = [strong(counted(rows, 'row')), ` ${agreeing(rows, 'was', 'were')} ${about.kind}`];
    if (happening.shared && rows >= 3) return [...head, '. All of them have ', { code: happening.shared }, '.'];
    if (!reach) return [...head, rows < 3 ? '.' : '. No simple segment was found for them.'];
    return [
      ...head,
      `. ${about.kind === 'inserted' ? 'That is' : 'That was'} `,
      ...population(happening),
      others > 0 ? `, and ${counted(others, 'other')}.` : '.',
    ];
  }
  const elsewhere =
    others > 0 ? `, and in ${counted(others, 'other')}` : reach?.segment && !isFiltered ? ', and nowhere else' : '';
  const remark =
    about.kind !== 'unexplained'
      ? ''
      : !about.isSearched
        ? ' Too many columns changed for this one to be searched.'
        : rows < 3
          ? ''
          : ' No pattern was found in these values.';
  const sum: Phrase = sumDelta
    ? [
        ` Over ${isFiltered ? 'the filtered rows' : 'the whole diff'}, its sum changed by `,
        strong(signed(sumDelta.text, sumDelta.isDouble)),
        '.',
      ]
    : [];
  return [
    strong(column),
    ' ',
    ...verb(about),
    ' in ',
    ...(reach ? population(happening) : [counted(rows, 'row')]),
    `${elsewhere}.${remark}`,
    ...sum,
  ];
}

export const happened = {
  title: 'What happened',
  sentence,
  start: (rows: number) => `Say what happened to these ${counted(rows, 'row')}`,
  show: 'Show these rows',
  narrowed: 'Only the rows of one sentence are listed.',
  columns: {
    title: 'Columns',
    column: 'Column',
    updated: 'Updated',
    sum: 'Sum',
    nulls: 'Nulls',
    values: 'Old and new values',
    unchanged: (n: number) => `${counted(n, 'other column')}, with no updates`,
    ignore: 'ignore',
    ignoreColumn: (name: string) => `Ignore ${name}`,
    count: (name: string) => `Stop ignoring ${name}`,
  },
  chart: {
    old: 'old',
    new: 'new',
    others: 'others',
    bar: (label: string, before: number, after: number) => `${label}: ${count(before)} old, ${count(after)} new`,
    range: (lower: string, upper: string, isLogarithmic: boolean) =>
      `${lower} to ${upper}${isLogarithmic ? ', on a log scale' : ''}`,
  },
  strict: 'Count every difference',
  tolerance: 'Tolerance for numbers',
  aside(rows: Count, { ignored, tolerance }: Pick<DiffOutline, 'ignored' | 'tolerance'>) {
    const ways = [
      ignored.length > 0 && `in ${ignored.join(', ')}`,
      tolerance !== undefined && `by ${tolerance} or less`,
    ];
    return `${capitalized(counted(rows, 'row'))} set aside, for differing only ${ways.filter(Boolean).join(' or ')}.`;
  },
};
