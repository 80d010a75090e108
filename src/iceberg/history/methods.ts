/**
 * Compares three ways to ask what changed in a range: a query on row lineage, Spark's changelog view, and our diff.
 * Nothing runs in an engine. What each would return or miss is worked out from the diff, and from the diffs of the
 * range's commits.
 */
import type { Work } from '../../base/work.ts';
import { type Diff, type DiffPlan, NO_ROW } from '../diff/diff.ts';
import { keyColumns } from '../diff/keys.ts';
import type { DiffOptions } from '../diff/plan.ts';
import { listEntries, matchEntries } from '../diff/select.ts';
import { CHANGE_KINDS, indexesWhere, KIND } from '../diff/side.ts';
import { ValueReader } from '../diff/values.ts';
import type { Snapshot } from '../spec/metadata.ts';
import { fieldsById } from '../spec/types.ts';
import { type Value, valueKey } from '../spec/values.ts';
import { commitDiff, commitsOf } from './changelog.ts';

/** Some entries of a diff: the net one, or that of `commit`. */
interface Entries {
  diff: Diff;
  commit?: Snapshot;
  entries: Uint32Array;
}

export type Refusal = 'no-lineage' | 'not-ancestor' | 'expired' | 'delete-files' | 'unorderable' | 'too-many';

/** What one way of asking "what changed?" gives for a range. */
export type Method =
  | { refusal: Refusal; missed: Entries[] }
  | { refusal?: undefined; returned: number; unchanged: number; missed: Entries[] };

export type Methods = Record<'lineage' | 'changelog' | 'diff', Method>;

/** Comparing the methods keeps a text for each changed row. */
const MOST_CHANGES = 1_000_000;

export async function changesOf(diff: Diff, work: Work): Promise<Uint32Array> {
  return listEntries(diff, await matchEntries(diff, CHANGE_KINDS, undefined, work), { kinds: CHANGE_KINDS });
}

export async function compareMethods(diff: Diff, work: Work): Promise<Methods> {
  const changes = await changesOf(diff, work);
  const net = await netDiff(diff, changes, work);
  const changelog = await sparkChangelog(diff, changes, work);
  // A changelog that cannot be made also misses the changes that were undone within the range.
  if (changelog.refusal) changelog.missed.push(...net.missed);
  return { lineage: lineageQuery(diff, changes, net.missed), changelog, diff: net };
}

/** `WHERE _last_updated_sequence_number > N` on the later side. */
function lineageQuery(diff: Diff, changes: Uint32Array, passing: Entries[]): Method {
  const { range } = diff.plan;
  if (range.to.snapshot?.firstRowId === undefined)
    return { refusal: 'no-lineage', missed: [{ diff, entries: changes }, ...passing] };
  const since = range.from.snapshot?.sequenceNumber ?? -1;
  const isReturned = (entry: number) => diff.afterOf(entry) !== NO_ROW && (diff.after.sequence(entry) ?? -1) > since;
  const returned = indexesWhere(diff.after.count, isReturned);
  const unchanged = returned.filter((entry) => diff.after.kinds[entry]! >= KIND.touched);
  // A row that changed and changed back is returned, though nothing in it differs.
  const seen = new Set(passing.length > 0 ? Array.from(unchanged, (entry) => diff.after.rowId(entry)) : []);
  const unseen = passing.map((part) => ({
    ...part,
    entries: part.entries.filter((e) => !seen.has(part.diff.rowId(e))),
  }));
  const missed = [{ diff, entries: changes.filter((entry) => !isReturned(entry)) }, ...unseen];
  return { returned: returned.length, unchanged: unchanged.length, missed };
}

async function changelogRefusal({ table, route, pairing }: DiffPlan): Promise<Refusal | undefined> {
  if (route.broken) return 'expired';
  if (route.undone.length > 0) return 'not-ancestor';
  for (const snapshot of route.applied.filter(({ operation }) => operation !== 'replace'))
    if ((await table.manifestFiles(snapshot)).some(({ content }) => content === 'deletes')) return 'delete-files';
  const { currentSchema } = table.metadata;
  const isUnorderable = [...fieldsById(currentSchema).values()].some(({ field }) =>
    ['map', 'variant'].includes(field.type.kind),
  );
  return isUnorderable && pairing.key.length === 0 ? 'unorderable' : undefined;
}

