import { formatIdentifier } from '../../base/identifier.ts';
import { fail, isAbort, type Problem, problemOf } from '../../base/problem.ts';
import type { Store } from '../../base/stores.ts';
import type { TableAddress } from '../../catalog/opened.ts';
import { storeOf } from '../../storage/location.ts';
import type { Context } from '../session.ts';
import { walkCatalog } from './browse.ts';

const STEPS = ['reach', 'cors', 'sign-in', 'list', 'load', 'read'] as const;
const NAMESPACES_TRIED = 12;

type Step = (typeof STEPS)[number];
export type StepState = 'passed' | 'failed' | 'untried' | 'unneeded';

export interface Failure {
  step: Step;
  problem: Problem;
  /** Whose fault it is; undefined for a file on this computer. */
  server: 'catalog' | Store | undefined;
}

export interface Check {
  steps: { step: Step; state: StepState }[];
  failure: Failure | undefined;
  /** The table that was tried: the one asked about, or else the catalog's first. */
  table: string | undefined;
}

/** The step that a problem stops at, where that comes before whatever was being tried. */
function earlyStep(problem: Problem): Step | undefined {
  switch (problem.code) {
    case 'unreachable':
    case 'stalled':
    case 'mixed-content':
    case 'untrusted-certificate':
    case 'link-local':
    case 'host-unapproved':
    case 'launcher-gone':
    case 'launcher-locked':
    case 'location-invalid':
    case 'not-a-catalog':
    case 'odd-reply':
    case 'redirected':
    case 'proxy-invalid':
    case 'proxy-unreachable':
    case 'proxy-refused':
    case 'certificate-unusable':
    case 'catalog-not-given':
    case 'catalog-type':
    case 'database-uri':
      return 'reach';
    case 'cors-blocked':
      return 'cors';
    case 'sign-in-needed':
    case 'sign-in-refused':
    case 'storage-refused':
    case 'header-invalid':
    case 'property-missing':
    case 'profile-unusable':
    case 'insecure-page':
    case 'clock-skew':
    case 'wrong-region':
    case 'database-refused':
    case 'role-unusable':
    case 'cloud-sign-in':
    case 'azure-key-invalid':
    case 'client-certificate-needed':
      return 'sign-in';
    default:
      return undefined;
  }
}

/** Does what opening a table does, a step at a time, and says where that stops. */
export async function checkConnection(address: Partial<TableAddress>, context: Context): Promise<Check> {
  const { connections, work } = context;
  const { catalog, warehouse } = address;
  const states = new Map<Step, StepState>();
  let { table } = address;
  let trying: Step = 'list';
  let server: Failure['server'] = catalog ? 'catalog' : storeOf(table ?? '');
  let failure: Failure | undefined;
  try {
    connections.forgetListings();
    if (catalog && table) states.set('list', 'unneeded');
    else if (catalog) table = await firstTable({ catalog, warehouse }, context);
    trying = 'load';
    const opened = table === undefined ? undefined : await connections.open({ ...address, table }, work);
    if (!opened) states.set('load', 'unneeded');
    trying = 'read';
    const snapshot = opened?.kind === 'table' ? opened.table.metadata.currentSnapshot : undefined;
    const path = snapshot?.manifestList ?? snapshot?.manifests[0];
    if (opened?.kind === 'table' && path) {
      const source = opened.table.open(path, undefined, work.signal);
      server = storeOf(source.name);
      await source.read({ offset: 0, length: 4 });
    } else {
      states.set('read', 'unneeded');
    }
  } catch (error) {
    if (isAbort(error)) throw error;
    const problem = problemOf(error);
    // Once a catalog has listed a table, it has been reached and signed in to.
    const isFirstContact = trying === 'list' || (trying === 'load' && address.table !== undefined);
    const isListing = problem.code === 'cannot-list' || problem.code === 'bucket-missing';
    const step = (isFirstContact && (isListing ? 'list' : earlyStep(problem))) || trying;
    failure = { step, problem, server };
  }
  if ((await connections.connected()).isRelay) states.set('cors', 'unneeded');
  const stop = failure ? STEPS.indexOf(failure.step) : STEPS.length;
  const stateAt = (step: Step, i: number) =>
    i === stop ? 'failed' : (states.get(step) ?? (i < stop ? 'passed' : 'untried'));
  return { steps: STEPS.map((step, i) => ({ step, state: stateAt(step, i) })), failure, table };
}

async function firstTable(catalog: { catalog: string; warehouse: string | undefined }, context: Context) {
  let entered = 0;
  let refusal: Problem | undefined;
  for await (const { name, tables, problems } of walkCatalog(catalog, context, () => ++entered <= NAMESPACES_TRIED)) {
    if (tables[0] !== undefined) return formatIdentifier([...name, tables[0]]);
    refusal ??= problems[0];
  }
  return refusal && fail(refusal);
}
