import { useEffect, useState } from 'react';
import type { LessonMessages } from '../../messages/lessons.ts';
import { ProblemBanner } from '../asking/answered.tsx';
import { writeFields } from '../link/fields.ts';
import { currentFields, type Link, leavingFor, navigate, useFields, useLink } from '../link/link.ts';
import { LinkTo } from '../link/links.tsx';
import { animated } from '../present/animate.ts';
import { useStepKeys } from '../present/step-keys.ts';
import { Banner, CodeBlock } from '../widgets/blocks.tsx';
import { Button } from '../widgets/controls.tsx';
import { Icon } from '../widgets/icon.tsx';
import { bookmark } from './bookmarks.ts';
import { LESSON_NAMES, type Stop, useFacts, useLessonMessages, useRoute } from './course.ts';
import styles from './lesson-panel.module.css';
import { Prose } from './prose.tsx';
import type { LessonName, StepWords } from './step.ts';
import { useHighlight } from './use-highlight.ts';

/** Fields that change how a question is shown, and not what it asks. */
const MANNER = ['lang', 'tz', 'present', 'sel', 'step'];

function isAt({ view, fields }: Link, { link: { view: stopView, ...change } }: Stop): boolean {
  const here: Link['fields'] = { ...fields, view };
  const there: Link['fields'] = { ...writeFields(change), view: stopView };
  return Object.keys({ ...here, ...there }).every((name) => MANNER.includes(name) || here[name] === there[name]);
}

/** The lesson beside the views. The link's `lesson` and `step` keep it open wherever the reader wanders. */
export default function LessonPanel() {
  const { lesson: named = '' } = useFields('frame');
  const lesson = LESSON_NAMES.find((name) => name === named);
  const { data: words, problem } = useLessonMessages();
  const route = useRoute(lesson);
  const failure = problem ?? route.problem;
  if (words && lesson && route.data) return <Lesson key={lesson} lesson={lesson} route={route.data} words={words} />;
  return (
    <section className={styles.panel} data-lesson aria-busy={!failure && (!words || lesson !== undefined)}>
      <div className={styles.body}>
        {failure && <ProblemBanner problem={failure} />}
        {words && !lesson && <Banner tone="notice">{words.unknownLesson(named)}</Banner>}
        {words && (failure || !lesson) && <LinkTo change={leavingFor({ view: 'lessons' })}>{words.all}</LinkTo>}
      </div>
    </section>
  );
}

function Lesson({ lesson, route, words }: { lesson: LessonName; route: Stop[]; words: LessonMessages }) {
  const link = useLink();
  const { step: named, present } = useFields('frame');
  const indexOf = (id: string | undefined) =>
    Math.max(
      0,
      route.findIndex((stop) => stop.id === id),
    );
  const index = indexOf(named);
  const stop = route[index]!;
  const topic = words.topics[lesson];
  // `Steps` has checked each step's figures against its words.
  const said = (topic.steps as Record<string, unknown>)[stop.id] as StepWords;
  const { data: facts, problem } = useFacts(stop);
  useFacts(route[index + 1]);
  const [folded, setFolded] = useState(false);
  const isOnPath = isAt(link, stop);
  useHighlight(isOnPath ? stop.step.highlight : undefined, stop.id);

  // A step's short link names no view or table.
  const isArriving = link.view === 'lessons';
  useEffect(() => {
    // The address changes before its event comes, so this lesson may be drawn once more under another's link.
    const now = currentFields();
    if (now.lesson !== lesson || now.step !== named) return;
    if (isArriving) navigate(leavingFor({ ...stop.link, step: named ?? stop.id }), 'replace');
    bookmark(lesson, stop.id);
  }, [isArriving, lesson, named, stop]);

  const following = LESSON_NAMES[LESSON_NAMES.indexOf(lesson) + 1];
  const move = (by: 1 | -1) =>
    void animated(() => {
      // From the link as it is by now, so that two quick presses move two steps.
      const to = indexOf(currentFields().step) + by;
      if (to >= 0) navigate(leavingFor(route[to]?.link ?? { view: 'lessons', lesson: following }));
    });
  useStepKeys(move, present);

  return (
    <section
      className={styles.panel}
      data-lesson
      aria-label={topic.title}
      aria-busy={isArriving || !(facts ?? problem)}
    >
      <div className={styles.head}>
        <LinkTo change={leavingFor({ view: 'lessons' })} title={words.all}>
          {LESSON_NAMES.indexOf(lesson) + 1} · {topic.title}
        </LinkTo>
        <Button
          variant="quiet"
          className={styles.fold}
          aria-label={folded ? words.unfold : words.fold}
          data-folded={folded}
          onClick={() => setFolded(!folded)}
        >
          <Icon name="down" />
        </Button>
        <Button
          variant="quiet"
          aria-label={words.leave}
          title={words.leave}
          onClick={() => navigate({ lesson: undefined, step: undefined })}
        >
          <Icon name="close" />
        </Button>
      </div>
      <div className={styles.body} data-folded={folded} aria-live="polite">
        <article key={stop.id}>
          {named !== undefined && named !== stop.id && <Banner tone="notice">{words.unknownStep(named)}</Banner>}
          <h2>{said.title}</h2>
          {problem && <ProblemBanner problem={problem} />}
          {facts && <Prose text={said.text(facts.figures)} />}
          {facts?.sql && <CodeBlock text={facts.sql} label={words.sql} wrap />}
          {facts && said.answer && (
            <details>
              <summary>{words.showAnswer}</summary>
              <Prose text={said.answer(facts.figures)} />
            </details>
          )}
        </article>
      </div>
      {!isOnPath && !isArriving && (
        <p className={styles.away}>
          <span>{words.away}</span> <LinkTo change={leavingFor(stop.link)}>{words.comeBack}</LinkTo>
        </p>
      )}
      {index === route.length - 1 && (
        <LinkTo className={styles.yourself} change={leavingFor({ view: 'sandbox', exercise: lesson })}>
          <Icon name="flask" size={18} />
          <span>
            <strong>{words.yourself.title}</strong> <small>{words.yourself.about}</small>
          </span>
          <Icon name="right" />
        </LinkTo>
      )}
      <div className={styles.foot}>
        <Button disabled={index === 0} onClick={() => move(-1)}>
          {words.back}
        </Button>
        <ol aria-label={words.position(index + 1, route.length)}>
          {route.map((other, i) => (
            <li key={other.id}>
              <LinkTo
                change={leavingFor(other.link)}
                aria-label={words.position(i + 1, route.length)}
                aria-current={i === index ? 'step' : undefined}
                data-passed={i < index}
              />
            </li>
          ))}
        </ol>
        <Button variant="primary" onClick={() => move(1)}>
          {index < route.length - 1 ? words.next : following ? words.nextLesson : words.all}
        </Button>
      </div>
    </section>
  );
}
