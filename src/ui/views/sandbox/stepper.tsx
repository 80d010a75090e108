import type { Change } from '../../../sandbox/outcome.ts';
import { navigate } from '../../link/link.ts';
import { useStepKeys } from '../../present/step-keys.ts';
import { Button } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { keptFiles, type Stage, stageOf, stagesOf } from './moments.ts';
import styles from './sandbox.module.css';
import { useWords } from './words.tsx';

/** Walks through a commit in the order that its files were written. */
export function Stepper({ change, stage }: { change: Change; stage: Stage }) {
  const { steps: words } = useWords();
  const stages = stagesOf(change);
  const index = stages.indexOf(stage);
  const goTo = (to: Stage | undefined) => to && navigate({ stage: to }, 'replace');
  const move = (by: 1 | -1) => goTo(stages[index + by]);
  useStepKeys(move, true);
  const files = keptFiles(change).filter((file) => stageOf(file) === stage);
  return (
    <>
      <div className={styles.stepper} role="group" aria-label={words.label}>
        <Button aria-label={words.back} aria-disabled={index === 0} onClick={() => move(-1)}>
          <Icon name="left" />
        </Button>
        <ol>
          {stages.map((each, i) => (
            <li key={each}>
              <button
                type="button"
                aria-current={i === index ? 'step' : undefined}
                data-passed={i < index}
                onClick={() => goTo(each)}
              >
                {words.names[each]}
              </button>
            </li>
          ))}
        </ol>
        <Button variant="primary" aria-label={words.next} aria-disabled={stage === 'pointer'} onClick={() => move(1)}>
          <Icon name="right" />
        </Button>
      </div>
      <p className={styles.sentence} aria-live="polite">
        {words.says[stage](files, change.before === undefined)}
      </p>
    </>
  );
}
