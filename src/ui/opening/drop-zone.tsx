import { type ChangeEvent, useEffect, useState } from 'react';
import { type Problem, problemOf } from '../../base/problem.ts';
import type { DroppedFile } from '../../storage/dropped.ts';
import { ProblemText } from '../asking/answered.tsx';
import { Icon } from '../widgets/icon.tsx';
import { Modal } from '../widgets/overlays.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { droppedFiles, dropTaker, FOLDER_INPUT, openFiles, pickedFiles } from './dropping.ts';
import styles from './opening.module.css';

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;

type State = 'idle' | 'over' | 'reading' | 'empty' | Problem;

async function take(files: Promise<DroppedFile[]>, setState: (state: State) => void): Promise<void> {
  setState('reading');
  try {
    // A folder or a zip is a table to open, even over the sandbox.
    const isLoose = (await files).length > 0 && (await files).every(({ path }) => !/\/|\.zip$/i.test(path));
    const taker = isLoose ? dropTaker.get() : undefined;
    await (taker ? taker((await files).map(({ file }) => file)) : openFiles(await files));
    setState((await files).length > 0 ? 'idle' : 'empty');
  } catch (error) {
    setState(problemOf(error));
  }
}

/** Takes a folder or a zip that is dropped anywhere on the window, or chosen with `chooseFolder`. */
export function DropZone() {
  const { drop } = useMessages().opening;
  const [state, setState] = useState<State>('idle');
  const isTaken = dropTaker.useValue() !== undefined;

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => unknown) =>
      addEventListener(
        type,
        (event) => {
          if (!hasFiles(event)) return;
          event.preventDefault();
          handle(event);
        },
        listening,
      );
    on('dragover', () => setState('over'));
    on('dragleave', ({ relatedTarget }) => relatedTarget ?? setState('idle'));
    on('drop', ({ dataTransfer }) => take(droppedFiles(dataTransfer!), setState));
    return () => listening.abort();
  }, []);

  const picked = ({ target }: ChangeEvent<HTMLInputElement>) => {
    void take(Promise.resolve(pickedFiles(target.files)), setState);
    // The same folder may be chosen again.
    target.value = '';
  };

  return (
    <>
      <input
        id={FOLDER_INPUT}
        type="file"
        hidden
        aria-label={drop.input}
        onChange={picked}
        {...{ webkitdirectory: '' }}
      />
      {(state === 'over' || state === 'reading') && (
        <div className={styles.drop} data-state={state}>
          <Icon name="folder" size={44} />
          <strong>{drop[isTaken && state === 'over' ? 'overSandbox' : state]}</strong>
          {drop.stays}
        </div>
      )}
      {(state === 'empty' || typeof state === 'object') && (
        <Modal title={drop.failed} onClose={() => setState('idle')}>
          {state === 'empty' ? <p>{drop.empty}</p> : <ProblemText problem={state} />}
        </Modal>
      )}
    </>
  );
}
