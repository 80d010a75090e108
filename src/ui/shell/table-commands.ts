import { navigate, useFields } from '../link/link.ts';
import { useGoToSnapshot } from '../link/links.tsx';
import { select } from '../link/selection.ts';
import { useTable } from '../link/table-context.ts';
import { useFork } from '../opening/try-it.tsx';
import { switchView, VIEW_NAMES, type ViewName } from '../views/index.ts';
import { useMessages } from '../widgets/use-messages.ts';
import type { Command } from './commands.ts';

/** Moves the view along the timeline: through every snapshot, or only those of its own branch. */
export function useStep(among: 'all' | 'branch'): (steps: number) => void {
  const { info, snapshot } = useTable();
  const goTo = useGoToSnapshot();
  return (steps) => {
    const own = info.snapshots.find(({ id }) => id === snapshot?.id);
    const line = info.snapshots.filter(({ id, lane }) => among === 'all' || lane === own?.lane || id === own?.parentId);
    const index = line.findIndex(({ id }) => id === snapshot?.id);
    const next = line[Math.max(0, Math.min(line.length - 1, index + steps))];
    if (next) navigate(goTo(next.id));
  };
}

const NUMBERED: ViewName[] = VIEW_NAMES.filter((name) => name !== 'sql');

const focus =
  (selector: string, otherwise = selector) =>
  () =>
    (document.querySelector<HTMLElement>(selector) ?? document.querySelector<HTMLElement>(otherwise))?.focus();

/** The commands that need an open table. */
export function useTableCommands(view: ViewName): Command[] {
  const { shell } = useMessages();
  const { commands } = shell;
  const fields = useFields('frame');
  const goTo = useGoToSnapshot();
  const step = useStep('branch');
  const fork = useFork();
  return [
    ...VIEW_NAMES.map((name) => ({
      label: commands.goTo(shell.views[name]),
      key: name === 'sql' ? 's' : String(NUMBERED.indexOf(name) + 1),
      run: () => navigate(switchView(view, name, fields)),
    })),
    { label: commands.older, key: '[', run: () => step(-1) },
    { label: commands.newer, key: ']', run: () => step(1) },
    { label: commands.current, key: '0', run: () => navigate(goTo(undefined)) },
    { label: commands.editPredicate, key: '/', run: focus('[data-predicate]') },
    {
      label: commands.inspect,
      key: 'i',
      run: fields.sel ? focus('aside [role=tab][aria-selected=true]', 'aside button') : () => select('snapshot'),
    },
    { label: shell.sandbox.fork, key: 'f', run: () => fork() },
    { label: commands.clearSelection, key: 'Escape', run: () => select(undefined) },
  ];
}
