import { useState } from 'react';
import { renamed, tableSql } from '../../../base/sql-table.ts';
import type { Diagnosis } from '../../../explorer/prune/diagnosis.ts';
import type { Prune } from '../../../explorer/prune/summary.ts';
import { navigate } from '../../link/link.ts';
import { useTable } from '../../link/table-context.ts';
import { TryButton } from '../../opening/try-it.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './prune.module.css';
import { remedyFor } from './remedies.ts';

interface ListProps {
  diagnoses: Diagnosis[];
  prune: Prune;
  isCurrent: boolean;
}

/** The first diagnosis, and the rest on request. Those of an older predicate stay in sight, but cannot be applied. */
export function DiagnosisList({ diagnoses, prune, isCurrent }: ListProps) {
  const { diagnoses: words } = useMessages();
  const { info, table } = useTable();
  const name = tableSql('spark', renamed(info.sqlName, table.engineName));
  const { totalBytes, totalFiles, request } = prune;
  const fileBytes = totalBytes && totalFiles ? Math.ceil(totalBytes / totalFiles) : undefined;
  const [isOpen, setOpen] = useState(false);
  if (diagnoses.length === 0) return null;
  return (
    <section className={styles.diagnoses} aria-label={words.label} data-tone="updated">
      <ul>
        {diagnoses.slice(0, isOpen ? undefined : 1).map((diagnosis) => {
          const [title, advice] = words.wording(diagnosis);
          const { quote, rewrite } = diagnosis;
          return (
            <li key={`${title} ${quote}`}>
              <Icon name="info" size={15} />
              <div>
                <p>
                  {quote && <code className={styles.quote}>{quote}</code>} <strong>{title}</strong> {advice}
                </p>
                {rewrite && (
                  <p className={styles.rewrite}>
                    <code>{rewrite.sql}</code>
                    <span>{words.saving(rewrite.before, rewrite.after)}</span>
                    <Button variant="primary" disabled={!isCurrent} onClick={() => navigate({ where: rewrite.text })}>
                      {words.apply}
                    </Button>
                  </p>
                )}
              </div>
              <TryButton
                statements={remedyFor(diagnosis, name, fileBytes)}
                where={request.where}
                disabled={!isCurrent}
              />
            </li>
          );
        })}
      </ul>
      {diagnoses.length > 1 && (
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? words.fewer : words.more(diagnoses.length - 1)}
        </button>
      )}
    </section>
  );
}
