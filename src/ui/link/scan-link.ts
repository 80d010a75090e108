import type { ScanSummary } from '../../explorer/sql/query.ts';
import { type LinkChange, leavingFor } from './link.ts';
import { keepingSandbox } from './sandbox-link.ts';

/** Prune, on the table and with the filter of one of a query's scans. */
export const planOfScan = ({ address, at, where }: ScanSummary, sql?: string): LinkChange =>
  (address.sandbox ? keepingSandbox : leavingFor)({ view: 'prune', ...address, metadata: undefined, at, where, sql });
