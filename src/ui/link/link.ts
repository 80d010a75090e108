import { useMemo, useSyncExternalStore } from 'react';
import {
  type FieldChange,
  type FieldsOf,
  type FieldTexts,
  type Owner,
  readFields,
  withoutSharedNames,
  writeFields,
} from './fields.ts';

/** `#/VIEW?field=value`. It owns the question: everything that a view shows follows from it. */
export interface Link {
  /** Empty for the start screen. */
  view: string;
  fields: FieldTexts;
}

export type LinkChange = FieldChange & { view?: string };

export function parseLink(hash: string): Link {
  const [, view = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const fields = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value !== ''));
  // A typed `tz=+09:00` arrives with its plus as a space.
  if (fields.tz) fields.tz = fields.tz.replace(/^([a-z/]*) (?=\d)/i, '$1+');
  const name = view.replace(/\/$/, '');
  // Links from when SQL was a part of Metadata.
  const { meta = fields.sql && 'sql', ...others } = fields;
  return name === 'metadata' && meta === 'sql' ? { view: 'sql', fields: others } : { view: name, fields };
}

const encode = (text: string): string =>
  new URLSearchParams({ text })
    .toString()
    .slice('text='.length)
    .replaceAll('+', '%20')
    .replace(/%(3A|2F|2C|7E)/g, (code) => decodeURIComponent(code));

export function formatLink({ view, fields }: Link): string {
  const query = Object.entries(fields).flatMap(([name, value]) => (value ? `${encode(name)}=${encode(value)}` : []));
  return `#/${view}${query.length > 0 ? `?${query.join('&')}` : ''}`;
}

let cached = { hash: '', link: parseLink('') };

function currentLink(): Link {
  if (cached.hash !== location.hash) cached = { hash: location.hash, link: parseLink(location.hash) };
  return cached.link;
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

/** The link as text, for making others from it. What a field means is read with `useFields`. */
export const useLink = (): Link => useSyncExternalStore(subscribe, currentLink);

export const useView = (): string => useLink().view;

export function useFields<Of extends Owner>(owner: Of): FieldsOf<Of> {
  const { fields } = useLink();
  return useMemo(() => readFields(owner, fields), [owner, fields]);
}

/** The frame's fields at this instant, for a handler that may run before the next render. */
export const currentFields = (): FieldsOf<'frame'> => readFields('frame', currentLink().fields);

export function changedLink(link: Link, { view = link.view, ...fields }: LinkChange): string {
  const kept = view === link.view ? link.fields : withoutSharedNames(link.fields);
  // A link to a commit or a range from another view is not about the review or the sentence that was open.
  const left = view !== link.view &&
    view === 'diff' &&
    fields.to !== undefined && { review: undefined, rows: undefined };
  // These were chosen within the snapshot or range that is being left.
  const isMoving = (['at', 'from', 'to'] as const).some((name) => name in fields && fields[name] !== kept[name]);
  const sel = /^row:\d+:/.test(kept.sel ?? '') ? undefined : kept.sel;
  const outdated = isMoving &&
    view === link.view && { commit: undefined, target: undefined, rows: undefined, review: undefined, sel };
  const next: FieldTexts = { ...kept, ...left, ...outdated, ...writeFields(fields) };
  // Against another table, `to` is a snapshot of that one, and must not be carried to a view of this one.
  if (link.view === 'diff' && view !== 'diff' && kept.against) {
    const at = next.at === kept.to && kept.from !== 'empty' ? kept.from : next.at;
    Object.assign(next, { at, against: undefined, from: undefined, to: undefined });
  }
  if (view === 'metadata' && next.sql) next.meta ??= 'snapshots';
  return formatLink({ view, fields: next });
}

/** `replace` is for changes too small for Back to undo one by one, such as a keystroke. */
export function navigate(change: LinkChange, mode: 'push' | 'replace' = 'push'): void {
  const hash = changedLink(currentLink(), change);
  if (hash === formatLink(currentLink())) return;
  history[mode === 'push' ? 'pushState' : 'replaceState'](mode === 'push' ? null : history.state, '', hash);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

const LASTING = ['lang', 'tz', 'present'];

/** The change that leaves one table for another, keeping only the reader's language, zone and presenter mode. */
export function leavingFor(change: LinkChange): LinkChange {
  const dropped = Object.keys(currentLink().fields).filter((name) => !LASTING.includes(name));
  return { ...Object.fromEntries(dropped.map((name) => [name, undefined])), ...change };
}
