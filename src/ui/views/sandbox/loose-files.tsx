import type { Change, FileList } from '../../../sandbox/outcome.ts';
import { Card, Muted } from '../../widgets/blocks.tsx';
import { FileName } from '../../widgets/file-name.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { keptFiles } from './moments.ts';
import styles from './sandbox.module.css';
import { useWords } from './words.tsx';

const SHOWN = 12;

/** The files of a statement that no tree can show, because no snapshot in sight leads to them. */
export function LooseFiles({ change }: { change: Change }) {
  const { common } = useMessages();
  const { loose: words } = useWords();
  const { written, discarded, crashed, erased, removed, operation } = change;
  const whole = (files: FileList['files']): FileList => ({ files, count: files.length });
  const lists = [
    ['orphans', whole(crashed ? keptFiles(change) : [])],
    ['discarded', whole(written.filter(({ path }) => discarded.includes(path)))],
    ['erased', erased],
    ['removed', operation ? whole([]) : removed],
  ] as const;
  return lists.map(([name, { files, count }]) => {
    const shown = files.slice(0, SHOWN);
    if (count === 0) return null;
    return (
      <Card key={name} title={words[name]} aria-label={words[name]}>
        <ul className={styles.loose} data-tone={name === 'orphans' ? 'updated' : 'deleted'}>
          {shown.map(({ path, kind }) => (
            <li key={path} title={words.kinds[kind]}>
              <FileName path={path} />
            </li>
          ))}
        </ul>
        {count > shown.length && <Muted>{common.andMore(count - shown.length)}</Muted>}
      </Card>
    );
  });
}
