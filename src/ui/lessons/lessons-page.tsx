import { ProblemBanner } from '../asking/answered.tsx';
import { Busy } from '../asking/busy.tsx';
import { keepEngine, useEngineState, useOfflineState } from '../asking/offline.ts';
import { leavingFor, useFields } from '../link/link.ts';
import { LinkTo } from '../link/links.tsx';
import { isSolved } from '../preferences/solved.ts';
import { Hero } from '../widgets/blocks.tsx';
import { Button } from '../widgets/controls.tsx';
import { Icon } from '../widgets/icon.tsx';
import { bookmarkOf } from './bookmarks.ts';
import { LESSON_NAMES, LESSONS, useLessonMessages, useRoute } from './course.ts';
import styles from './lessons-page.module.css';

export default function LessonsPage() {
  const { data: words, problem } = useLessonMessages();
  const { lesson: chosen } = useFields('frame');
  const opening = LESSON_NAMES.find((name) => name === chosen);
  const route = useRoute(opening);
  const offline = useOfflineState();
  const engine = useEngineState('check');
  if (problem) return <ProblemBanner problem={problem} />;
  if (!words) return <Busy />;
  // The lesson's panel is about to go to its step.
  if (opening && !route.problem) return <Busy />;
  return (
    <div className={styles.page}>
      <Hero title={words.title} about={words.about} />
      <ol className={styles.lessons}>
        {LESSON_NAMES.map((lesson, i) => {
          const steps = Object.keys(LESSONS[lesson]);
          const left = steps.indexOf(bookmarkOf(lesson) ?? '');
          return (
            <li key={lesson}>
              <LinkTo className={styles.start} change={leavingFor({ view: 'lessons', lesson })}>
                <small>{words.lesson(i + 1)}</small> <strong>{words.topics[lesson].title}</strong>
              </LinkTo>
              <p>{words.topics[lesson].about}</p>
              <div>
                {words.steps(steps.length)}
                {left > 0 && left < steps.length - 1 && (
                  <LinkTo change={leavingFor({ view: 'lessons', lesson, step: steps[left] })}>
                    {words.resume(left + 1)}
                  </LinkTo>
                )}
                {left === steps.length - 1 && <Icon name="check" />}
                <LinkTo change={leavingFor({ view: 'sandbox', exercise: lesson })}>
                  {words.exercise(i + 1, isSolved(lesson))}
                </LinkTo>
              </div>
            </li>
          );
        })}
        <li className={styles.sandbox}>
          <LinkTo className={styles.start} change={leavingFor({ view: 'sandbox' })}>
            <small>{words.sandbox.label}</small> <strong>{words.sandbox.title}</strong>
          </LinkTo>
          <p>{words.sandbox.about}</p>
          <Icon name="flask" size={26} />
        </li>
      </ol>
      <p className={styles.offline} role="status" data-offline={offline}>
        <Icon name={offline === 'ready' ? 'check' : 'info'} /> {words.offline[offline]}{' '}
        {offline === 'ready' && engine !== 'unavailable' && words.sandbox[engine]}
        {offline === 'ready' && (engine === 'absent' || engine === 'failed') && (
          <Button onClick={() => void keepEngine('save')}>{words.sandbox.save}</Button>
        )}
      </p>
    </div>
  );
}
