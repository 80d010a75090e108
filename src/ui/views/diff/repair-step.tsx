import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { useTable } from '../../link/table-context.ts';
import { useFork } from '../../opening/try-it.tsx';
import { Card, Muted } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './diff.module.css';

/** Starts a statement for today's rows that match the predicate, on a fork where its effect can be seen first. */
export function RepairStep() {
  const words = useMessages().diff.repair;
  const { table, zone } = useTable();
  const { where } = useFields('frame');
  const drafts = useAsk('repairDrafts', where ? { ...table, zone, where } : undefined);
  const fork = useFork();
  if (!where) return <Muted>{words.prompt}</Muted>;
  return (
    <Answered asked={{ ...drafts, notices: [] }}>
      {(found) =>
        found && (
          <Card>
            <p>
              {words.about} <LinkTo change={{ view: 'rows', at: undefined }}>{words.today}</LinkTo>
            </p>
            <div className={styles.inline}>
              {(['update', 'delete'] as const).map((kind) => (
                <Button
                  key={kind}
                  disabled={drafts.stale}
                  onClick={() => fork({ statements: [found[kind]], waits: true })}
                >
                  <Icon name="flask" /> {words[kind]}
                </Button>
              ))}
              <Muted>{words.onFork}</Muted>
            </div>
          </Card>
        )
      }
    </Answered>
  );
}
