import { countOf } from '../../../base/count.ts';
import type { RepairDrafts } from '../../../explorer/diff/repair.ts';
import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { useTable } from '../../link/table-context.ts';
import { useFork } from '../../opening/try-it.tsx';
import { isMistake } from '../../predicate/predicate-editor.tsx';
import { Card, Muted } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './diff.module.css';

/** Starts a statement for the rows that match the predicate now, on a fork where its effect can be seen first. */
export function RepairStep() {
  const words = useMessages().diff.repair;
  const { state, to } = useTable();
  const { where } = useFields('frame');
  const drafts = useAsk('repairDrafts', where ? { ...state, at: to.ref ?? state.at, where } : undefined);
  if (!where || isMistake(drafts.problem)) return <Muted>{words.prompt}</Muted>;
  return (
    <Answered asked={{ ...drafts, notices: [] }}>
      {(found) =>
        found &&
        !drafts.stale &&
        ('refusal' in found ? <Muted>{words.refusals[found.refusal]}</Muted> : <Drafts drafts={found} where={where} />)
      }
    </Answered>
  );
}

function Drafts({ drafts, where }: { drafts: Extract<RepairDrafts, { branch: string }>; where: string }) {
  const words = useMessages().diff.repair;
  const { table } = useTable();
  const { branch } = drafts;
  const { data: rows, stale } = useAsk('rowsPage', { ...table, at: branch, where, offset: 0, limit: 1 });
  const fork = useFork();
  return (
    <Card>
      <p>
        {rows && !stale && (
          <strong>{words.reach(countOf(rows.total, rows.uncountedFiles + rows.failures > 0), branch)} </strong>
        )}
        {words.about} <LinkTo change={{ view: 'rows', at: branch }}>{words.today}</LinkTo>
      </p>
      <div className={styles.inline}>
        {(['update', 'delete'] as const).map((kind) => (
          <Button key={kind} onClick={() => fork({ statements: [drafts[kind]], waits: true })}>
            <Icon name="flask" /> {words[kind]}
          </Button>
        ))}
        <Muted>{table.address.sandbox ? words.inSandbox : words.onFork}</Muted>
      </div>
    </Card>
  );
}
