import { useEffect, useRef } from 'react';
import type { StatementOutcome } from '../../../sandbox/outcome.ts';
import { LinkTo } from '../../link/links.tsx';
import styles from './sandbox.module.css';
import { noteBetween } from './script-text.ts';
import { useWords } from './words.tsx';

interface LogProps {
  script: string;
  statements: StatementOutcome[];
  /** The number of the statement in sight, from 1. */
  chosen: number;
}

const SHOWN_CHARACTERS = 2000;

/** What has been run. Choosing a statement shows the tables as it left them. */
export function StatementLog({ script, statements, chosen }: LogProps) {
  const { log: words, story } = useWords();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const box = list.current;
    const item = box?.children[chosen - 1];
    if (!box || !(item instanceof HTMLElement)) return undefined;
    // Only the list scrolls: on a phone, scrollIntoView would move the whole page.
    const reveal = () => {
      const least = item.offsetTop + item.offsetHeight - box.clientHeight;
      box.scrollTo({ top: Math.min(item.offsetTop, Math.max(least, box.scrollTop)) });
    };
    const observer = new ResizeObserver(reveal);
    observer.observe(box);
    return () => observer.disconnect();
  }, [chosen, statements.length]);
  if (statements.length === 0) return null;
  return (
    <ol ref={list} className={styles.log} aria-label={words.label}>
      {statements.map((statement, i) => {
        const { text, from, problem } = statement;
        const note = noteBetween(script, statements[i - 1]?.to ?? 0, from);
        return (
          <li key={from} data-tone={problem ? 'error' : 'plain'}>
            <LinkTo
              change={{
                after: i + 1 < statements.length ? String(i + 1) : undefined,
                stage: undefined,
                show: undefined,
              }}
              aria-current={i + 1 === chosen ? 'step' : undefined}
            >
              <b>{i + 1}</b> <strong>{story.headline(statement)}</strong> {note && <small>{note}</small>}{' '}
              <code>{text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}</code>
            </LinkTo>
          </li>
        );
      })}
    </ol>
  );
}
