import { bisector, linkHorizontal } from 'd3';
import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import { flushSync } from 'react-dom';
import { limitTabStops } from './tab-stops.ts';
import styles from './tree-diagram.module.css';
import {
  CARD_HEIGHT,
  type Columns,
  cardCentre,
  columnsFor,
  HEADING_HEIGHT,
  LEAF_HEIGHT,
  placeOf,
  type Slot,
  slotsFor,
  TRUNK_STEP,
  type TreeBranch,
  type TreeCard,
  type TreeLeaf,
} from './tree-layout.ts';
import { useViewport } from './use-viewport.ts';

interface Selecting {
  selected: string | undefined;
  onSelect: (id: string) => void;
}

interface TreeDiagramProps extends Selecting {
  label: string;
  headings: [trunk: ReactNode, branches: ReactNode, leaves: ReactNode];
  /** A chain of cards that stays in place; the branches fan out from the last. */
  trunk: TreeCard[];
  branches: TreeBranch[];
  /** The last column's heading, and what is drawn behind it from top to bottom. Both are given its width. */
  asideHeading?: (width: number) => ReactNode;
  asideBackdrop?: (width: number) => ReactNode;
  /** For an `asideHeading` of more than one line. */
  headingHeight?: number;
  /** The width below which it scrolls sideways, for a last column that needs less room than most. */
  narrowest?: number;
  /** The id of the card that holds the selected leaf, for while that leaf has not been fetched. */
  holder?: string | undefined;
  /** Says which branches are in sight, so that their leaves can be fetched. */
  onRange?: (first: number, last: number) => void;
}

const curve = linkHorizontal();
const OVERSCAN = 160;

