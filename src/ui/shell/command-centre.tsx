import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent, useId, useState } from 'react';
import { Empty } from '../widgets/blocks.tsx';
import { Button, TextInput } from '../widgets/controls.tsx';
import { Icon } from '../widgets/icon.tsx';
import { Modal } from '../widgets/overlays.tsx';
import { takesKeys } from '../widgets/takes-keys.ts';
import { useMessages } from '../widgets/use-messages.ts';
import styles from './command-centre.module.css';
import type { Command } from './commands.ts';

/** Listens for shortcuts. `?` and Ctrl-K open the palette, which lists them all and so is the help too. */
export function CommandCentre({ commands }: { commands: Command[] }) {
  const { commands: words } = useMessages().shell;
  const [open, setOpen] = useState(false);

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const modified = event.ctrlKey || event.metaKey;
    const typing = event.isComposing || takesKeys(event);
    const plain = !modified && !event.altKey && !typing && !event.defaultPrevented;
    // The start screen opens with the focus in its field, and nothing that is typed in a field begins with `?`.
    const isBlank =
      event.target instanceof HTMLInputElement &&
      event.target.type === 'text' &&
      event.target.value === '' &&
      !event.target.closest('[role=dialog]');
    const opens = modified ? event.key === 'k' : event.key === '?' && (plain || isBlank);
    const command = plain ? commands.find(({ key }) => key === event.key) : undefined;
    if (!opens && !command) return;
    event.preventDefault();
    if (opens) setOpen(true);
    command?.run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  return (
    <>
      <Button variant="quiet" onClick={() => setOpen(true)} aria-label={words.title} title={`${words.title} (?)`}>
        <Icon name="keyboard" size={16} />
      </Button>
      {open && <Palette commands={commands} onClose={() => setOpen(false)} />}
    </>
  );
}

function Palette({ commands, onClose }: { commands: Command[]; onClose: () => void }) {
  const { commands: words } = useMessages().shell;
  const id = useId();
  const [{ text, active }, setState] = useState({ text: '', active: 0 });
  const matches = commands.filter(({ label }) => label.toLowerCase().includes(text.trim().toLowerCase()));
  const run = (command: Command | undefined) => {
    onClose();
    // After the dialog has handed the focus back, so that a command can move it.
    setTimeout(() => command?.run(), 20);
  };
  const onKeyDown = (event: ReactKeyboardEvent) => {
    const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
    if (step === 0 && event.key !== 'Enter') return;
    event.preventDefault();
    if (step === 0) run(matches[active]);
    else setState({ text, active: (active + step + matches.length) % Math.max(1, matches.length) });
  };
  return (
    <Modal title={words.title} onClose={onClose} width={680}>
      <TextInput
        role="combobox"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={matches[active] && `${id}-${active}`}
        aria-label={words.search}
        placeholder={words.search}
        value={text}
        style={{ width: '100%' }}
        onChange={(event) => setState({ text: event.target.value, active: 0 })}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" aria-label={words.title} className={styles.palette}>
        {matches.map((command, i) => (
          <button
            key={command.key}
            id={`${id}-${i}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={i === active}
            onClick={() => run(command)}
          >
            {command.label} <kbd>{command.key === 'Escape' ? 'Esc' : command.key}</kbd>
          </button>
        ))}
      </div>
      {matches.length === 0 && <Empty>{words.noMatch}</Empty>}
      <p className={styles.otherKeys}>{words.otherKeys}</p>
    </Modal>
  );
}
