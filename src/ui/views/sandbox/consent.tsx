/** A script from a link may name a table to fork. Nothing of that table is read until the user agrees. */

import { useEffect } from 'react';
import type { TableAddress } from '../../../catalog/opened.ts';
import type { SandboxRun, SandboxSource } from '../../../sandbox/outcome.ts';
import { useAsk } from '../../asking/use-ask.ts';
import { leavingFor } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { Card, CodeBlock, Fact, Facts, Headline } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { createStore } from '../../widgets/store.ts';
import styles from './sandbox.module.css';
import { useWords } from './words.tsx';

const KEY = 'bergscope.forks';
const PARTS = ['table', 'catalog', 'warehouse', 'metadata', 'root', 'sandbox'] as const;

const keyOf = (address: TableAddress) => JSON.stringify(PARTS.map((part) => address[part] ?? ''));

// Kept for the tab, so that a reload does not ask again.
function restored(): string[] {
  try {
    return sessionStorage.getItem(KEY)?.split('\n') ?? [];
  } catch {
    return [];
  }
}

const allowed = createStore(restored());

export function allowFork(address: TableAddress): void {
  allowed.set([...new Set([...allowed.get(), keyOf(address)])]);
  try {
    sessionStorage.setItem(KEY, allowed.get().join('\n'));
  } catch {
    // Storage is blocked, so a reload will ask.
  }
}

/** A sample is a part of the app, unless the address leads away from it. */
const isSample = ({ table, catalog, root, sandbox, metadata = '' }: TableAddress) =>
  /^sample:\w+(\/\w+)*$/.test(table) && !catalog && !root && !sandbox && /^[\w.-]*$/.test(metadata);

export function useMayRun(source: SandboxSource | undefined): boolean {
  const address = source?.fork?.address;
  const keys = allowed.useValue();
  return !address || isSample(address) || keys.includes(keyOf(address));
}

/** A run's addresses name its fork down to the metadata file. That is the table which the user has allowed. */
export function useAllowPinned(run: SandboxRun | undefined): void {
  const sandbox = run?.fork?.address.sandbox;
  const pinned = useAsk('sandboxSource', sandbox ? { sandbox } : undefined).data?.fork?.address;
  useEffect(() => pinned && allowFork(pinned), [pinned]);
}

export function Consent({ source: { script, fork } }: { source: SandboxSource }) {
  const { consent: words } = useWords();
  const address = fork!.address;
  return (
    <div className={styles.consent}>
      <Headline>{words.title}</Headline>
      <Card>
        <p>{words.about}</p>
        <Facts>
          {PARTS.map((part) => (
            <Fact key={part} name={words.parts[part]}>
              {address[part] ? <code>{address[part]}</code> : undefined}
            </Fact>
          ))}
        </Facts>
        {script && <CodeBlock text={script} label={words.script} wrap />}
      </Card>
      <div className={styles.row}>
        <Button variant="primary" onClick={() => allowFork(address)}>
          {words.allow}
        </Button>
        <LinkTo change={leavingFor({ view: 'sandbox' })}>{words.refuse}</LinkTo>
      </div>
    </div>
  );
}
