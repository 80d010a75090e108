import type { ComponentType } from 'react';
import type { Messages } from '../../messages/index.ts';
import { type OnDemand, onDemand } from '../asking/on-demand.tsx';
import type { FieldsOf } from '../link/fields.ts';
import type { LinkChange } from '../link/link.ts';

export type ViewName = keyof Messages['shell']['views'];

interface ViewEntry {
  View: OnDemand<object>;
  /** Shows `from` to `to` rather than one snapshot. */
  ranged?: true;
  /** A tab that comes first in the inspector, for a manifest or a file, while this view is open. */
  inspectorTab?: { label: (messages: Messages) => string; Tab: ComponentType<{ kind: string; id: string }> };
}

/** In the header's order. Each loads on first use. */
export const VIEWS: Record<ViewName, ViewEntry> = {
  overview: { View: onDemand(() => import('./overview/overview-view.tsx')) },
  tree: { View: onDemand(() => import('./tree/tree-view.tsx')) },
  prune: {
    View: onDemand(() => import('./prune/prune-view.tsx')),
    inspectorTab: { label: ({ why }) => why.tab, Tab: onDemand(() => import('./prune/why-tab.tsx')) },
  },
  diff: { View: onDemand(() => import('./diff/diff-view.tsx')), ranged: true },
  rows: { View: onDemand(() => import('./rows/rows-view.tsx')) },
  sql: { View: onDemand(() => import('./sql/sql-view.tsx')) },
  metadata: { View: onDemand(() => import('./metadata/metadata-view.tsx')) },
  health: { View: onDemand(() => import('./health/health-view.tsx')) },
};

export const VIEW_NAMES = Object.keys(VIEWS) as ViewName[];

/** The view that a link asks for, or else the first. */
export const viewNamed = (name: string): ViewName => VIEW_NAMES.find((known) => known === name) ?? 'overview';

/** The link's change for going to a view, which carries the chosen snapshot between `at` and `to`. */
export function switchView(from: ViewName, to: ViewName, fields: FieldsOf<'frame'>): LinkChange {
  if (VIEWS[from].ranged === VIEWS[to].ranged) return { view: to };
  if (!VIEWS[to].ranged) return { view: to, at: fields.to };
  return fields.at === fields.to ? { view: to } : { view: to, to: fields.at, from: undefined };
}
