import { renamed } from '../../base/sql-table.ts';
import { forkIntoSandbox } from '../link/sandbox-link.ts';
import { useTable } from '../link/table-context.ts';
import { Muted } from '../widgets/blocks.tsx';
import { Button } from '../widgets/controls.tsx';
import { Icon } from '../widgets/icon.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import styles from './opening.module.css';

/** Forks the open table into the sandbox, under the name that its statements use, and runs those there. */
export function useFork(): (statements?: string[], where?: string) => void {
  const { info, table } = useTable();
  const { namespace, table: last } = renamed(info.sqlName, table.engineName);
  return (statements = [], where) =>
    forkIntoSandbox({ address: info.pinned, name: [...namespace, last], statements }, where);
}

/** Runs a piece of advice on a fork. With `where`, the sandbox also says what that reads before and after. */
export function TryIt({ statements, where }: { statements: string[]; where?: string | undefined }) {
  const { tryIt: words } = useMessages().opening;
  const fork = useFork();
  if (statements.length === 0) return null;
  return (
    <p className={styles.tryIt}>
      <Button onClick={() => fork(statements, where)}>
        <Icon name="flask" />
        {words.label}
      </Button>
      <Muted>{words.about}</Muted>
    </p>
  );
}
