import { useEffect, useEffectEvent, useState } from 'react';
import type { SandboxSource } from '../../../sandbox/outcome.ts';
import { ask } from '../../../worker/client.ts';
import { navigate } from '../../link/link.ts';
import { type ForkRequest, requestedFork } from '../../link/sandbox-link.ts';
import { allowFork } from './consent.tsx';
import { statementEnds } from './script-text.ts';
import { scriptChange } from './use-script.ts';

/** A table of the sandbox needs no fork: its own script goes on. */
async function sourceFor({ address, name }: ForkRequest): Promise<SandboxSource> {
  if (address.sandbox) return (await ask('sandboxSource', { sandbox: address.sandbox })).result;
  allowFork(address);
  // Advice names moments by today's clock.
  return { script: '', fork: { address, name }, startMs: Date.now() };
}

/** Puts a fork that the page asked for into the link, and runs its statements. True until the link has it. */
export function useArrival(runAll: () => unknown): boolean {
  const request = requestedFork.useValue();
  const [arrived, setArrived] = useState<ForkRequest>();
  useEffect(() => {
    if (!request) return undefined;
    let isHere = true;
    void sourceFor(request)
      .then((source) => {
        if (!isHere) return;
        const draft = request.statements.map((statement) => `${statement};`).join('\n');
        const since = statementEnds(source.script).length;
        navigate({ ...scriptChange({ source, draft }), since: since > 0 ? String(since) : undefined }, 'replace');
        setArrived(request);
      })
      .finally(() => requestedFork.set(undefined));
    return () => {
      isHere = false;
    };
  }, [request]);

  const start = useEffectEvent(runAll);
  useEffect(() => {
    if (arrived?.statements.length && !arrived.waits) start();
  }, [arrived]);
  return request !== undefined;
}
