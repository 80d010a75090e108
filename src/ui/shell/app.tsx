import { QueryClientProvider } from '@tanstack/react-query';
import { Tooltip } from 'radix-ui';
import { type ReactNode, useLayoutEffect } from 'react';
import { Busy, Main } from '../asking/busy.tsx';
import { onDemand } from '../asking/on-demand.tsx';
import { queryClient } from '../asking/use-ask.ts';
import { editing } from '../connect/connections.ts';
import { useFields, useView } from '../link/link.ts';
import { DropZone } from '../opening/drop-zone.tsx';
import { usePreferences } from '../preferences/preferences.ts';
import { VIEWS } from '../views/index.ts';
import { StartView } from '../views/start/start-view.tsx';
import { ActivityBar } from './activity-bar.tsx';
import { Boundary } from './boundary.tsx';
import { Header } from './header.tsx';
import { Opening, TablesPage } from './opening.tsx';
import styles from './shell.module.css';

const ConnectDialog = onDemand(() => import('../connect/connect-dialog.tsx'));
const LessonsPage = onDemand(() => import('../lessons/lessons-page.tsx'));
const LessonPanel = onDemand(() => import('../lessons/lesson-panel.tsx'));
const SandboxView = onDemand(() => import('../views/sandbox/sandbox-view.tsx'));
const SandboxTable = onDemand(() => import('../views/sandbox/sandbox-table.tsx'));

const page = (content: ReactNode) => (
  <>
    <Header />
    <Main>{content}</Main>
  </>
);

export function App() {
  const view = useView();
  const fields = useFields('frame');
  const { table, catalog, warehouse, metadata, root, sandbox, present, lesson } = fields;
  const connecting = editing.useValue();
  const { theme } = usePreferences();
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme ?? '';
  }, [theme]);

  const address = table === undefined ? undefined : { table, catalog, warehouse, metadata, root, sandbox };
  return (
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delayDuration={250}>
        <div className={styles.app} data-presenting={present}>
          <Boundary key={JSON.stringify(address ?? [catalog, warehouse])}>
            {view === 'lessons' || view === 'sandbox' ? (
              page(view === 'lessons' ? <LessonsPage /> : <SandboxView />)
            ) : address && sandbox ? (
              <SandboxTable sandbox={sandbox} page={page} fallback={page(<Busy />)}>
                <Opening address={address} />
              </SandboxTable>
            ) : address ? (
              <Opening address={address} />
            ) : (
              page(
                view === 'sql' ? (
                  <VIEWS.sql.View />
                ) : catalog ? (
                  <TablesPage address={{ table: '', catalog, warehouse }} />
                ) : (
                  <StartView />
                ),
              )
            )}
          </Boundary>
          {lesson && (
            <Boundary>
              <LessonPanel />
            </Boundary>
          )}
          <ActivityBar />
          <DropZone />
          {connecting && <ConnectDialog target={connecting} />}
        </div>
      </Tooltip.Provider>
    </QueryClientProvider>
  );
}
