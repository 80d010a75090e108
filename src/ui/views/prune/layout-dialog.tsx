import { useState } from 'react';
import type { LayoutChoices, LayoutTrial } from '../../../explorer/prune/layout-trial.ts';
import type { Prune } from '../../../explorer/prune/summary.ts';
import type { Amount } from '../../../iceberg/scan/funnel.ts';
import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { EngineName } from '../../export/engine-name.tsx';
import { useTable } from '../../link/table-context.ts';
import { TryIt } from '../../opening/try-it.tsx';
import { Badge, Banner, CodeBlock, Label, Meter, Muted } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Modal } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './layout.module.css';
import { LayoutForm } from './layout-form.tsx';

/** A larger table's rows are read only once the cost has been stated. */
const BYTES_UNASKED = 32 * 2 ** 20;

export function LayoutDialog({ prune, onClose }: { prune: Prune; onClose: () => void }) {
  const { layout: words } = useMessages().prune;
  const asked = useAsk('layoutChoices', useTable().state);
  return (
    <Modal title={words.open} width={880} onClose={onClose}>
      <div className={styles.dialog}>
        <Answered asked={asked}>{(choices) => <Trying prune={prune} choices={choices} />}</Answered>
      </div>
    </Modal>
  );
}

function Trying({ prune, choices }: { prune: Prune; choices: LayoutChoices }) {
  const {
    prune: { layout: words },
    common,
  } = useMessages();
  const { state } = useTable();
  const [{ layout, isValid }, setForm] = useState({ layout: choices.current, isValid: true });
  const [isStarted, setStarted] = useState((prune.totalBytes ?? Infinity) <= BYTES_UNASKED);
  // Beside the user's predicate stand some examples, since a layout that helps one query may harm another.
  const suggested = useAsk('predicateSuggestions', state);
  const examples = suggested.data?.examples.filter(({ kind }) => kind === 'partition' || kind === 'statistics') ?? [];
  const predicates = [
    ...new Set([...(prune.hasFilter ? [prune.request.where ?? ''] : []), ...examples.map(({ where }) => where)]),
  ];
  // A table that fits in one file would show nothing of a layout, so its files keep about the size that they have.
  const { totalBytes = Infinity, totalFiles } = prune;
  const { targetFileBytes } = choices.current;
  const fileBytes =
    totalBytes < targetFileBytes ? 2 ** Math.ceil(Math.log2(totalBytes / totalFiles + 1)) : targetFileBytes;
  const trial = useAsk(
    'layoutTrial',
    isStarted && isValid && !suggested.loading ? { ...state, layout, predicates } : undefined,
  );
  return (
    <>
      <LayoutForm
        choices={choices}
        layout={layout}
        likely={prune.columns}
        fileBytes={fileBytes}
        onChange={(next, valid) => setForm({ layout: next, isValid: valid })}
      />
      {layout.hive && <Banner tone="notice">{words.hive}</Banner>}
      {!isStarted && (
        <Banner
          tone="notice"
          action={
            <Button variant="primary" onClick={() => setStarted(true)}>
              {words.start}
            </Button>
          }
        >
          {words.cost(choices.limits)}
        </Banner>
      )}
      {trial.loading && !trial.data && <Muted>{common.working}</Muted>}
      <Answered asked={trial}>
        {(result) => <Comparison trial={result} where={predicates[0]} isCurrent={!trial.stale} />}
      </Answered>
    </>
  );
}

function Comparison({
  trial,
  where,
  isCurrent,
}: {
  trial: LayoutTrial;
  where: string | undefined;
  isCurrent: boolean;
}) {
  const { before, after, predicates, sample, tinyFiles, statements } = trial;
  const { layout: words } = useMessages().prune;
  const most = Math.max(before.bytes, after.bytes);
  const cell = (amount: Amount, note?: string) => (
    <td>
      {words.amount(amount)}
      <Meter share={amount.bytes / most} />
      {note && <Muted>{note}</Muted>}
    </td>
  );
  return (
    <>
      <p className={styles.basis}>
        <Badge tone="updated">{words.estimate}</Badge> {words.basis(sample)}
      </p>
      <table className={styles.comparison}>
        <thead>
          <tr>
            {Object.values(words.columns).map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {predicates.map((row) => (
            <tr key={row.where}>
              <th scope="row">
                <code>{row.where}</code>
              </th>
              {cell(row.before)}
              {cell(row.after, row.naming && words.naming(row.naming))}
            </tr>
          ))}
          <tr>
            <th scope="row">{words.wholeTable}</th>
            {cell(before, words.partitions(before.partitions))}
            {cell(after, words.partitions(after.partitions))}
          </tr>
        </tbody>
      </table>
      {tinyFiles && <Banner tone="error">{words.tiny(after.files, tinyFiles.meanBytes)}</Banner>}
      {statements.length > 0 && (
        <>
          <Label>{words.statements}</Label>
          <CodeBlock label={words.statements} text={statements.map((statement) => `${statement};`).join('\n')} wrap />
          <EngineName />
          {isCurrent && <TryIt statements={statements} where={where} />}
        </>
      )}
    </>
  );
}
