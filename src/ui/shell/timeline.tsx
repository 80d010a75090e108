import { type KeyboardEvent, type PointerEvent, useEffect, useMemo, useState } from 'react';
import type { Lane } from '../../explorer/table/snapshots.ts';
import { dateTime } from '../../messages/figures.ts';
import { navigate, useView } from '../link/link.ts';
import { LinkTo, useGoToSnapshot } from '../link/links.tsx';
import { useSelection } from '../link/selection.ts';
import { useTable } from '../link/table-context.ts';
import { OPERATIONS, OperationMark, OperationShape } from '../pictures/operation-mark.tsx';
import { toReview } from '../pictures/review-links.tsx';
import { useUnusual } from '../pictures/use-profile.ts';
import { viewNamed } from '../views/index.ts';
import { useMessages } from '../widgets/use-messages.ts';
import { useViewport } from '../widgets/use-viewport.ts';
import { useStep } from './table-commands.ts';
import styles from './timeline.module.css';
import { axisLabels, edgePath, laneY, timelineScale } from './timeline-layout.ts';

const VOLUME_HEIGHT = 13;

export function Timeline() {
  const { shell, diff } = useMessages();
  const { snapshots, lanes, pending } = useTable().info;
  if (snapshots.length === 0)
    return (
      <section className={styles.empty} aria-label={shell.timeline.label}>
        {shell.timeline.empty}
      </section>
    );
  const laneName = (lane: Lane) =>
    lane.kind === 'branch'
      ? lane.name
      : lane.kind === 'branches'
        ? shell.timeline.branches(lane.count)
        : shell.timeline.detached;
  const reviewed = (lane: Lane) =>
    pending.findLast(({ name, isStaged }) =>
      lane.kind === 'branch' ? name === lane.name : lane.kind === 'detached' && isStaged,
    )?.name;
  return (
    <section className={styles.timeline} aria-label={shell.timeline.label} data-picture={shell.timeline.label}>
      <div className={styles.lanes} style={{ paddingTop: laneY(-0.5) }}>
        {lanes.map((lane, i) => (
          <div key={i} title={laneName(lane)} style={{ lineHeight: `${laneY(1) - laneY(0)}px` }}>
            {reviewed(lane) ? (
              <LinkTo
                change={toReview(reviewed(lane)!)}
                title={diff.review.reviewOf(reviewed(lane)!)}
                aria-label={`${laneName(lane)}: ${diff.review.reviewOf(reviewed(lane)!)}`}
              >
                {laneName(lane)}
              </LinkTo>
            ) : (
              laneName(lane)
            )}
          </div>
        ))}
      </div>
      <Track />
      <ul className={styles.legend}>
        {OPERATIONS.map((operation) => (
          <li key={operation}>
            <OperationMark operation={operation} /> {operation}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The snapshots in sight. A click picks one; in a view of a range, a drag or a shift-click picks two. */
function Track() {
  const { common, shell, profile } = useMessages();
  const { info, snapshot, from, zone, ...open } = useTable();
  const ranged = open.ranged && !open.isAgainst;
  const { snapshots, lanes, refs } = info;
  const { attach, element, width, left } = useViewport();
  const goTo = useGoToSnapshot();
  const step = useStep('all');
  const [hover, setHover] = useState<number>();
  const [anchor, setAnchor] = useState<number>();

  // Reading each commit's manifests is a cost of Overview and of a column's inspector.
  // Until one is opened, the marks come from the metadata file alone.
  const [isDeep, setDeep] = useState(false);
  const [view, selection] = [viewNamed(useView()), useSelection()];
  if (!isDeep && (view === 'overview' || selection?.startsWith('column:'))) setDeep(true);
  const [shallow, deep] = [useUnusual(0), useUnusual(isDeep ? undefined : 0)];
  const unusual = (deep.data ?? shallow.data)?.unusual;
  const notesOf = useMemo(() => new Map(unusual?.map(({ snapshot: { id }, notes }) => [id, notes])), [unusual]);

  const indexOf = useMemo(() => new Map(snapshots.map(({ id }, index) => [id, index])), [snapshots]);
  const parents = useMemo(() => snapshots.map(({ parentId }) => indexOf.get(parentId ?? '')), [snapshots, indexOf]);
  const scale = timelineScale(snapshots.length, width);
  const point = (index: number): [number, number] => [scale.x(index), laneY(snapshots[index]!.lane)];
  const height = laneY(Math.max(1, lanes.length) - 1) + 30;
  const chosen = indexOf.get(snapshot?.id ?? '');
  const start = ranged ? indexOf.get(from.snapshot?.id ?? '') : undefined;
  const dragging = anchor !== undefined && hover !== undefined && anchor !== hover;
  const ends = dragging ? [anchor, hover] : [start, chosen].filter((index) => index !== undefined);

  const chosenX = scale.x(chosen ?? snapshots.length - 1);
  useEffect(() => {
    if (element && (chosenX < element.scrollLeft + 20 || chosenX > element.scrollLeft + width - 20)) {
      element.scrollTo({ left: chosenX - width / 2 });
    }
  }, [element, chosenX, width]);

  const [first, last] = [scale.indexAt(left - 80), scale.indexAt(left + width + 80)];
  const shown = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const edges: { index: number; d: string }[] = [];
  for (let index = first; index < snapshots.length; index++) {
    const parent = parents[index];
    if (parent !== undefined && parent <= last) edges.push({ index, d: edgePath(point(parent), point(index)) });
  }
  const flags = shown.flatMap((index) => {
    const { id, lane: row } = snapshots[index]!;
    const lane = lanes[row];
    const names = refs.filter((ref) => ref.snapshotId === id && !(lane?.kind === 'branch' && lane.name === ref.name));
    const [note] = notesOf.get(id) ?? [];
    if (note) return { index, text: `⚠ ${note.column ?? profile.kinds[note.kind]}`, isUnusual: true };
    return names[0]
      ? {
          isUnusual: false,
          index,
          text: `${names[0].type === 'tag' ? '⚑ ' : ''}${names[0].name}${names.length > 1 ? ` +${names.length - 1}` : ''}`,
        }
      : [];
  });

  const largest = Math.max(1, ...shown.map((index) => snapshots[index]!.volume ?? 0));

  const indexUnder = ({ clientX, currentTarget }: PointerEvent) => {
    // Presenter mode enlarges the track.
    const box = currentTarget.getBoundingClientRect();
    return scale.indexAt(((clientX - box.left) * width) / box.width + left);
  };
  const pick = (event: PointerEvent) => {
    const index = indexUnder(event);
    const other = event.shiftKey ? chosen : anchor;
    setAnchor(undefined);
    if (anchor === undefined) return;
    if (!ranged || other === undefined || other === index) navigate(goTo(snapshots[index]!.id));
    else navigate({ from: snapshots[Math.min(index, other)]!.id, to: snapshots[Math.max(index, other)]!.id });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -snapshots.length, End: snapshots.length }[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    step(steps);
  };
  const describe = (index: number) => {
    const info = snapshots[index]!;
    const names = refs.filter(({ snapshotId }) => snapshotId === info.id).map(({ name }) => name);
    const rolledBack = info.rolledBack && shell.timeline.rolledBack;
    const volume = info.volume !== undefined && common.rows(info.volume);
    return [common.snapshot(info), info.operation, dateTime(info.timestampMs, zone), ...names, rolledBack, volume]
      .filter(Boolean)
      .join(' · ');
  };

  return (
    <div className={styles.track}>
      <div
        ref={attach}
        className={styles.scroller}
        role="slider"
        tabIndex={0}
        aria-label={shell.timeline.label}
        aria-valuemin={1}
        aria-valuemax={snapshots.length}
        aria-valuenow={(chosen ?? 0) + 1}
        aria-valuetext={chosen === undefined ? undefined : describe(chosen)}
        onKeyDown={onKeyDown}
      >
        <div style={{ width: scale.width, height }}>
          <svg
            width={width}
            height={height}
            viewBox={`${left} 0 ${width} ${height}`}
            aria-hidden="true"
            onPointerDown={(event) => setAnchor(event.button === 0 ? indexUnder(event) : undefined)}
            onPointerMove={(event) => setHover(indexUnder(event))}
            onPointerUp={pick}
            onPointerLeave={() => {
              setHover(undefined);
              setAnchor(undefined);
            }}
          >
            {ranged && ends.length > 0 && (
              <rect
                className={styles.range}
                x={ends.length > 1 ? scale.x(Math.min(...ends)) : 0}
                width={scale.x(Math.max(...ends)) - (ends.length > 1 ? scale.x(Math.min(...ends)) : 0)}
                y={laneY(0) - 12}
                height={height - laneY(0) - 6}
                rx={6}
              />
            )}
            {/* Keyed by place, so that a long scroll moves the shapes instead of making new ones. */}
            {edges.map(({ index, d }, place) => (
              <path
                key={place}
                className={styles.edge}
                d={d}
                strokeDasharray={snapshots[index]!.rolledBack ? '3 3' : undefined}
              />
            ))}
            {shown.map((index, place) => (
              <g key={place} transform={`translate(${point(index).join()})`} data-snapshot={snapshots[index]!.id}>
                <circle
                  r={10}
                  className={ends.includes(index) ? styles.chosen : index === hover ? styles.hovered : styles.idle}
                />
                <OperationShape operation={snapshots[index]!.operation} hollow={snapshots[index]!.rolledBack} />
              </g>
            ))}
            {shown.map((index, place) => {
              const { id, volume } = snapshots[index]!;
              const tall = volume ? Math.max(1, (VOLUME_HEIGHT * volume) / largest) : 0;
              return (
                <rect
                  key={place}
                  className={styles.volume}
                  data-tone={notesOf.has(id) ? 'updated' : undefined}
                  x={scale.x(index) - 2.5}
                  y={laneY(0) - 11 - tall}
                  width={5}
                  height={tall}
                  rx={1}
                />
              );
            })}
            {flags.map(({ index, text, isUnusual }, i) => {
              // A name gives way to its neighbours; the hover has it whole.
              const gaps = [flags[i - 1], flags[i + 1]].map((other) =>
                other ? Math.abs(scale.x(other.index) - scale.x(index)) : 160,
              );
              const width = Math.min(...gaps, 2 * scale.x(index), 2 * (scale.width - scale.x(index)));
              const room = Math.floor(width / (/[\u3000-\u9fff]/.test(text) ? 11 : 6.5));
              return (
                <text
                  key={index}
                  x={scale.x(index)}
                  y={11}
                  className={styles.flag}
                  data-tone={isUnusual ? 'updated' : undefined}
                >
                  {text.length > room ? `${text.slice(0, Math.max(1, room - 1))}…` : text}
                </text>
              );
            })}
            {axisLabels(snapshots, [first, last], scale.labelEvery, zone, common).map(({ index, text }, place) => (
              <text key={place} x={Math.max(36, Math.min(scale.width - 36, scale.x(index)))} y={height - 5}>
                {text}
              </text>
            ))}
          </svg>
        </div>
      </div>
      {hover !== undefined && (
        <div className={styles.tip} style={{ left: Math.max(170, Math.min(width - 170, scale.x(hover) - left)) }}>
          {describe(hover)}
          <small>{[snapshots[hover]!.engine, snapshots[hover]!.jobId].filter(Boolean).join(' · ')}</small>
          {notesOf
            .get(snapshots[hover]!.id)
            ?.slice(0, 3)
            .map((note, i) => (
              <small key={i}>{profile.note(note)}</small>
            ))}
          {ranged && <small>{shell.timeline.rangeHelp}</small>}
        </div>
      )}
    </div>
  );
}
