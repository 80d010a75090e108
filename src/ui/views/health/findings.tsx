import type { Finding } from '../../../iceberg/inspect/health/finding.ts';
import { Statements } from '../../export/statements.tsx';
import { navigate, useFields } from '../../link/link.ts';
import { LinkTo, PathLink, SnapshotLink } from '../../link/links.tsx';
import { useTable } from '../../link/table-context.ts';
import { TryIt } from '../../opening/try-it.tsx';
import { Badge, Muted } from '../../widgets/blocks.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { SEVERITY_TONES } from '../../widgets/tone.ts';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './health.module.css';

const EXAMPLES_SHOWN = 6;

/** One is open at a time: the link's `finding`, or else the worst. */
export function Findings({ findings }: { findings: Finding[] }) {
  const { findings: words, health } = useMessages();
  const { finding: open = findings[0]?.rule } = useFields('health');
  return (
    <ul className={styles.findings} aria-label={health.finding.list}>
      {findings.map((finding) => {
        const { rule, severity } = finding;
        const { what, figure, threshold } = words.rules[rule].measure(finding);
        return (
          <li key={rule} data-tone={SEVERITY_TONES[severity]}>
            <button
              type="button"
              className={styles.summary}
              aria-expanded={rule === open}
              onClick={() => navigate({ finding: rule === open ? 'none' : rule }, 'replace')}
            >
              <Icon name={rule === open ? 'down' : 'right'} />
              <span>
                <strong>{words.rules[rule].title}</strong>{' '}
                <Badge tone={SEVERITY_TONES[severity]}>{words.severities[severity]}</Badge>
                <span>{words.rules[rule].message(finding)}</span>
              </span>
              <span className={styles.measure}>
                <span>
                  <b>{figure}</b> {what}
                </span>
                <span>{health.finding.threshold(threshold)}</span>
              </span>
            </button>
            {rule === open && <Detail finding={finding} />}
          </li>
        );
      })}
    </ul>
  );
}

function Detail({ finding }: { finding: Finding }) {
  const { findings, health } = useMessages();
  const { rule, threshold, evidence, examples, fix } = finding;
  const { property } = threshold;
  const shown = evidence ? examples.slice(0, EXAMPLES_SHOWN) : examples;
  return (
    <div className={styles.detail}>
      <p>
        {findings.rules[rule].advice}{' '}
        {property && <Muted>{health.finding[property.isSet ? 'fromProperty' : 'fromDefault'](property.name)}</Muted>}
      </p>
      <div className={styles.examples}>
        {shown.map((example) => (
          <Example key={example} rule={rule} text={example} />
        ))}
        {shown.length < examples.length && <Muted>…</Muted>}
        {evidence && (
          <LinkTo
            change={{
              view: 'metadata',
              meta: evidence.table,
              filter: evidence.where,
              sort: evidence.sort,
              cols: undefined,
            }}
          >
            {health.finding.evidence(evidence.table)} →
          </LinkTo>
        )}
      </div>
      <Statements fix={fix} />
      {/* A fork has none of the table's orphans. */}
      {rule !== 'orphan-files' && <TryIt statements={fix.spark} />}
    </div>
  );
}

function Example({ rule, text }: { rule: Finding['rule']; text: string }) {
  const { info } = useTable();
  if (rule === 'old-snapshots')
    return <SnapshotLink snapshot={info.snapshots.find(({ id }) => id === text)} id={text} />;
  if (rule.endsWith('-manifests')) return <PathLink path={text} selection={`manifest:${text}`} />;
  if (rule === 'piled-deletes' || rule === 'unsorted-files') return <PathLink path={text} selection={`file:${text}`} />;
  const isPath = ['missing-files', 'false-statistics', 'broken-history', 'dangling-deletes', 'orphan-files'].includes(
    rule,
  );
  return isPath ? <PathLink path={text} /> : <Badge>{text}</Badge>;
}
