import type { TableInfo } from '../../../explorer/table/open.ts';
import type { BranchRow } from '../../../explorer/tree/grouping.ts';
import type { Change as Mark, Tree } from '../../../explorer/tree/tree.ts';
import { useAsk } from '../../asking/use-ask.ts';
import { navigate } from '../../link/link.ts';
import { keepingSandbox } from '../../link/sandbox-link.ts';
import { failedBranch, leafOf, manifestCard, useBranches, useExpansions } from '../../pictures/tree-nodes.tsx';
import { FileName } from '../../widgets/file-name.tsx';
import type { Tone } from '../../widgets/tone.ts';
import { TreeDiagram } from '../../widgets/tree-diagram.tsx';
import type { TreeBranch, TreeCard, TreeLeaf } from '../../widgets/tree-layout.ts';
import { TreeOutline } from '../../widgets/tree-outline.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { keptFiles, STAGES, type Stage, stateAt, type TableAt } from './moments.ts';
import styles from './sandbox.module.css';
import { useWords } from './words.tsx';

/** What the statement did to a file. While stepping, a file that it has yet to write is `pending`. */
type Fate = 'added' | 'reused' | 'removed' | 'pending';

const LOOKS: Record<Fate, { tone: Tone; marker: TreeLeaf['marker'] }> = {
  added: { tone: 'added', marker: 'plus' },
  reused: { tone: 'plain', marker: 'dot' },
  removed: { tone: 'deleted', marker: 'minus' },
  pending: { tone: 'skipped', marker: 'ring' },
};

const NARROWEST = 800;

interface TreeProps {
  table: TableAt;
  info: TableInfo;
  tree: Tree;
  stage: Stage | undefined;
  width: number;
}

/** The Tree view marks files by a snapshot's commit. This marks them by a statement, which may have made no snapshot. */
export function StatementTree({ table: { moment, branch, change }, info, tree, stage = 'pointer', width }: TreeProps) {
  const messages = useMessages();
  const { tree: words, common } = messages;
  const { pane } = useWords();
  const state = stateAt(moment, branch);
  const { expansionOf, show } = useExpansions();
  const { known, onRange } = useBranches('treeBranch', tree.manifests, (manifest) => ({
    ...state,
    manifest,
    expansion: expansionOf(manifest),
  }));
  const earlier = change?.removed.count && change.before ? stateAt(change.before, branch) : undefined;
  const before = useAsk('tree', earlier);

  const written = new Set(change && !change.crashed ? keptFiles(change).map(({ path }) => path) : []);
  const isCommit = tree.manifestList !== undefined && written.has(tree.manifestList);
  const hasReached = (wanted: Stage) => STAGES.indexOf(stage) >= STAGES.indexOf(wanted);
  const fateOf = (isNew: boolean, when: Stage): Fate => (!isNew ? 'reused' : hasReached(when) ? 'added' : 'pending');
  const card = (id: string, title: TreeCard['title'], caption: string, fate: Fate): TreeCard => ({
    id,
    title,
    caption:
      fate === 'pending'
        ? `${caption} · ${pane.notYet}`
        : fate === 'added'
          ? `${caption} · ${pane.fates.added}`
          : caption,
    tone: LOOKS[fate].tone,
  });

  const hasMoved = written.has(info.metadataLocation);
  const snapshot = info.snapshots.find(({ id }) => id === moment.snapshotId);
  const trunk: TreeCard[] = [
    {
      id: 'pointer',
      title: <code>{info.name.slice(-2).join('.')}</code>,
      caption: pane.pointer[!hasMoved ? 'still' : hasReached('pointer') ? 'moved' : 'waiting'],
      tone: !hasMoved ? 'plain' : hasReached('pointer') ? 'updated' : 'skipped',
    },
    card('metadata', <FileName path={info.metadataLocation} />, pane.metadata, fateOf(hasMoved, 'metadata')),
  ];
  if (snapshot) {
    const list = tree.manifestList === undefined ? words.noList : <FileName path={tree.manifestList} />;
    trunk.push(
      {
        id: 'snapshot',
        title: <code>{words.snapshotTitle(snapshot, common.snapshot(snapshot))}</code>,
        caption: words.snapshot(snapshot.operation),
        tone: LOOKS[fateOf(isCommit, 'metadata')].tone,
      },
      card('list', list, pane.list, fateOf(isCommit, 'list')),
    );
  }

  // A cherry-pick's commit adds files that an earlier statement wrote.
  const hasNewFiles = isCommit && change?.reason.kind !== 'cherry-pick';
  const leaf = (manifest: string, row: BranchRow<Mark>): TreeLeaf[] => {
    if (row.mark === 'removed-earlier' || (row.mark === 'removed' && !isCommit)) return [];
    const base = leafOf(messages, row, (key, shown) => show(manifest, key, shown));
    const own = fateOf(row.mark === 'added' && hasNewFiles, 'files');
    const fate = row.mark === 'removed' ? 'removed' : own;
    const isLeaving = fate === 'removed' && !hasReached('pointer');
    const { tone, marker } = LOOKS[isLeaving ? 'reused' : fate];
    if (row.kind === 'more') return [{ ...base, tone }];
    const { partition, recordCount } = row.kind === 'file' ? row.file : row.group;
    const kind = row.kind === 'file' && row.file.kind !== 'data' ? row.file.kind : undefined;
    const about = [kind && words.fileKinds[kind], partition].filter(Boolean).join(' · ');
    const aside = (
      <span className={styles.figures}>
        <span title={about}>{about}</span> <span>{common.rows(recordCount)}</span>
      </span>
    );
    const detail = isLeaving ? pane.leaving : pane.fates[fate];
    return [{ ...base, tone, aside, detail, marker: row.kind === 'file' ? marker : base.marker }];
  };

  const branches = tree.manifests.map(({ path, content, liveFiles }): TreeBranch => {
    const { data, problem } = known.get(path) ?? {};
    if (problem) return failedBranch(messages, path, problem);
    const fate = fateOf(written.has(path), 'manifests');
    return {
      card: manifestCard(path, pane.manifest(content, liveFiles, pane.fates[fate]), LOOKS[fate].tone),
      leaves: data?.flatMap((row) => leaf(path, row)) ?? [],
      note: data && pane.noLiveFiles,
    };
  });
  const listed = new Set(tree.manifests.map(({ path }) => path));
  const dropped = (before.stale ? [] : (before.data?.manifests ?? [])).filter(({ path }) => !listed.has(path));
  const gone = dropped.map(({ path, content, liveFiles }) => ({
    card: hasReached('pointer')
      ? manifestCard(path, pane.manifest(content, liveFiles, pane.fates.removed), 'deleted')
      : manifestCard(path, pane.manifest(content, liveFiles, pane.leaving), 'plain'),
    leaves: [],
    note: pane.dropped,
  }));

  const inspect = (sel: string) => {
    const { address, at } = (gone.some((each) => each.card.id === sel) && earlier) || state;
    navigate(keepingSandbox({ view: 'tree', ...address, at, sel }));
  };
  const picture = { label: words.label, trunk, branches: [...branches, ...gone], onSelect: inspect, onRange };
  if (width < NARROWEST) return <TreeOutline {...picture} />;
  return (
    <TreeDiagram
      {...picture}
      headings={[words.columns.trunk, snapshot && words.columns.manifests, snapshot && words.columns.files]}
      narrowest={NARROWEST - 20}
      selected={undefined}
    />
  );
}