/** `create_changelog_view`: the whole rows that each commit other than a `replace` removed and added. */
async function sparkChangelog(diff: Diff, changes: Uint32Array, work: Work): Promise<Method> {
  const { plan } = diff;
  const refusal = await changelogRefusal(plan);
  if (refusal) return { refusal, missed: [{ diff, entries: changes }] };
  const text = (row: Value[]) => valueKey({ kind: 'struct', fields: plan.fields }, row);
  const seen = new Set<string>();
  let returned = 0;
  for await (const part of eachCommit(plan, { wholeRows: true }, work)) {
    if (part.commit?.operation === 'replace') continue;
    returned += part.entries.length;
    if (returned > MOST_CHANGES) return { refusal: 'too-many', missed: [] };
    for await (const pairs of new ValueReader(part.diff, work).pairs(part.entries))
      for (const { before, after } of pairs) seen.add(text((after ?? before)!));
  }
  const missed: number[] = [];
  for await (const pairs of new ValueReader(diff, work).pairs(changes))
    for (const { entry, before, after } of pairs) if (!seen.has(text((after ?? before)!))) missed.push(entry);
  return { returned, unchanged: 0, missed: [{ diff, entries: Uint32Array.from(missed) }] };
}

/** The net diff misses a row that came and went, or that changed and changed back. */
async function netDiff(diff: Diff, changes: Uint32Array, work: Work): Promise<Method> {
  const { plan } = diff;
  const whole = { returned: changes.length, unchanged: 0 };
  if (plan.route.broken) return { refusal: 'expired', missed: [] };
  if (plan.route.undone.length + plan.route.applied.length <= 1) return { ...whole, missed: [] };
  if (changes.length > MOST_CHANGES) return { refusal: 'too-many', missed: [] };
  const net = new Set(await identities({ diff, entries: changes }, work));
  const options = { key: plan.pairing.key.map(({ field }) => field.id), wholeRows: plan.pairing.by === 'rows' };
  const missed: Entries[] = [];
  for await (const part of eachCommit(plan, options, work)) {
    if (part.entries.length > MOST_CHANGES) return { refusal: 'too-many', missed: [] };
    const own = await identities(part, work, plan.pairing.by === 'row-id');
    const entries = part.entries.filter((_, i) => !net.has(own[i]!));
    if (entries.length > 0) missed.push({ ...part, entries });
  }
  return { ...whole, missed };
}

async function* eachCommit(plan: DiffPlan, options: DiffOptions, work: Work): AsyncGenerator<Entries> {
  const commits = commitsOf(plan);
  for (const [done, { snapshot }] of commits.entries()) {
    work.progress('snapshots', done, commits.length);
    const diff = await commitDiff(plan, snapshot, options, work.withoutProgress());
    yield { diff, commit: snapshot, entries: await changesOf(diff, work) };
  }
}

/** What makes a row the same row in every commit of the range. */
async function identities({ diff, entries }: Entries, work: Work, byId = diff.plan.pairing.by === 'row-id') {
  const { fields, pairing } = diff.plan;
  if (byId) return Array.from(entries, (entry) => String(diff.rowId(entry)));
  const texts: string[] = [];
  for await (const pairs of new ValueReader(diff, work).pairs(entries)) {
    const columns = fields.map((_, i) => ({ get: (row: number) => (pairs[row]!.after ?? pairs[row]!.before)![i]! }));
    const isKeyed = pairing.key.length > 0;
    const parts = isKeyed ? keyColumns(pairing.key, fields, columns) : columns;
    const named = isKeyed ? pairing.key.map(({ field }) => field) : fields;
    for (let row = 0; row < pairs.length; row++)
      texts.push(parts.map((part, i) => valueKey(named[i]!.type, part.get(row))).join());
  }
  return texts;
}
