import { useEffect, useState } from 'react';
import { Button } from './controls.tsx';
import diagram from './tree-diagram.module.css';
import { LeafMarker } from './tree-diagram.tsx';
import type { TreeBranch, TreeCard, TreeLeaf } from './tree-layout.ts';
import styles from './tree-outline.module.css';
import { useMessages } from './use-messages.ts';

interface TreeOutlineProps {
  label: string;
  trunk: TreeCard[];
  branches: TreeBranch[];
  onSelect: (id: string) => void;
  /** Says which branches are drawn, so that their leaves can be fetched. */
  onRange: (first: number, last: number) => void;
}

const PAGE = 20;

/** What a `TreeDiagram` shows, from top to bottom, for a column too narrow for that. */
export function TreeOutline({ label, trunk, branches, onSelect, onRange }: TreeOutlineProps) {
  const { tree: words } = useMessages();
  const [shown, setShown] = useState(PAGE);
  useEffect(() => onRange(0, shown - 1), [onRange, shown]);
  return (
    <div role="group" aria-label={label} data-picture={label} className={styles.outline}>
      <div className={styles.trunk}>
        {trunk.map((card) => (
          <CardNode key={card.id} card={card} onSelect={onSelect} />
        ))}
      </div>
      <ul className={styles.branches}>
        {branches.slice(0, shown).map(({ card, leaves, note }) => (
          <li key={card.id} data-tone={card.tone}>
            <CardNode card={card} onSelect={onSelect} />
            {leaves.length === 0 && note && <p>{note}</p>}
            {leaves.map((leaf) => (
              <LeafNode key={leaf.id} leaf={leaf} onSelect={onSelect} />
            ))}
          </li>
        ))}
      </ul>
      {branches.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>{words.more(branches.length - shown)}</Button>
      )}
    </div>
  );
}

function CardNode({ card, onSelect }: { card: TreeCard; onSelect: (id: string) => void }) {
  return (
    <button
      type="button"
      className={`${diagram.card} ${styles.card}`}
      data-node={card.id}
      data-tone={card.tone}
      onClick={() => onSelect(card.id)}
    >
      <span className={diagram.title}>{card.title}</span> <span className={diagram.caption}>{card.caption}</span>
    </button>
  );
}

function LeafNode({ leaf, onSelect }: { leaf: TreeLeaf; onSelect: (id: string) => void }) {
  const { marker, onActivate } = leaf;
  return (
    <button
      type="button"
      className={`${diagram.leaf} ${styles.leaf}`}
      style={{ paddingLeft: 10 + 14 * leaf.depth }}
      data-node={leaf.id}
      data-tone={leaf.tone}
      aria-expanded={marker === 'open' || marker === 'closed' ? marker === 'open' : undefined}
      onClick={onActivate ?? (() => onSelect(leaf.id))}
    >
      <LeafMarker marker={marker} />
      <span className={styles.name}>{leaf.label}</span> <span className={diagram.detail}>{leaf.detail}</span>{' '}
      {leaf.aside && <span className={styles.aside}>{leaf.aside}</span>}
    </button>
  );
}
