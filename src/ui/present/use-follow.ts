import { useEffect, useEffectEvent, useState } from 'react';
import { ask } from '../../worker/client.ts';
import { askAgain, queryClient } from '../asking/use-ask.ts';
import { useFields } from '../link/link.ts';
import { useTable } from '../link/table-context.ts';
import { useUnpin } from '../link/use-unpin.ts';
import { animated } from './animate.ts';

const INTERVAL_MS = 2000;
/** A table whose metadata is slow to load is left alone for this many times as long. */
const REST = 4;
/** A commit's metadata file can arrive before its manifests, so for this many looks an error is tried again. */
const RETRIES = 15;

export interface Following {
  /** Why this table cannot be followed. */
  obstacle: 'sample' | 'dropped' | 'named' | undefined;
  state: 'watching' | 'unreachable' | 'pinned' | undefined;
}

/** While the link has `follow`, looks for a newer metadata file, and opens it when there is one. */
export function useFollow(): Following {
  const { follow, table = '', catalog, warehouse, root, sandbox } = useFields('frame');
  const { pointer, metadataLocation } = useTable().info;
  const [unreachable, setUnreachable] = useState(false);
  const obstacle = table.startsWith('sample:')
    ? 'sample'
    : table.startsWith('folder:')
      ? 'dropped'
      : pointer.kind === 'named' || sandbox
        ? 'named'
        : undefined;
  const { unpin, isPinned } = useUnpin();
  const goAlong = useEffectEvent(unpin);
  const isOn = follow && !obstacle;

  useEffect(() => {
    if (!isOn) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    let timer = setTimeout(look, INTERVAL_MS);
    let looks = 0;
    async function look() {
      const started = performance.now();
      const request = { address: { table, catalog, warehouse, root } };
      // A writer may be halfway through its commit, so a failure only means another look.
      const newest = document.hidden
        ? { result: metadataLocation }
        : await ask('newestMetadata', request, { signal }).catch(() => undefined);
      if (signal.aborted) return;
      const rest = Math.max(INTERVAL_MS, newest ? REST * (performance.now() - started) : 0);
      setUnreachable(!newest?.result);
      if (newest?.result && newest.result !== metadataLocation) {
        goAlong();
        await animated(() => queryClient.invalidateQueries({ queryKey: ['open'] }));
      } else if (looks++ < RETRIES && document.querySelector('main [role=alert]')) await askAgain();
      if (!signal.aborted) timer = setTimeout(look, rest);
    }
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [isOn, table, catalog, warehouse, root, metadataLocation]);

  return { obstacle, state: isOn ? (unreachable ? 'unreachable' : isPinned ? 'pinned' : 'watching') : undefined };
}
