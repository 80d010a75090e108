import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useId, useState } from 'react';
import styles from './grid.module.css';
import { Modal } from './overlays.tsx';
import { limitTabStops } from './tab-stops.ts';
import type { Tone } from './tone.ts';
import { useMessages } from './use-messages.ts';
import { useViewport } from './use-viewport.ts';
import { type NamedValue, ValueList } from './value-list.tsx';

export interface GridColumn {
  key: string;
  header: ReactNode;
  /** The width that it asks for; spare room is shared out, and the user can drag the edge. */
  width: number;
  align?: 'right' | undefined;
  sort?: 'ascending' | 'descending' | undefined;
}

export interface GridRow {
  cells: ReactNode[];
  /** Fills single cells, by column. */
  cellTones?: (Tone | undefined)[];
  selected?: boolean;
  /** To be read whole and copied: on a click, or on a double click where a click selects. */
  values?: () => NamedValue[];
}

interface GridProps {
  label: string;
  columns: GridColumn[];
  rowCount: number;
  /** Undefined for a row that has not arrived. Drawing never fetches: `onRange` says what to fetch. */
  rowAt: (index: number) => GridRow | undefined;
  onRange?: (first: number, last: number) => void;
  onSelect?: (index: number) => void;
  /** How many columns stay in sight at the left. */
  pinned?: number;
  /** The widths that were dragged, by key, where the owner keeps them. */
  widths?: Record<string, number>;
  onResize?: (widths: Record<string, number>) => void;
  /** With `onCells`, a range of cells can be marked by pointer or keys. */
  cells?: CellRange | undefined;
  onCells?: (range: CellRange) => void;
  onCopy?: () => void;
}

type CellPlace = [row: number, column: number];
export type CellRange = [anchor: CellPlace, focus: CellPlace];

const isBetween = (value: number, a: number, b: number) => (value - a) * (value - b) <= 0;

const ROW_HEIGHT = 30;
const HEADER_HEIGHT = 34;
const OVERSCAN = 4;
const OVERSCAN_PIXELS = 400;
// Browsers limit how tall an element can be, so past this a pixel of scrolling stands for several.
const TALLEST = 8_000_000;

/** A width that fits most of `texts`, in which East Asian characters count double. */
export function fitWidth(texts: Iterable<string>, widest = 340): number {
  const among = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
  let longest = 0;
  for (const text of texts) {
    const start = text.slice(0, 80);
    longest = Math.max(longest, start.length + 0.8 * among(start, /[\u2e80-\uffff]/g) + 0.07 * among(start, /\d/g));
  }
  return Math.min(widest, Math.max(56, Math.ceil(longest * 8.1) + 26));
}

function columnsBetween(widths: number[], from: number, to: number): number[] {
  let end = 0;
  return widths.flatMap((width, column) => {
    end += width;
    return end > from && end - width < to ? column : [];
  });
}

export function Grid(props: GridProps) {
  const { history } = useMessages();
  const [opened, open] = useState<NamedValue[]>();
  const onOpen = (index: number) => open(props.rowAt(index)?.values?.());
  return (
    <>
      <Sheet {...props} onOpen={onOpen} />
      {opened && (
        <Modal title={history.row.tabs.values} onClose={() => open(undefined)} width={620}>
          <ValueList values={opened} />
        </Modal>
      )}
    </>
  );
}

