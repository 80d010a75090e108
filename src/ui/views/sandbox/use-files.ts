import { useEffect, useEffectEvent } from 'react';
import { tell } from '../../../worker/client.ts';
import { askAgain } from '../../asking/use-ask.ts';
import { dropTaker } from '../../opening/dropping.ts';
import type { Runner } from './use-runner.ts';

/** Makes a table of each file that is dropped on the window, or handed to the function that it returns. */
export function useFiles(script: string, { runAhead }: Runner): (files: File[]) => Promise<void> {
  async function take(files: File[]) {
    const statements: string[] = [];
    for (const file of files)
      statements.push(...(await tell(`sandbox file ${file.name}`, 'sandboxDrop', { files: [file] })).result.statements);
    // After a reload the script has the statement already, and only lacked the file.
    const fresh = statements.filter((statement) => !script.includes(statement));
    if (fresh.length < statements.length) await askAgain();
    if (fresh.length > 0) void runAhead(fresh.join('\n'));
  }
  const onDrop = useEffectEvent(take);
  useEffect(() => {
    dropTaker.set((files) => onDrop(files));
    return () => dropTaker.set(undefined);
  }, []);
  return take;
}
