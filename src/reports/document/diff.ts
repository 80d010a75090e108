import { foundOf } from '../../base/count.ts';
import type { Cell } from '../../explorer/cell.ts';
import { CHANGE_NAMES } from '../../explorer/diff/changes.ts';
import { diffStructure } from '../../explorer/diff/outline.ts';
import { type ChangeRow, diffPage } from '../../explorer/diff/page.ts';
import { otherSide } from '../../explorer/diff/request.ts';
import { diffSummary } from '../../explorer/diff/summary.ts';
import { whatHappened } from '../../explorer/diff/what-happened.ts';
import { type Context, openedTable } from '../../explorer/session.ts';
import { count, signed } from '../../messages/figures.ts';
import { describe, type Messages } from '../../messages/index.ts';
import type { Phrase } from '../../messages/phrase.ts';
import type { DiffReportRequest } from '../diff.ts';
import { type Block, section } from './blocks.ts';
import { shown, sourceOf } from './source.ts';

export interface DocumentContext extends Context {
  messages: Messages;
  /** How many rows to show. With none, no example of a key is given either. */
  sample: number;
}

const MOST = { partitions: 10, columns: 60, characters: 200 };
const KINDS = ['inserted', 'updated', 'deleted', 'touched', 'moved'] as const;

function textOf(cell: Cell | undefined): string {
  const text =
    cell === undefined
      ? '∅'
      : cell === null
        ? 'null'
        : cell === ''
          ? '""'
          : typeof cell === 'string'
            ? cell
            : cell.text;
  return text.length > MOST.characters ? `${Array.from(text).slice(0, MOST.characters).join('')}…` : text;
}

export const cellPhrase = (cell: Cell): Phrase => [cell === null ? { faint: 'null' } : textOf(cell)];

function changedCell({ cells, changes }: ChangeRow, i: number): Phrase {
  const parts = changes[i]?.differences.flatMap(
    ({ path, before, after }, nth): Phrase => [
      nth > 0 ? '; ' : '',
      path.length > 0 ? `${path.join('.')} ` : '',
      { struck: textOf(before) },
      ' → ',
      { strong: textOf(after) },
    ],
  );
  return parts ?? cellPhrase(cells[i]!);
}

