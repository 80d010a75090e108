import { useEffect, useMemo } from 'react';
import { isZone } from '../../base/calendar.ts';
import { identifierParts } from '../../base/identifier.ts';
import type { Problem } from '../../base/problem.ts';
import type { TableInfo } from '../../explorer/table/open.ts';
import { Notices, ProblemBanner } from '../asking/answered.tsx';
import { Main } from '../asking/busy.tsx';
import { Later } from '../asking/later.tsx';
import { useAsk } from '../asking/use-ask.ts';
import { useFields, useView } from '../link/link.ts';
import { type OpenTable, TableContext } from '../link/table-context.ts';
import { VIEWS, viewNamed } from '../views/index.ts';
import { useMessages } from '../widgets/use-messages.ts';
import { Boundary } from './boundary.tsx';
import { Header } from './header.tsx';
import { Inspector } from './inspector.tsx';
import styles from './shell.module.css';
import { TableHeader } from './table-header.tsx';
import { Timeline } from './timeline.tsx';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'unknown-view': { view: string };
    'unknown-zone': { zone: string };
    'ignored-field': { field: string };
  }
}

/** The header, timeline, view and inspector of an open table. A bad field of the link falls back with a notice. */
export default function Frame({ info, notices }: { info: TableInfo; notices: Problem[] }) {
  const { shell } = useMessages();
  const named = useView();
  const { at, from, to, lesson, name, tz = 'UTC' } = useFields('frame');
  const view = viewNamed(named);
  const { View, ranged = false } = VIEWS[view];
  const zone = isZone(tz) ? tz : 'UTC';
  const { against, review, into } = useFields('diff');
  // Against another table, this one has one snapshot, `from`. A review's range follows from its branch.
  const isAgainst = view === 'diff' && against !== undefined && review === undefined;
  const ends = isAgainst
    ? { from, to: from === 'empty' ? undefined : from }
    : { from, to, ...(view === 'diff' && { review, into }) };
  const refs = useAsk('resolveRefs', { address: info.pinned, zone, at, ...ends });

  const table = useMemo((): OpenTable | undefined => {
    if (!refs.data) return undefined;
    const request = { address: info.pinned, zone, engineName: name ? identifierParts(name) : undefined };
    const { ref, snapshot } = ranged ? refs.data.to : refs.data.at;
    const own = isAgainst && { from: refs.data.from.ref ? refs.data.from : refs.data.to };
    return {
      ...refs.data,
      ...own,
      isAgainst,
      info,
      zone,
      ranged,
      snapshot,
      table: request,
      state: { ...request, at: ref },
    };
  }, [info, zone, name, ranged, isAgainst, refs.data]);

  const title = `${info.name.at(-1)} · ${shell.views[view]} · Bergscope`;
  useEffect(() => {
    document.title = title;
    return () => {
      document.title = 'Bergscope';
    };
  }, [title]);

  if (!table) {
    return (
      <>
        <Header />
        <Main busy={refs.loading}>{refs.problem && <ProblemBanner problem={refs.problem} />}</Main>
      </>
    );
  }

  const fallbacks: Problem[] = (refs.data?.ignored ?? [])
    .filter(({ field }) => (field !== 'at') === ranged && !(isAgainst && field === 'to'))
    .flatMap(({ field, problem }): Problem[] => [{ code: 'ignored-field', field }, problem]);
  if (named !== view && named !== '') fallbacks.push({ code: 'unknown-view', view: named });
  if (name && !table.table.engineName) fallbacks.push({ code: 'name-invalid', name });
  if (zone !== tz) fallbacks.push({ code: 'unknown-zone', zone: tz });

  return (
    <TableContext value={table}>
      <TableHeader view={view} />
      <Timeline />
      <div className={styles.body}>
        <Main busy={refs.loading}>
          <Notices notices={fallbacks} />
          <Notices notices={lesson ? notices.filter(({ code }) => code !== 'newer-metadata') : notices} />
          {refs.problem ? (
            <ProblemBanner problem={refs.problem} />
          ) : (
            <Later>
              <Boundary key={view}>
                <View />
              </Boundary>
            </Later>
          )}
        </Main>
        <Inspector />
      </div>
    </TableContext>
  );
}
