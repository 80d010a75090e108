import type { TableAddress } from '../../../catalog/opened.ts';
import { type LinkChange, leavingFor } from '../../link/link.ts';
import { keepingSandbox } from '../../link/sandbox-link.ts';

/** The link to one of the listed tables. A sandbox's keeps what is typed in its editor. */
export const into = (address: TableAddress, change: LinkChange = { view: 'overview' }): LinkChange =>
  (address.sandbox ? keepingSandbox : leavingFor)({ ...address, ...change });
