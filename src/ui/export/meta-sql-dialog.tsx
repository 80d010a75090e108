import { useState } from 'react';
import type { MetaRequest } from '../../explorer/meta/query.ts';
import { Answered } from '../asking/answered.tsx';
import { useAsk } from '../asking/use-ask.ts';
import { Banner, CodeBlock, Muted } from '../widgets/blocks.tsx';
import { Modal } from '../widgets/overlays.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { EngineName } from './engine-name.tsx';

/** The query of a metadata table, as each engine spells it. */
export function MetaSqlDialog({ request, onClose }: { request: MetaRequest; onClose: () => void }) {
  const { handoff, metadata } = useMessages();
  const asked = useAsk('metaElsewhere', request);
  const [tab, setTab] = useState('spark');
  const labels = { spark: handoff.tabs.spark, trino: handoff.tabs.trino, dremio: 'Dremio' };
  return (
    <Modal title={handoff.title} onClose={onClose} width={760}>
      <Answered asked={asked}>
        {(queries) => {
          const tabs = (['spark', 'trino', 'dremio'] as const).map((key) => {
            const [label, sql] = [labels[key], queries[key]];
            const content = sql ? (
              <>
                <CodeBlock text={sql} label={label} wrap />
                {key !== 'spark' && <Muted>{metadata.elsewhere.note}</Muted>}
                <EngineName />
              </>
            ) : (
              <Banner tone="notice">{metadata.elsewhere.absent}</Banner>
            );
            return { key, label, content };
          });
          return <Tabs value={tab} onChange={setTab} tabs={tabs} />;
        }}
      </Answered>
    </Modal>
  );
}