function Sheet({
  label,
  columns,
  rowCount,
  rowAt,
  onRange,
  onSelect,
  onOpen,
  pinned = 0,
  widths: kept,
  onResize,
  cells,
  onCells,
  onCopy,
}: GridProps & { onOpen: (index: number) => void }) {
  const { attach, element, width: room, height, top, left: scrolled } = useViewport();
  const id = useId();
  const [active, setActive] = useState(-1);
  const [own, setDragged] = useState<Record<string, number>>({});
  const dragged = { ...kept, ...own };

  const body = Math.max(0, height - HEADER_HEIGHT);
  const full = rowCount * ROW_HEIGHT;
  const stretch = full > TALLEST ? (full - body) / (TALLEST - body) : 1;
  const offset = top * stretch;
  const first = Math.max(0, Math.min(rowCount - 1, Math.floor(offset / ROW_HEIGHT)) - OVERSCAN);
  const last = Math.min(rowCount - 1, Math.ceil((offset + body) / ROW_HEIGHT) + OVERSCAN);
  useEffect(() => onRange?.(first, Math.max(first, last)), [onRange, first, last]);

  const widths = columns.map(({ key, width }) => dragged[key] ?? width);
  const scrolling = columnsBetween(widths, scrolled - OVERSCAN_PIXELS, scrolled + room + OVERSCAN_PIXELS);
  const inSight = [...Array(pinned).keys(), ...scrolling.filter((column) => column >= pinned)];
  const startOf = (column: number) => widths.slice(0, column).reduce((sum, width) => sum + width, 0);
  const pinning = (column: number) => (column < pinned ? { left: startOf(column) } : undefined);
  const mark = (place: CellPlace, extend: boolean) => onCells?.([extend && cells ? cells[0] : place, place]);
  // Columns share spare room, but only so far: a table's one number belongs beside its row's start.
  const layout = {
    gridTemplateColumns: columns
      .map(({ key }, i) =>
        key in dragged || i < pinned ? `${widths[i]}px` : `minmax(${widths[i]}px, ${2 * widths[i]!}px)`,
      )
      .join(' '),
  };

  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    limitTabStops(event, '[role=gridcell] :is(a, button)', (control) => control.closest('[data-active=true]') !== null);
    if (event.target !== event.currentTarget) return;
    const page = Math.floor(body / ROW_HEIGHT);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: rowCount,
      Home: -rowCount,
    };
    const step = steps[event.key];
    const column = cells?.[1][1] ?? 0;
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (onCopy && cells && event.key === 'c' && (event.ctrlKey || event.metaKey)) return onCopy();
    if (onCells && sideways && active >= 0) {
      event.preventDefault();
      const to = Math.max(0, Math.min(columns.length - 1, column + sideways));
      element?.scrollTo({ left: Math.min(startOf(to) - startOf(pinned), Math.max(scrolled, startOf(to + 1) - room)) });
      return mark([active, to], event.shiftKey);
    }
    if (event.key === 'Enter' && active >= 0) (event.shiftKey ? onOpen : (onSelect ?? onOpen))(active);
    if (step === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(rowCount - 1, active + step));
    setActive(next);
    mark([next, column], event.shiftKey);
    const shown = Math.min(next * ROW_HEIGHT, Math.max(offset, (next + 1) * ROW_HEIGHT - body));
    element?.scrollTo({ top: shown / stretch });
  };

  const resize = (key: string, event: PointerEvent<HTMLElement>) => {
    const handle = event.currentTarget;
    if (event.type === 'pointerdown') handle.setPointerCapture(event.pointerId);
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const left = handle.parentElement?.getBoundingClientRect().left ?? 0;
    if (event.type === 'pointermove') setDragged({ ...own, [key]: Math.max(48, Math.round(event.clientX - left)) });
    if (event.type !== 'pointerup' || !onResize) return;
    onResize(dragged);
    setDragged({});
  };

  return (
    <div
      ref={attach}
      role="grid"
      aria-label={label}
      aria-rowcount={rowCount + 1}
      aria-colcount={columns.length}
      aria-activedescendant={active >= first && active <= last ? `${id}-${active}` : undefined}
      tabIndex={0}
      className={styles.grid}
      data-marking={onCells !== undefined}
      onKeyDown={onKeyDown}
    >
      <div
        className={styles.sheet}
        style={{
          minWidth: widths.reduce((sum, width) => sum + width, 0),
          height: Math.min(full, TALLEST) + HEADER_HEIGHT,
        }}
      >
        <div role="row" aria-rowindex={1} className={styles.header} style={{ ...layout, height: HEADER_HEIGHT }}>
          {columns.map(({ key, header, align, sort }, column) => (
            <div
              key={key}
              role="columnheader"
              aria-sort={sort}
              data-align={align}
              data-pinned={column < pinned}
              style={pinning(column)}
            >
              {header}
              <span
                className={styles.edge}
                onPointerDown={(event) => resize(key, event)}
                onPointerMove={(event) => resize(key, event)}
                onPointerUp={(event) => resize(key, event)}
              />
            </div>
          ))}
        </div>
        {Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => {
          const index = first + i;
          const row = rowAt(index);
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the grid holds the focus and takes the keys
            <div
              key={index}
              id={`${id}-${index}`}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={onSelect && row?.selected === true}
              data-active={index === active}
              className={styles.row}
              style={{ ...layout, height: ROW_HEIGHT, top: HEADER_HEIGHT + index * ROW_HEIGHT - offset + top }}
              onClick={({ target, currentTarget, detail, shiftKey }) => {
                setActive(index);
                // A cell's own links, buttons and flyouts keep their clicks.
                const isPlain =
                  target instanceof Element && currentTarget.contains(target) && !target.closest('a, button');
                if (row && isPlain && !(onCells && (shiftKey || String(cells?.[0]) !== String(cells?.[1]))))
                  (detail > 1 ? onOpen : (onSelect ?? onOpen))(index);
              }}
            >
              {/* The active row is whole, so that the keyboard and a screen reader reach all of it. */}
              {(index === active ? [...columns.keys()] : inSight).map((column) => (
                <div
                  key={columns[column]!.key}
                  role="gridcell"
                  aria-colindex={column + 1}
                  data-align={columns[column]!.align}
                  data-tone={row?.cellTones?.[column]}
                  data-pinned={column < pinned}
                  data-marked={
                    cells && isBetween(index, cells[0][0], cells[1][0]) && isBetween(column, cells[0][1], cells[1][1])
                  }
                  style={{ gridColumn: column + 1, ...pinning(column) }}
                  onPointerDown={({ shiftKey }) => mark([index, column], shiftKey)}
                  onPointerEnter={({ buttons, pointerType }) =>
                    buttons === 1 && pointerType === 'mouse' && mark([index, column], true)
                  }
                >
                  {row ? row.cells[column] : <PendingCell />}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** Stands in for a value that is still being read. */
export function PendingCell() {
  return <span className={styles.pending} />;
}
