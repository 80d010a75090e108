import { type ComponentType, useEffect, useEffectEvent } from 'react';
import { onDemand } from '../asking/on-demand.tsx';
import { FilePanel } from '../inspector/file-panel.tsx';
import { ManifestListPanel, ManifestPanel } from '../inspector/manifest-panels.tsx';
import { MetadataPanel, PointerPanel } from '../inspector/metadata-panels.tsx';
import { RowPanel } from '../inspector/row-panel.tsx';
import { SnapshotPanel } from '../inspector/snapshot-panel.tsx';
import { StatisticsPanel } from '../inspector/statistics-panel.tsx';
import { useFields, useView } from '../link/link.ts';
import { parseSelection, select, useSelection } from '../link/selection.ts';
import { VIEWS, viewNamed } from '../views/index.ts';
import { Empty } from '../widgets/blocks.tsx';
import { Button } from '../widgets/controls.tsx';
import { Icon } from '../widgets/icon.tsx';
import type { Tab } from '../widgets/tabs.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { Boundary } from './boundary.tsx';
import styles from './shell.module.css';

const ColumnPanel = onDemand(() => import('../inspector/column-panel.tsx'));

/** A panel for each kind of selection. */
const PANELS: Partial<Record<string, ComponentType<{ id: string; firstTab: Tab | undefined }>>> = {
  pointer: PointerPanel,
  metadata: MetadataPanel,
  snapshot: SnapshotPanel,
  list: ManifestListPanel,
  manifest: ManifestPanel,
  file: FilePanel,
  row: RowPanel,
  column: ({ id }) => <ColumnPanel id={id} />,
  statistics: StatisticsPanel,
};

/** Shows the selection, and without one leaves its room to the view. On a narrow screen it is a sheet. */
export function Inspector() {
  const messages = useMessages();
  const selection = useSelection();
  const view = useView();
  const { panel } = useFields('frame');
  // A link that names a tab and no selection means the snapshot's tab.
  const openLinkedTab = useEffectEvent(() => panel && !selection && select('snapshot'));
  useEffect(() => void openLinkedTab(), []);
  if (selection === undefined) return null;
  const { kind, id } = parseSelection(selection);
  const Panel = Object.hasOwn(PANELS, kind) ? PANELS[kind] : undefined;
  const own = VIEWS[viewNamed(view)].inspectorTab;
  const firstTab = own && {
    key: view,
    label: own.label(messages),
    content: (
      <Boundary>
        <own.Tab kind={kind} id={id} />
      </Boundary>
    ),
  };
  return (
    <aside className={styles.inspector} aria-label={messages.inspector.label}>
      <Boundary key={`${view} ${kind}`}>
        {Panel ? <Panel id={id} firstTab={firstTab} /> : <Empty>{messages.inspector.unknownSelection}</Empty>}
      </Boundary>
      <Button
        variant="quiet"
        className={styles.close}
        aria-label={messages.common.close}
        onClick={() => select(undefined)}
      >
        <Icon name="close" />
      </Button>
    </aside>
  );
}
