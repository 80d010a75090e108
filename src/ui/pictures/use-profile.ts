import { useAsk } from '../asking/use-ask.ts';
import { useFields } from '../link/link.ts';
import { useTable } from '../link/table-context.ts';
import { createStore } from '../widgets/store.ts';

/** How many of the newest commits have their manifests read for the page. */
const COMMIT_DEPTH = 120;

/** The one question for which Read all was pressed. It is not in the link, so that no link starts a large read. */
const readInFull = createStore('');

export function useColumnsRequest() {
  const { where } = useFields('frame');
  const request = { ...useTable().state, where };
  const key = JSON.stringify(request);
  return { request, scan: readInFull.useValue() === key, readAll: () => readInFull.set(key) };
}

export function useCommitsRequest(depth = COMMIT_DEPTH) {
  const { table, info, snapshot } = useTable();
  // Every snapshot of main shares one answer.
  const isOnMain = info.lanes[0]?.kind === 'branch' && info.snapshots.find(({ id }) => id === snapshot?.id)?.lane === 0;
  return { ...table, at: isOnMain ? undefined : snapshot?.id, depth, wholeLine: true };
}

export const useUnusual = (depth?: number) => useAsk('unusualCommits', useCommitsRequest(depth));
