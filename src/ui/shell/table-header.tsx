import { useFields } from '../link/link.ts';
import { LinkTo } from '../link/links.tsx';
import { useTable } from '../link/table-context.ts';
import { PresentTools } from '../present/present-tools.tsx';
import { switchView, VIEW_NAMES, type ViewName } from '../views/index.ts';
import { CopyButton } from '../widgets/controls.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import styles from './header.module.css';
import { Header } from './header.tsx';
import { SnapshotPicker } from './snapshot-picker.tsx';
import { useTableCommands } from './table-commands.ts';
import { TableMenu } from './table-menu.tsx';

export function TableHeader({ view }: { view: ViewName }) {
  const { shell } = useMessages();
  const fields = useFields('frame');
  const { formatVersion } = useTable().info;
  const commands = useTableCommands(view);
  const tools = (
    <>
      <SnapshotPicker />
      <span className={styles.wideOnly}>
        <CopyButton text={() => location.href}>{shell.copyLink}</CopyButton>
      </span>
      <PresentTools />
    </>
  );
  return (
    <Header tools={tools} commands={commands}>
      <TableMenu />
      <span className={styles.version} title={shell.formatVersion(formatVersion)}>
        v{formatVersion}
      </span>
      <nav className={styles.views} aria-label={shell.viewsLabel}>
        {VIEW_NAMES.map((name) => (
          <LinkTo key={name} change={switchView(view, name, fields)} aria-current={name === view ? 'page' : undefined}>
            {shell.views[name]}
          </LinkTo>
        ))}
      </nav>
    </Header>
  );
}
