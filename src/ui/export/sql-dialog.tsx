import { useState } from 'react';
import type { SqlRequest } from '../../explorer/handoff/queries.ts';
import { Answered, ProblemText } from '../asking/answered.tsx';
import { useAsk } from '../asking/use-ask.ts';
import { useTable } from '../link/table-context.ts';
import { Banner, CodeBlock } from '../widgets/blocks.tsx';
import { Button } from '../widgets/controls.tsx';
import { Modal } from '../widgets/overlays.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { EngineName } from './engine-name.tsx';
import { sparkCommand } from './spark-command.ts';

type Tab = 'spark' | 'trino' | 'command';

/** With `handOff`, it opens at the command that runs the question on Spark. */
export function SqlButton({ request, handOff }: { request: SqlRequest; handOff?: boolean }) {
  const { handoff } = useMessages();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)} title={handoff.title}>
        {handOff ? handoff.large.spark : handoff.button}
      </Button>
      {open && <SqlDialog request={request} first={handOff ? 'command' : 'spark'} onClose={() => setOpen(false)} />}
    </>
  );
}

/** A view's question as SQL, and as the command that runs it on the user's Spark. */
export function SqlDialog({ request, first, onClose }: { request: SqlRequest; first: Tab; onClose: () => void }) {
  const { handoff } = useMessages();
  const { info } = useTable();
  const asked = useAsk('equivalentSql', request);
  const [tab, setTab] = useState<string>(request.address.sandbox ? 'spark' : first);
  const isInSandbox = request.address.sandbox !== undefined;
  const isNarrowed = request.command === 'diff' && (request.kinds ?? request.column ?? request.rows) !== undefined;
  const command = (
    <>
      <p>{handoff.command}</p>
      <CodeBlock text={sparkCommand(request, info)} label={handoff.tabs.command} wrap />
    </>
  );
  return (
    <Modal title={handoff.title} onClose={onClose} width={760}>
      {isInSandbox && <Banner tone="notice">{handoff.inSandbox}</Banner>}
      <Answered asked={asked}>
        {(queries) => {
          const engines = (['spark', 'trino'] as const).map((engine) => {
            const query = queries[engine];
            const content =
              'sql' in query ? (
                <>
                  {isNarrowed && <Banner tone="notice">{handoff.unfiltered}</Banner>}
                  <CodeBlock text={query.sql} label={handoff.tabs[engine]} wrap />
                  <EngineName />
                </>
              ) : (
                <Banner tone="notice">
                  <ProblemText problem={query.refusal} />
                </Banner>
              );
            return { key: engine, label: handoff.tabs[engine], content };
          });
          return (
            <Tabs
              value={tab}
              onChange={setTab}
              tabs={
                isInSandbox ? engines : [...engines, { key: 'command', label: handoff.tabs.command, content: command }]
              }
            />
          );
        }}
      </Answered>
    </Modal>
  );
}
