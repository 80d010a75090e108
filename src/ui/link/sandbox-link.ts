/** The ways into the sandbox and back to it. None of this loads the sandbox itself. */
import type { TableAddress } from '../../catalog/opened.ts';
import { createStore } from '../widgets/store.ts';
import { type FieldChange, type FieldTexts, fieldNames } from './fields.ts';
import { currentFields, formatLink, type LinkChange, leavingFor, navigate, parseLink } from './link.ts';

export interface ForkRequest {
  address: TableAddress;
  /** The name that `statements` call the table by. */
  name: string[];
  statements: string[];
  /** Leaves them in the editor, for the user to finish and run. */
  waits?: boolean;
}

/** What the page itself asked the sandbox to do on arrival. No link can set it. */
export const requestedFork = createStore<ForkRequest | undefined>(undefined);

const questionIn = ({ at, from, to, where, tab }: FieldTexts) => ({ at, from, to, where, tab });

/** To the view and the question that a fork was made from. */
export function backFromFork(origin: string | undefined, address: TableAddress): LinkChange {
  const { view, fields } = parseLink(origin ?? '');
  return leavingFor({ view: view || 'overview', ...address, ...questionIn(fields) });
}

/** The predicate goes along, so that the sandbox can say what it reads before and after. */
export function forkIntoSandbox(request: ForkRequest, where?: string): void {
  const { view, fields } = parseLink(location.hash);
  const origin = formatLink({ view, fields: questionIn(fields) }).replace('#/', '');
  requestedFork.set(request);
  navigate(leavingFor({ view: 'sandbox', origin, reads: where }));
}

/** Leaves everything but the sandbox's own fields. */
export function keepingSandbox(change: LinkChange): LinkChange {
  const own = fieldNames('sandbox');
  const left: FieldChange = Object.fromEntries(Object.entries(leavingFor({})).filter(([name]) => !own.includes(name)));
  return { ...left, ...change };
}

/** Back to the script from one of its tables, and from anywhere else to an empty sandbox. */
export function toSandbox(view: string): LinkChange {
  const isWithin = view === 'sandbox' || currentFields().sandbox !== undefined;
  return (isWithin ? keepingSandbox : leavingFor)({ view: 'sandbox' });
}