/** A tree from left to right. Only what is in sight is in the DOM. */
export function TreeDiagram(props: TreeDiagramProps) {
  const {
    label,
    headings,
    trunk,
    branches,
    asideHeading,
    asideBackdrop,
    headingHeight = HEADING_HEIGHT,
    onRange,
  } = props;
  const { attach, element, width, height, top } = useViewport();
  const columns = columnsFor(width, props.narrowest);
  const trunkHeight = (trunk.length - 1) * TRUNK_STEP + CARD_HEIGHT;

  // A short tree is centred on the trunk's last card, from which it grows.
  const { slots, bottom } = useMemo(() => {
    const last = slotsFor(branches, 0).at(-1);
    const extent = last ? last.top + last.height : 0;
    const start = headingHeight + 6 + Math.max(0, trunkHeight - CARD_HEIGHT / 2 - extent / 2);
    return { slots: slotsFor(branches, start), bottom: Math.max(start + extent, headingHeight + trunkHeight) + 16 };
  }, [branches, headingHeight, trunkHeight]);

  const [from, to] = [top - OVERSCAN, top + height + OVERSCAN];
  const first = bisector((slot: Slot) => slot.top + slot.height).left(slots, from);
  const end = bisector((slot: Slot) => slot.top).right(slots, to);
  useEffect(() => onRange?.(first, end - 1), [onRange, first, end]);

  // The selection is kept in sight as the branches above it fill in, until the user takes over.
  const [leftAt, leave] = useState<string>();
  const target = leftAt === props.selected ? undefined : placeOf(branches, slots, props.selected, props.holder);
  useEffect(() => {
    if (!element || target === undefined) return;
    const { scrollTop, clientHeight } = element;
    if (target < scrollTop + headingHeight || target > scrollTop + clientHeight - LEAF_HEIGHT)
      element.scrollTo({ top: target - clientHeight / 2 });
  }, [element, target, headingHeight]);
  const takeOver = () => leave(props.selected);

  const middle = (headingHeight + Math.min(height, bottom)) / 2;
  const trunkTop = top + Math.max(headingHeight + 6, middle - trunkHeight + CARD_HEIGHT / 2);
  const root: [number, number] = [columns.trunk + columns.cardWidth, trunkTop + trunkHeight - CARD_HEIGHT / 2];
  const visible = branches.slice(first, end).map((branch, i) => {
    const slot = slots[first + i]!;
    const start = slot.top + (slot.height - branch.leaves.length * LEAF_HEIGHT) / 2;
    const leaves = branch.leaves
      .map((leaf, index) => ({ leaf, index, y: start + index * LEAF_HEIGHT }))
      .filter(({ y }) => y >= from && y <= to);
    return { branch, leaves, centre: cardCentre(slot, top + headingHeight, top + height) };
  });

  const edges = visible.flatMap(({ branch: { card }, leaves, centre }) => [
    { key: card.id, tone: card.tone, d: curve({ source: root, target: [columns.branch, centre] }) },
    ...leaves
      .filter(({ leaf }) => leaf.depth === 0 && leaf.marker)
      .map(({ leaf, index, y }) => ({
        key: `${card.id} ${index}`,
        tone: leaf.tone,
        d: curve({
          source: [columns.branch + columns.cardWidth, centre],
          target: [columns.leaf + 2, y + LEAF_HEIGHT / 2],
        }),
      })),
  ]);
  const isFaint = ({ tone }: { tone: string }) => Number(tone === 'plain' || tone === 'skipped');
  const asideBox = { left: columns.aside, width: columns.asideWidth };

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it only passes the focus between its buttons
    <div
      ref={attach}
      role="group"
      aria-label={label}
      data-picture={label}
      className={styles.diagram}
      onKeyDown={moveFocus}
      onKeyDownCapture={takeOver}
      onWheelCapture={takeOver}
      onPointerDownCapture={takeOver}
      style={{ scrollPaddingTop: headingHeight + 40 }}
    >
      <div className={styles.canvas} style={{ width: columns.width, height: Math.max(height, bottom) }}>
        <div className={styles.headings} style={{ height: headingHeight }}>
          <span style={{ left: columns.trunk }}>{headings[0]}</span>
          <span style={{ left: columns.branch }}>{headings[1]}</span>
          <span style={{ left: columns.leaf }}>{headings[2]}</span>
          <div style={asideBox}>{asideHeading?.(columns.asideWidth)}</div>
        </div>
        <div
          className={styles.backdrop}
          style={{ ...asideBox, top: top + headingHeight, height: Math.max(0, height - headingHeight) }}
        >
          {asideBackdrop?.(columns.asideWidth)}
        </div>
        <svg
          className={styles.edges}
          style={{ top }}
          width={columns.aside}
          height={height}
          viewBox={`0 ${top} ${columns.aside} ${height}`}
          aria-hidden="true"
        >
          <path
            data-tone={trunk[0]?.tone}
            d={`M${columns.trunk + columns.cardWidth / 2},${trunkTop}v${trunkHeight - CARD_HEIGHT}`}
          />
          {edges
            .sort((a, b) => isFaint(b) - isFaint(a))
            .map(({ key, tone, d }) => (
              <path key={key} data-tone={tone} d={d ?? ''} />
            ))}
        </svg>
        {trunk.map((card, i) => (
          <CardNode
            key={card.id}
            {...props}
            card={card}
            left={columns.trunk}
            top={trunkTop + i * TRUNK_STEP}
            width={columns.cardWidth}
          />
        ))}
        {visible.map(({ branch: { card, note, aside, leaves: all }, leaves, centre }) => (
          <div key={card.id}>
            <CardNode
              {...props}
              card={card}
              left={columns.branch}
              top={centre - CARD_HEIGHT / 2}
              width={columns.cardWidth}
            />
            {all.length === 0 && (
              <div
                className={styles.note}
                data-tone={card.tone}
                style={{
                  left: columns.leaf,
                  top: centre - CARD_HEIGHT / 2,
                  height: CARD_HEIGHT,
                  width: columns.width - columns.leaf - columns.trunk,
                }}
              >
                <p style={{ width: aside ? columns.leafWidth : '100%' }}>{note}</p>
                {aside && <div style={{ width: columns.asideWidth }}>{aside}</div>}
              </div>
            )}
            {leaves.map(({ leaf, y }) => (
              <LeafNode key={leaf.id} {...props} leaf={leaf} top={y} columns={columns} />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const { currentTarget: diagram, target, key } = event;
  const nodes = () => [...diagram.querySelectorAll<HTMLElement>('[data-node]')];
  const at = nodes().indexOf(target as HTMLElement);
  limitTabStops(event, '[data-node]', (node) => node === (at < 0 ? nodes()[0] : target));
  if (at < 0 || !['ArrowDown', 'ArrowUp', 'Home', 'End'].includes(key)) return;
  event.preventDefault();
  if (key === 'ArrowDown' || key === 'ArrowUp') return nodes()[at + (key === 'ArrowDown' ? 1 : -1)]?.focus();
  diagram.scrollTo({ top: key === 'Home' ? 0 : diagram.scrollHeight });
  // The node at that end is drawn only once the scroll has been seen.
  flushSync(() => diagram.dispatchEvent(new Event('scroll')));
  nodes()
    .at(key === 'Home' ? 0 : -1)
    ?.focus();
}

function CardNode({
  card,
  selected,
  onSelect,
  left,
  top,
  width,
}: Selecting & { card: TreeCard; left: number; top: number; width: number }) {
  return (
    <button
      type="button"
      className={styles.card}
      style={{ left, top, width, height: CARD_HEIGHT, '--name-width': `${width - 20}px` } as CSSProperties}
      data-node={card.id}
      data-tone={card.tone}
      aria-pressed={card.id === selected}
      onClick={() => onSelect(card.id)}
    >
      <span className={styles.title}>{card.title}</span> <span className={styles.caption}>{card.caption}</span>
    </button>
  );
}

const MARKERS = {
  dot: '',
  ring: '',
  plus: 'M3.5 6h5M6 3.5v5',
  minus: 'M3.5 6h5',
  open: 'M3.7 5 6 7.3 8.3 5',
  closed: 'M5 3.7 7.3 6 5 8.3',
};
const INDENT = 16;

export function LeafMarker({ marker }: { marker: TreeLeaf['marker'] }) {
  return (
    <svg className={styles.marker} data-marker={marker} viewBox="0 0 12 12" aria-hidden="true">
      {marker && <circle cx={6} cy={6} r={MARKERS[marker] ? 5.5 : 4} />}
      {marker && <path d={MARKERS[marker]} />}
    </svg>
  );
}

function LeafNode({
  leaf,
  selected,
  onSelect,
  top,
  columns,
}: Selecting & { leaf: TreeLeaf; top: number; columns: Columns }) {
  const { marker, onActivate } = leaf;
  const isGroup = marker === 'open' || marker === 'closed';
  const labelWidth = columns.leafWidth - leaf.depth * INDENT - 20;
  return (
    <button
      type="button"
      className={styles.leaf}
      style={{
        left: columns.leaf - 4,
        top,
        height: LEAF_HEIGHT,
        width: columns.width - columns.leaf - columns.trunk + 8,
        paddingLeft: 4 + leaf.depth * INDENT,
      }}
      data-node={leaf.id}
      data-tone={leaf.tone}
      aria-pressed={onActivate ? undefined : leaf.id === selected}
      aria-expanded={isGroup ? marker === 'open' : undefined}
      onClick={onActivate ?? (() => onSelect(leaf.id))}
    >
      <LeafMarker marker={marker} />
      <span
        className={styles.label}
        style={{ width: labelWidth, '--name-width': `${labelWidth - (leaf.detail ? 78 : 0)}px` } as CSSProperties}
      >
        <span>{leaf.label}</span> <span className={styles.detail}>{leaf.detail}</span>
      </span>{' '}
      <span className={styles.aside} style={{ width: columns.asideWidth }}>
        {leaf.aside}
      </span>
    </button>
  );
}
