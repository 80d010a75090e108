import { use, useState } from 'react';
import { sqlName } from '../../../base/sql-dialects.ts';
import { matcher } from '../../../base/typed.ts';
import { META_NAMES } from '../../../iceberg/inspect/meta/names.ts';
import { ProblemText } from '../../asking/answered.tsx';
import { TableContext } from '../../link/table-context.ts';
import { Muted } from '../../widgets/blocks.tsx';
import { SearchInput } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './sql.module.css';
import type { Schema } from './use-schema.ts';

/** Beyond this, the search finds the rest. */
const LISTED = 200;

interface SchemaListProps {
  schema: Schema;
  onInsert: (text: string) => void;
  onQuery: (sql: string) => void;
}

export function SchemaList({ schema: { tables, problem, expanded, toggle }, onInsert, onQuery }: SchemaListProps) {
  const { sql, common } = useMessages();
  const words = sql.schema;
  const open = use(TableContext);
  const [search, setSearch] = useState('');
  const matches = matcher(search);
  const found = tables.flatMap((table) => {
    const isNamed = matches(table.name.join('.'));
    const columns = (table.columns ?? []).filter(({ name }) => isNamed || matches(name));
    return isNamed || columns.length > 0 ? { ...table, columns, isNamed } : [];
  });
  const preview = (table: string) => onQuery(`SELECT *\nFROM ${table}\nLIMIT 100`);
  const more = (total: number) =>
    total > LISTED && (
      <li>
        <Muted>{common.andMore(total - LISTED)}</Muted>
      </li>
    );
  return (
    <section className={styles.schema} aria-label={words.label}>
      <SearchInput label={words.search} value={search} onChange={setSearch} />
      {problem && <ProblemText problem={problem} />}
      <ul>
        {found.slice(0, LISTED).map(({ name, columns, isNamed, problem: own }) => {
          const id = name.join('.');
          const isOpen = !isNamed || expanded.includes(id) !== (found.length === 1 || open?.info.name.join('.') === id);
          return (
            <li key={id}>
              <div>
                <button type="button" aria-expanded={isOpen} title={id} onClick={() => toggle(id)}>
                  <Icon name={isOpen ? 'down' : 'right'} size={12} />
                  <span>{id}</span>
                </button>
                <button
                  type="button"
                  aria-label={words.preview(id)}
                  title={words.preview(id)}
                  onClick={() => preview(sqlName('duckdb', ...name))}
                >
                  <Icon name="table" size={12} />
                </button>
              </div>
              {isOpen && own && <ProblemText problem={own} />}
              {isOpen && (
                <ul>
                  {columns.slice(0, LISTED).map((column) => (
                    <li key={column.id}>
                      <button
                        type="button"
                        title={column.type}
                        onClick={() => onInsert(sqlName('duckdb', column.name))}
                      >
                        <span>{column.name}</span> <Muted>{column.type.replace(/[(<].*/, '')}</Muted>
                      </button>
                    </li>
                  ))}
                  {more(columns.length)}
                </ul>
              )}
            </li>
          );
        })}
        {more(found.length)}
      </ul>
      {open && (
        <details>
          <summary>{words.metadata}</summary>
          <ul>
            {META_NAMES.map((name) => (
              <li key={name}>
                <button type="button" onClick={() => preview(name)}>
                  {name}
                </button>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
