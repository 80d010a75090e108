import { type ReactNode, useState } from 'react';
import type { OpenResult, TableInfo } from '../../../explorer/table/open.ts';
import type { Tree } from '../../../explorer/tree/tree.ts';
import { ProblemBanner } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { LinkTo } from '../../link/links.tsx';
import { keepingSandbox } from '../../link/sandbox-link.ts';
import { Badge, Card, Muted } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { useViewport } from '../../widgets/use-viewport.ts';
import { keptFiles, type Stage, stateAt, type TableAt } from './moments.ts';
import styles from './sandbox.module.css';
import { StatementTree } from './statement-tree.tsx';
import { useWords } from './words.tsx';

interface PaneProps {
  table: TableAt;
  stage: Stage | undefined;
  /** The table's name, or a control that chooses it. */
  name: ReactNode;
  actions?: ReactNode;
  /** Says what the table's last statement did, where that is not the statement in sight or tables are compared. */
  isRetold: boolean;
}

/** One table's tree, marked by the last statement that was about it. */
export function TablePane({ table, stage, name, actions, isRetold }: PaneProps) {
  const { views } = useMessages().shell;
  const { pane: words, story } = useWords();
  const { moment, branch, number, change } = table;
  const state = stateAt(moment, branch);
  const opened = useAsk('open', { address: moment.address });
  const tree = useAsk('tree', state);
  const { attach, width } = useViewport();
  const problem = opened.problem ?? tree.problem;
  const drawn = useWhole(table, opened.stale ? undefined : opened.data, tree.stale ? undefined : tree.data);
  const bytes = change ? keptFiles(change).reduce((sum, file) => sum + file.bytes, 0) : 0;
  return (
    <Card fill className={styles.pane} aria-label={table.name}>
      <div ref={attach} className={styles.paneHead}>
        {name}
        {branch !== 'main' && <Badge tone="moved">{words.branch(branch)}</Badge>}
        {drawn && <Muted>v{drawn.info.formatVersion}</Muted>}
        <span className={styles.spacer} />
        <span className={styles.links}>
          {(['rows', 'health'] as const).map((view) => (
            <LinkTo key={view} change={keepingSandbox({ view, ...moment.address, at: state.at })}>
              {views[view]}
            </LinkTo>
          ))}
        </span>
        {actions}
        {isRetold && change && number && <p>{words.retold(number, story.headline({ change }), bytes)}</p>}
      </div>
      {problem ? (
        <ProblemBanner problem={problem} />
      ) : (
        drawn && width > 0 && <StatementTree {...drawn} stage={stage} width={width} />
      )}
    </Card>
  );
}

/** The last table whose answers have all come, so that the picture never mixes two moments, nor blinks between them. */
function useWhole(table: TableAt, opened: OpenResult | undefined, tree: Tree | undefined) {
  const [whole, setWhole] = useState<{ table: TableAt; info: TableInfo; tree: Tree }>();
  const isNew = whole?.info !== opened || whole?.tree !== tree || whole?.table.number !== table.number;
  if (opened?.kind === 'table' && tree && isNew) setWhole({ table, info: opened, tree });
  return whole;
}