/** All that is said of a diff below its headline. */
export async function changeBlocks(request: DiffReportRequest, context: DocumentContext): Promise<Block[]> {
  const { messages, sample } = context;
  const { diff: words, common } = messages;
  const summary = await diffSummary(request, context);
  const { changes } = await diffStructure(request, context);
  const { columns, happenings } = await whatHappened(request, context);
  const page = await diffPage({ ...request, offset: 0, limit: sample }, context);
  const andMore = (more: number) => more > 0 && { paragraph: [common.andMore(more)] };
  const kinds = KINDS.map((kind) => words.kinds[kind]);
  const figures = (counts: typeof summary.counts) => KINDS.map((kind) => [count(counts[kind])]);
  const warnings = summary.warnings.map((warning) =>
    sample === 0 && 'examples' in warning ? { ...warning, examples: [] } : warning,
  );
  const isLenient = summary.ignored.length > 0 || summary.tolerance !== undefined;

  const changed = columns.filter(({ hasChanged }) => hasChanged).sort((a, b) => b.updated - a.updated);
  const head = words.happened.columns;
  const columnRows = changed
    .slice(0, MOST.columns)
    .map(({ name, updated, sumDelta, nullDelta, shift }) => [
      [name],
      [count(updated)],
      [sumDelta && Number(sumDelta.text) !== 0 ? signed(sumDelta.text, sumDelta.isDouble) : '–'],
      [nullDelta ? signed(String(nullDelta)) : '–'],
      shift && (sample > 0 || shift.scale !== 'values') ? { shift } : [],
    ]);
  const partitions = summary.partitions.some(({ name }) => name !== '')
    ? summary.partitions.slice(0, MOST.partitions)
    : [];
  const isShown = (i: number) =>
    page.columns.length <= MOST.columns || i < 5 || page.rows.some((row) => row.changes[i]);
  const places = [...page.columns.keys()].filter(isShown).slice(0, MOST.columns);
  const ids = <T>(value: T) => (page.lineage ? [value] : []);
  const rows = page.rows.map((row) => [
    [words.kinds[row.kind]],
    ...ids([row.rowId ?? '']),
    ...places.map((i) => changedCell(row, i)),
  ]);
  return [
    ...warnings.map((warning) => ({ note: describe(messages, warning).message })),
    ...section(
      words.structure.title,
      changes.length > 0 && { list: changes.map((change) => [words.structure.change(change)]) },
    ),
    ...section(
      words.happened.title,
      { header: kinds, rows: [figures(summary.counts)] },
      isLenient && { paragraph: [words.happened.aside(summary.counts.aside, summary)] },
      happenings.length > 0 && { list: happenings.filter(({ isEcho }) => !isEcho).map(words.happened.sentence) },
    ),
    ...section(
      head.title,
      changed.length > 0 && {
        header: [head.column, head.updated, head.sum, head.nulls, head.values],
        rows: columnRows,
        isFigure: (i) => i > 0 && i < 4,
      },
      andMore(changed.length - MOST.columns),
    ),
    ...section(
      words.breakdown.byPartition,
      partitions.length > 0 && {
        header: [words.breakdown.partition, ...kinds],
        rows: partitions.map(({ name, counts }) => [[name], ...figures(counts)]),
        isFigure: (i) => i > 0,
      },
      partitions.length > 0 && andMore(foundOf(summary.partitionCount) - partitions.length),
    ),
    ...section(
      words.document.rows,
      rows.length > 0 && {
        header: [words.grid.change, ...ids('_row_id'), ...places.map((i) => page.columns[i]!.name)],
        rows,
      },
      rows.length > 0
        ? andMore(foundOf(page.total) - rows.length)
        : page.total !== 0 && { paragraph: [words.document.noRows] },
      rows.length > 0 &&
        places.length < page.columns.length && {
          paragraph: [words.document.someColumns(places.length, page.columns.length)],
        },
    ),
  ];
}

export async function diffDocument(request: DiffReportRequest, context: DocumentContext): Promise<Block[]> {
  const { messages } = context;
  const words = messages.diff;
  const { against, where, kinds, column, rows, zone } = request;
  const summary = await diffSummary(request, context);
  const tables = await Promise.all(
    [request, ...(against ? [otherSide(request)] : [])].map((side) => openedTable(side, context)),
  );
  const isNarrowed = (kinds ?? column ?? rows) !== undefined;
  const total = isNarrowed ? (await diffPage({ ...request, offset: 0, limit: 0 }, context)).total : summary.changed;
  const facts = [
    ...(['from', 'to'] as const).map((end) => words.document[end](summary[end], zone)),
    words.pairing.why(summary.pairing),
    against && summary.filesSkipped > 0 && words.against.shared(summary.filesSkipped),
    where && words.document.where(where),
    kinds && words.document.kinds(kinds.map((kind) => words.kinds[kind])),
    column !== undefined && words.grid.columnFilter(column),
    rows !== undefined && words.happened.narrowed,
  ];
  const options = {
    from: summary.from?.id ?? 'empty',
    to: summary.to?.id,
    against: shown(against?.table),
    'against-catalog': against?.catalog !== request.address.catalog && shown(against?.catalog),
    'against-warehouse': against?.warehouse !== request.address.warehouse && shown(against?.warehouse),
    key: summary.pairing.by === 'key' && summary.pairing.key.join(),
    'whole-rows': request.wholeRows,
    verify: request.verify,
    ignore: summary.ignored.join(),
    tolerance: summary.tolerance,
    where,
    kinds: kinds?.map((kind) => CHANGE_NAMES[kind]).join(),
    column,
    rows,
  };
  return [
    { title: words.document.title(tables.map(({ name }) => name.join('.')).join(' → '), words.headline(total)) },
    { list: facts.flatMap((fact) => (fact ? [[fact]] : [])) },
    ...(await changeBlocks(request, context)),
    ...sourceOf(tables, request, 'diff', options, messages),
  ];
}
