import type { Review } from '../../../explorer/review/review.ts';
import { assurances, findingText } from '../../../messages/review-text.ts';
import type { LinkChange } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { Badge, Muted } from '../../widgets/blocks.tsx';
import { CellView } from '../../widgets/cell-view.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './review.module.css';

const TONES = { critical: 'error', warning: 'updated', info: 'plain' } as const;

export function ReviewFindings({ review, toList }: { review: Review; toList: LinkChange }) {
  const messages = useMessages();
  const words = messages.diff.review;
  return (
    <ul className={styles.findings}>
      {review.findings.map((finding, i) => (
        <li key={i} data-rule={finding.rule} data-tone={TONES[finding.severity]}>
          <Badge tone={TONES[finding.severity]}>{messages.findings.severities[finding.severity]}</Badge>{' '}
          <strong>{words.titles[finding.rule]}</strong>
          <p>
            {findingText(messages, finding, review)} <Muted>{words.advice[finding.rule]}</Muted>
          </p>
          <p className={styles.evidence}>
            {'examples' in finding &&
              finding.examples.map((where) => (
                <LinkTo
                  key={where}
                  change={
                    finding.rule === 'duplicate-keys'
                      ? { view: 'rows', review: undefined, at: review.range.to, where }
                      : { ...toList, where }
                  }
                >
                  <code>{where}</code>
                </LinkTo>
              ))}
            {'snapshot' in finding && (
              <LinkTo change={{ ...toList, from: undefined, to: finding.snapshot.id }}>
                {messages.profile.seeChanges}
              </LinkTo>
            )}
            {'rows' in finding && (
              <LinkTo change={{ view: 'sql', at: review.range.to, sql: finding.sql }}>{messages.sql.open}</LinkTo>
            )}
          </p>
          {'rows' in finding && (
            <table>
              <thead>
                <tr>
                  {finding.columns.slice(0, 6).map(({ id, name }) => (
                    <th key={id} scope="col">
                      {name}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {finding.rows.map((row, at) => (
                  <tr key={at}>
                    {row.slice(0, 6).map((cell, place) => (
                      <td key={place}>
                        <CellView cell={cell} />
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </li>
      ))}
      {assurances(messages, review).map(({ text, isPassed }) => (
        <li key={text} data-tone={isPassed ? 'added' : 'skipped'}>
          <b aria-hidden="true">{isPassed ? '✓' : '?'}</b> {text}
        </li>
      ))}
    </ul>
  );
}
