import type { ReactNode } from 'react';
import type { Tone } from './tone.ts';

export interface TreeCard {
  id: string;
  title: ReactNode;
  caption: ReactNode;
  /** `skipped` is dashed, and `deleted` dashed and struck through. */
  tone: Tone;
}

export interface TreeLeaf {
  id: string;
  label: ReactNode;
  /** At the right of the label's column. */
  detail?: ReactNode;
  /** In the last column. */
  aside?: ReactNode;
  tone: Tone;
  /** Without one, a line that belongs to the leaf above it. */
  marker?: 'dot' | 'ring' | 'plus' | 'minus' | 'open' | 'closed' | undefined;
  depth: number;
  /** Runs in place of selecting the leaf. */
  onActivate?: (() => void) | undefined;
}

export interface TreeBranch {
  card: TreeCard;
  leaves: TreeLeaf[];
  /** Stands beside the card while it has no leaves. */
  note?: ReactNode;
  aside?: ReactNode;
}

export const CARD_HEIGHT = 40;
export const LEAF_HEIGHT = 26;
export const TRUNK_STEP = 60;
export const HEADING_HEIGHT = 34;

export interface Columns {
  trunk: number;
  cardWidth: number;
  branch: number;
  leaf: number;
  leafWidth: number;
  aside: number;
  asideWidth: number;
  width: number;
}

const MARGIN = 14;
const NARROWEST = 860;

const PHONE = 520;

/** The leaves and what stands beside them fill one screen. */
function phoneColumns(available: number): Columns {
  const { leaf, ...columns } = columnsFor(NARROWEST);
  const leafWidth = Math.round(0.5 * available);
  const aside = leaf + leafWidth + 6;
  return { ...columns, leaf, leafWidth, aside, asideWidth: leaf + available - aside - MARGIN, width: leaf + available };
}

/** Left edges and widths, in pixels. */
export function columnsFor(available: number, narrowest = NARROWEST): Columns {
  if (available > 0 && available < PHONE) return phoneColumns(available);
  const width = Math.max(narrowest, available);
  const spare = Math.max(0, Math.min(1, (width - NARROWEST) / 300));
  const cardWidth = Math.round(160 + 16 * spare);
  const gap = Math.round(30 + 14 * spare);
  const branch = MARGIN + cardWidth + gap;
  const leaf = branch + cardWidth + gap;
  const leafWidth = Math.round(262 + 50 * spare);
  const aside = leaf + leafWidth + 14;
  return { trunk: MARGIN, cardWidth, branch, leaf, leafWidth, aside, asideWidth: width - aside - MARGIN, width };
}

export interface Slot {
  top: number;
  height: number;
}

/** Where each branch lies, from the top of the picture. */
export function slotsFor(branches: TreeBranch[], top: number): Slot[] {
  let next = top;
  return branches.map(({ leaves }) => {
    const slot = { top: next, height: Math.max(CARD_HEIGHT, leaves.length * LEAF_HEIGHT) };
    next += slot.height + (leaves.length > 1 ? 12 : 8);
    return slot;
  });
}

/** How far down the selected leaf or card lies, or else the card of `holder`. */
export function placeOf(
  branches: TreeBranch[],
  slots: Slot[],
  selected: string | undefined,
  holder: string | undefined,
) {
  if (selected === undefined) return undefined;
  for (const [i, { leaves }] of branches.entries()) {
    const leaf = leaves.findIndex(({ id }) => id === selected);
    if (leaf >= 0) return slots[i]!.top + leaf * LEAF_HEIGHT;
  }
  return slots[
    branches.findIndex(({ card, leaves }) => card.id === holder || (card.id === selected && leaves.length < 2))
  ]?.top;
}

/** A card sits at the middle of its leaves, but stays in sight while any of them is. */
export function cardCentre({ top, height }: Slot, viewTop: number, viewBottom: number): number {
  const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));
  const inSight = clamp(top + height / 2, viewTop + CARD_HEIGHT, viewBottom - CARD_HEIGHT);
  return clamp(inSight, top + CARD_HEIGHT / 2, top + height - CARD_HEIGHT / 2);
}
