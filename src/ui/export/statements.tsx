import { use } from 'react';
import type { Fix } from '../../iceberg/inspect/health/finding.ts';
import { TableContext } from '../link/table-context.ts';
import { CodeBlock, Muted } from '../widgets/blocks.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { EngineName } from './engine-name.tsx';
import styles from './statements.module.css';

/** Statements to copy for each engine, over the name that they call the table by. */
export function Statements({ fix }: { fix: Partial<Fix> }) {
  const { handoff } = useMessages();
  const formatVersion = use(TableContext)?.info.formatVersion ?? 0;
  const engines = Object.entries({ Spark: fix.spark, Trino: fix.trino });
  return (
    <>
      <dl className={styles.commands}>
        {engines.map(
          ([engine, statements]) =>
            statements && (
              <div key={engine}>
                <dt>{engine}</dt>
                <dd>
                  {statements.length > 0 ? (
                    <CodeBlock text={statements.map((statement) => `${statement};`).join('\n')} label={engine} wrap />
                  ) : (
                    <Muted>{engine === 'Trino' && formatVersion > 2 ? handoff.trinoVersion : handoff.none}</Muted>
                  )}
                </dd>
              </div>
            ),
        )}
      </dl>
      {engines.some(([, statements]) => statements?.length) && <EngineName />}
    </>
  );
}
