import { foundOf } from '../../../base/count.ts';
import type { DiffSummary } from '../../../explorer/diff/summary.ts';
import { count } from '../../../messages/figures.ts';
import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { KINDS, KindLabel } from '../../pictures/change-view.tsx';
import { Card, Muted } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import type { TabProps } from './changes-tab.tsx';
import styles from './diff.module.css';
import { DiffGate } from './diff-gate.tsx';
import { FlowPicture } from './flow-picture.tsx';

export function FilesTab({ diff, request, editor }: TabProps) {
  const words = useMessages().diff.structure;
  const structure = useAsk('diffStructure', diff.outline.data && !diff.outline.problem ? request : undefined);
  return (
    <>
      {editor}
      <Answered asked={structure}>
        {({ changes, inferred }) => (
          <Card title={words.title}>
            {changes.map((change, i) => (
              <p key={i}>{words.change(change)}</p>
            ))}
            {changes.length === 0 && <Muted>{request.against ? words.sameColumns : words.none}</Muted>}
            {inferred && <Muted>{words.inferred}</Muted>}
          </Card>
        )}
      </Answered>
      <DiffGate diff={diff}>
        {(summary) => (
          <>
            {summary.flow.links.length > 0 && <FlowPicture flow={summary.flow} isLinked={!request.against} />}
            <ByPartition summary={summary} />
          </>
        )}
      </DiffGate>
    </>
  );
}

function ByPartition({ summary: { partitions, partitionCount } }: { summary: DiffSummary }) {
  const { diff, common } = useMessages();
  const words = diff.breakdown;
  const unlisted = foundOf(partitionCount) - partitions.length;
  return (
    <Card title={words.byPartition} className={styles.partitions}>
      {partitions.length === 0 ? (
        <Muted>{partitionCount === 0 ? words.noRows : diff.partial.noneYet}</Muted>
      ) : (
        <table className={styles.table}>
          <thead>
            <tr>
              <th scope="col">{words.partition}</th>
              {KINDS.map((kind) => (
                <th key={kind} scope="col">
                  <KindLabel kind={kind} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {partitions.map(({ name, counts }) => (
              <tr key={name}>
                <th scope="row">{name || <Muted>{words.unpartitioned}</Muted>}</th>
                {KINDS.map((kind) => (
                  <td key={kind}>
                    {foundOf(counts[kind]) > 0 ? count(counts[kind]) : <Muted>{count(counts[kind])}</Muted>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {unlisted > 0 && <Muted>{common.andMore(unlisted)}</Muted>}
    </Card>
  );
}
