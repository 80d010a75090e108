import { use, useMemo } from 'react';
import { isZone } from '../../../base/calendar.ts';
import type { StateRequest } from '../../../explorer/session.ts';
import { useFields } from '../../link/link.ts';
import { TableContext } from '../../link/table-context.ts';

/** Where queries run: on the open table, or else on the link's warehouse or catalog. */
export function usePlace(): StateRequest {
  const open = use(TableContext);
  const { table = '', catalog, warehouse, sandbox, at, tz = '' } = useFields('frame');
  return useMemo(
    () => open?.state ?? { address: { table, catalog, warehouse, sandbox }, at, zone: isZone(tz) ? tz : 'UTC' },
    [open, table, catalog, warehouse, sandbox, at, tz],
  );
}
