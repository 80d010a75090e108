import { renamed } from '../../base/sql-table.ts';
import { type ForkRequest, forkIntoSandbox } from '../link/sandbox-link.ts';
import { useTable } from '../link/table-context.ts';
import { Muted } from '../widgets/blocks.tsx';
import { Button } from '../widgets/controls.tsx';
import { Icon } from '../widgets/icon.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import styles from './opening.module.css';

/** Forks the open table into the sandbox, under the name that its statements use, and runs those there. */
export function useFork(): (trial?: Pick<ForkRequest, 'statements' | 'waits'>, where?: string) => void {
  const { info, table } = useTable();
  const { namespace, table: last } = renamed(info.sqlName, table.engineName);
  return (trial = { statements: [] }, where) =>
    forkIntoSandbox({ address: info.pinned, name: [...namespace, last], ...trial }, where);
}

interface TryProps {
  statements: string[];
  /** A predicate, of which the sandbox says what it reads before and after. */
  where?: string | undefined;
  disabled?: boolean;
}

/** Runs a piece of advice on a fork. */
export function TryButton({ statements, where, disabled }: TryProps) {
  const { tryIt: words } = useMessages().opening;
  const fork = useFork();
  if (statements.length === 0) return null;
  return (
    <Button
      className={styles.tryButton}
      title={words.about}
      disabled={disabled}
      onClick={() => fork({ statements }, where)}
    >
      <Icon name="flask" />
      {words.label}
    </Button>
  );
}

/** The button on a line of its own, with what it does. */
export function TryIt(props: TryProps) {
  const { tryIt: words } = useMessages().opening;
  if (props.statements.length === 0) return null;
  return (
    <p className={styles.tryIt}>
      <TryButton {...props} />
      <Muted>{words.about}</Muted>
    </p>
  );
}
