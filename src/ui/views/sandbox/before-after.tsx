import type { TableAddress } from '../../../catalog/opened.ts';
import { bytes, count } from '../../../messages/figures.ts';
import { ProblemBanner } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { useFields } from '../../link/link.ts';
import { Card } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './sandbox.module.css';
import { useWords } from './words.tsx';

function useFigures(address: TableAddress, where: string | undefined) {
  const state = { address, zone: 'UTC' };
  const asked = [
    useAsk('totals', state),
    useAsk('tree', state),
    useAsk('open', { address }),
    useAsk('health', { ...state, checks: ['metadata', 'files'] }),
    useAsk('prune', where ? { ...state, where } : undefined),
  ] as const;
  const fresh = <Result,>({ data, stale }: { data: Result | undefined; stale: boolean }) => (stale ? undefined : data);
  const [opened, health] = [fresh(asked[2]), fresh(asked[3])];
  return {
    totals: fresh(asked[0]),
    manifests: fresh(asked[1])?.manifests.length,
    snapshots: opened?.kind === 'table' ? opened.snapshots.length : undefined,
    findings: health?.failures.length === 0 ? health.findings.map(({ rule }) => rule) : undefined,
    plan: fresh(asked[4]),
    problem: asked.find(({ problem }) => problem)?.problem ?? health?.failures[0]?.problem,
  };
}

type Figures = ReturnType<typeof useFigures>;

/** A table as it was, and as the statements have left it. Both sides are read by the ordinary questions. */
export function BeforeAfter({ before, after }: { before: TableAddress; after: TableAddress }) {
  const { findings } = useMessages();
  const { compare: words } = useWords();
  const { reads: where } = useFields('sandbox');
  const [was, is] = [useFigures(before, where), useFigures(after, where)];
  const counted = (n: number | undefined) => (n === undefined ? undefined : count(n));
  const columns: [name: string, figure: (side: Figures) => string | undefined][] = [
    [words.dataFiles, ({ totals }) => counted(totals?.dataFiles)],
    [words.deleteFiles, ({ totals }) => counted(totals?.deleteFiles)],
    [words.size, ({ totals }) => totals && bytes(totals.bytes)],
    [words.manifests, ({ manifests }) => counted(manifests)],
    [words.snapshots, ({ snapshots }) => counted(snapshots)],
    [words.findings, (side) => counted(side.findings?.length)],
  ];
  const onlyIn = (one: Figures, other: Figures) =>
    one.findings
      ?.filter((rule) => other.findings?.includes(rule) === false)
      .map((rule) => findings.rules[rule].title) ?? [];
  const [mended, arisen] = [onlyIn(was, is), onlyIn(is, was)];
  const problem = was.problem ?? is.problem;
  const pair = (figure: (side: Figures) => string | undefined) => (
    <dd>
      {figure(was) ?? '…'} → <b data-changed={figure(was) !== figure(is)}>{figure(is) ?? '…'}</b>
    </dd>
  );
  return (
    <Card aria-label={words.label}>
      <dl className={styles.compare}>
        {where && (
          <div className={styles.reads}>
            <dt>
              {words.reads} <code>{where}</code>
            </dt>
            {pair(({ plan }) => plan && words.read(plan.funnel.kept, plan.totalFiles))}
          </div>
        )}
        {columns.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            {pair(figure)}
          </div>
        ))}
      </dl>
      {mended.length + arisen.length > 0 && (
        <p className={styles.aside}>
          {mended.length > 0 && <span>{words.mended(mended)}</span>}{' '}
          {arisen.length > 0 && <span>{words.arisen(arisen)}</span>}
        </p>
      )}
      {problem && <ProblemBanner problem={problem} />}
    </Card>
  );
}
