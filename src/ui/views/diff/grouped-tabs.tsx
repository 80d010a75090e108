import type { DiffRequest } from '../../../explorer/diff/request.ts';
import { useAsk } from '../../asking/use-ask.ts';
import { navigate, useFields } from '../../link/link.ts';
import { useTable } from '../../link/table-context.ts';
import { isMistake } from '../../predicate/predicate-editor.tsx';
import { Muted } from '../../widgets/blocks.tsx';
import { Button, Segmented } from '../../widgets/controls.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { AuditTab } from './audit-tab.tsx';
import type { TabProps } from './changes-tab.tsx';
import styles from './diff.module.css';
import { DiffGate } from './diff-gate.tsx';
import { MethodsTab } from './methods-tab.tsx';
import { RepairStep } from './repair-step.tsx';
import { RollbackTab } from './rollback-tab.tsx';
import { BisectTab, CopiesTab } from './search-tabs.tsx';

const LINEAGE_PARTS = ['methods', 'audit', 'copies'] as const;

/** The tab that holds what a link's `tab` names. */
export function tabOf(named: string | undefined): string | undefined {
  if (named === 'bisect' || named === 'rollback') return 'restore';
  return LINEAGE_PARTS.some((part) => part === named) ? 'lineage' : named === 'breakdown' ? 'files' : named;
}

/** Whether Restore shows its rollback. Beside a search that blames another commit, the range's statement would mislead. */
export function useShowsRollback(): boolean {
  const { tab } = useFields('diff');
  const { where } = useFields('frame');
  const { state, snapshot } = useTable();
  const found = useAsk('bisectRows', where && tab === 'restore' ? { ...state, where } : undefined);
  const isBlamed = !found.stale && found.data?.stretches[0]?.first.id === snapshot?.id;
  return tab === 'rollback' || (tab === 'restore' && (!where || isBlamed));
}

/** From a bad row to its commit, and on to the statement that repairs or undoes it. */
export function RestoreTab({ request }: { request: DiffRequest }) {
  const { tabs, tabsAbout, rollback } = useMessages().diff;
  const showsRollback = useShowsRollback();
  const step = (number: number, name: 'bisect' | 'repair' | 'rollback') => (
    <h2 className={styles.step}>
      {number}. {tabs[name]} <Muted>{tabsAbout[name]}</Muted>
    </h2>
  );
  return (
    <>
      {step(1, 'bisect')}
      <BisectTab />
      {step(2, 'repair')}
      <RepairStep />
      {step(3, 'rollback')}
      {showsRollback ? (
        <RollbackTab request={request} />
      ) : (
        <p>
          <Button onClick={() => navigate({ tab: 'rollback' })}>{rollback.preview}</Button>
        </p>
      )}
    </>
  );
}

export function LineageTab({ diff, request, editor }: TabProps) {
  const { tabs, tabsAbout } = useMessages().diff;
  const { tab } = useFields('diff');
  const part = LINEAGE_PARTS.find((name) => name === tab) ?? 'methods';
  return (
    <>
      <div className={styles.inline}>
        <Segmented
          label={tabs.lineage}
          options={LINEAGE_PARTS.map((value) => ({ value, label: tabs[value] }))}
          value={part}
          onChange={(next) => navigate({ tab: next })}
        />
        <Muted>{tabsAbout[part]}</Muted>
      </div>
      {part === 'audit' && <AuditTab keyColumns={request.key} />}
      {part === 'copies' && <CopiesTab />}
      {part === 'methods' && isMistake(diff.summary.problem) && editor}
      {part === 'methods' && (
        <DiffGate diff={diff}>{({ partial }) => !partial && <MethodsTab request={request} />}</DiffGate>
      )}
    </>
  );
}
