import { leavingFor, navigate, useFields, useView } from '../link/link.ts';
import { toSandbox } from '../link/sandbox-link.ts';
import { useOtherLanguage } from '../preferences/language.ts';
import { prefer } from '../preferences/preferences.ts';
import { copyText } from '../widgets/controls.tsx';
import { useMessages } from '../widgets/use-messages.ts';

/** One list of these drives the shortcuts, the palette and the help. */
export interface Command {
  label: string;
  /** A `KeyboardEvent.key`. */
  key: string;
  run: () => void;
}

export function switchTheme(): void {
  const theme =
    document.documentElement.dataset.theme || (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
  prefer({ theme: theme === 'dark' ? 'light' : 'dark' });
}

/** The commands of every screen. */
export function useGeneralCommands(): Command[] {
  const { present, shell } = useMessages();
  const { commands } = shell;
  const other = useOtherLanguage();
  const view = useView();
  const { present: isPresenting } = useFields('frame');
  return [
    { label: commands.openTable, key: 'o', run: () => navigate(leavingFor({ view: '' })) },
    { label: commands.goTo(present.lessons), key: '8', run: () => navigate(leavingFor({ view: 'lessons' })) },
    { label: commands.goTo(shell.sandbox.name), key: '9', run: () => navigate(toSandbox(view)) },
    { label: present[isPresenting ? 'leave' : 'start'], key: 'p', run: () => navigate({ present: !isPresenting }) },
    { label: shell.copyLink, key: 'y', run: () => void copyText(location.href) },
    { label: shell.switchTheme, key: 't', run: switchTheme },
    { label: commands.switchLanguage(other.name), key: 'l', run: other.choose },
  ];
}
