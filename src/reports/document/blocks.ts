import type { Shift } from '../../explorer/diff/what-happened.ts';
import type { Phrase } from '../../messages/phrase.ts';

type Tone = 'good' | 'warning' | 'critical' | 'info';
export type TableCell = Phrase | { shift: Shift } | { share: number };

/** A report to hand over, before it is written as HTML or Markdown. It holds text alone, never markup. */
export type Block =
  | { title: string }
  | { heading: string; tone?: Tone }
  | { paragraph: Phrase }
  | { note: string }
  | { list: Phrase[] }
  | { header: string[]; rows: TableCell[][]; isFigure?: (column: number) => boolean }
  | { code: string };

export const DOCUMENT_FORMATS = ['html', 'markdown'] as const;
export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];

/** How many rows a report shows. */
export const SAMPLE_ROWS = { usual: 20, most: 1000 };

/** Blocks under a heading, which is left out with them if there are none. */
export const section = (heading: string, ...blocks: (Block | false | undefined)[]): Block[] => {
  const own = blocks.filter((block) => block !== false && block !== undefined);
  return own.length > 0 ? [{ heading }, ...own] : [];
};
