import { autocompletion } from '@codemirror/autocomplete';
import { useQuery } from '@tanstack/react-query';
import { use, useMemo, useState } from 'react';
import { ask } from '../../../worker/client.ts';
import { SqlField, type SqlFieldProps } from '../../editor/sql-field.tsx';
import { TableContext } from '../../link/table-context.ts';
import { useMessages } from '../../widgets/use-messages.ts';
import { completionSources, dialect } from './completion.ts';
import styles from './sql.module.css';
import type { Schema } from './use-schema.ts';

export function SqlEditor({ schema: { tables }, ...props }: SqlFieldProps & { schema: Schema }) {
  const { sql: words } = useMessages();
  const hasTable = use(TableContext) !== undefined;
  // DuckDB knows its functions, and starts while the query is being typed.
  const [isUsed, setUsed] = useState(false);
  const functions = useQuery({ queryKey: ['sqlFunctions'], queryFn: () => ask('sqlFunctions', null), enabled: isUsed })
    .data?.result;
  const extensions = useMemo(
    () => [
      dialect.extension,
      autocompletion({ icons: false, override: completionSources(tables, functions ?? [], hasTable) }),
    ],
    [tables, functions, hasTable],
  );
  return (
    <SqlField
      {...props}
      label={words.editor}
      hint={words.placeholder}
      extensions={extensions}
      className={styles.editor}
      onFocus={() => setUsed(true)}
    />
  );
}
