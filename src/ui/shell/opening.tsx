import { useEffect } from 'react';
import type { TableAddress } from '../../catalog/opened.ts';
import { Main } from '../asking/busy.tsx';
import { onDemand } from '../asking/on-demand.tsx';
import { useAsk } from '../asking/use-ask.ts';
import { useView } from '../link/link.ts';
import { CannotOpen } from '../opening/cannot-open.tsx';
import { rememberTable } from '../opening/remembered.ts';
import { VIEWS, viewNamed } from '../views/index.ts';
import { Empty } from '../widgets/blocks.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { Header } from './header.tsx';

const Frame = onDemand(() => import('./frame.tsx'));
export const TablesPage = onDemand(() => import('../views/tables/tables-page.tsx'));
const ViewPage = onDemand(() => import('../views/overview/view-page.tsx'));

/** Opens the link's address, and shows whatever it turns out to be. */
export function Opening({ address }: { address: TableAddress }) {
  const { data, problem, notices, loading } = useAsk('open', { address });
  const view = viewNamed(useView());
  const { View } = VIEWS[view];
  const mayBeWarehouse = !address.catalog && !address.metadata && !address.table.endsWith('.json');
  // Their code loads while the worker opens the table.
  useEffect(() => {
    Frame.load();
    View.load();
    if (mayBeWarehouse) TablesPage.load();
  }, [View, mayBeWarehouse]);
  useEffect(() => {
    if (data?.kind === 'table') rememberTable({ ...data.pinned, name: data.name });
  }, [data]);
  if (data?.kind === 'table' && !problem) {
    return <Frame info={data} notices={notices} fallback={<Waiting />} />;
  }
  if (data?.kind === 'view' && !problem) {
    return (
      <>
        <Header />
        <Main>{view === 'sql' ? <View /> : <ViewPage address={address} />}</Main>
      </>
    );
  }
  if (!problem && !data) return <Waiting />;
  return (
    <>
      <Header />
      <Main busy={loading}>
        {problem && <CannotOpen problem={problem} />}
        {!problem &&
          data?.kind === 'warehouse' &&
          (view === 'sql' ? <View /> : <TablesPage address={address} first={data} />)}
      </Main>
    </>
  );
}

function Waiting() {
  const { shell } = useMessages();
  return (
    <>
      <Header />
      <Main busy>
        <Empty>{shell.opening}</Empty>
      </Main>
    </>
  );
}
