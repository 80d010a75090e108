import type { CSSProperties } from 'react';
import type { FlowPicture as Flow } from '../../../explorer/diff/flows.ts';
import type { Kind } from '../../../iceberg/diff/side.ts';
import { LinkTo } from '../../link/links.tsx';
import { useSelected } from '../../link/selection.ts';
import { KIND_MARKS } from '../../pictures/change-view.tsx';
import { Card } from '../../widgets/blocks.tsx';
import { FileName } from '../../widgets/file-name.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { useViewport } from '../../widgets/use-viewport.ts';
import styles from './flow.module.css';
import { layOutFlow } from './flow-layout.ts';

/** Which files the rows left, and which they went to. Another table's files cannot be inspected here, so they are not `isLinked`. */
export function FlowPicture({ flow, isLinked }: { flow: Flow; isLinked: boolean }) {
  const { flow: words, kinds } = useMessages().diff;
  const { attach, width } = useViewport<HTMLElement>();
  const selected = useSelected('file');
  const { height, nodeWidth, boxes, ribbons, sink, source } = layOutFlow(flow, width, window.innerHeight < 800);
  const rowsOf = (kind: Kind) => flow.links.reduce((sum, link) => sum + (link.kind === kind ? link.rows : 0), 0);
  const caption = (kind: 'moved' | 'deleted' | 'inserted', x: number, y: number, anchor: 'start' | 'middle' | 'end') =>
    rowsOf(kind) > 0 && (
      <text x={x} y={y} textAnchor={anchor} data-tone={KIND_MARKS[kind].tone}>
        {words[kind](rowsOf(kind))}
      </text>
    );

  const nodes = (side: 'before' | 'after') =>
    flow[side].map(({ path, files, deletes }, i) => {
      const style = {
        ...boxes[side][i],
        left: side === 'before' ? 0 : width - nodeWidth,
        width: nodeWidth,
        '--name-width': `${nodeWidth - (deletes ? 80 : 20)}px`,
      } as CSSProperties;
      return path === undefined ? (
        <span key={i} className={styles.node} style={style} data-others>
          {words.others(files)}
        </span>
      ) : !isLinked ? (
        <span key={i} className={styles.node} style={style}>
          <FileName path={path} />
        </span>
      ) : (
        <LinkTo
          key={i}
          className={styles.node}
          style={style}
          aria-current={path === selected}
          change={{ sel: `file:${path}` }}
        >
          <FileName path={path} />
          {deletes && <small>{words.deletes[deletes]}</small>}
        </LinkTo>
      );
    });

  return (
    <Card className={styles.card} data-picture={words.label}>
      <figure ref={attach} className={styles.flow} style={{ height }} aria-label={words.label}>
        <svg width={width} height={height}>
          <text y={8} data-tone="skipped">
            {words.before}
          </text>
          <text x={width} y={8} textAnchor="end" data-tone="skipped">
            {words.after}
          </text>
          {ribbons.map(({ path, thickness, kind, rows }, i) => (
            <path key={i} d={path} strokeWidth={thickness} data-tone={KIND_MARKS[kind].tone}>
              <title>{words.link(rows, kinds[kind])}</title>
            </path>
          ))}
          {caption('moved', width / 2, 8, 'middle')}
          {caption('deleted', sink[0] + 7, sink[1], 'start')}
          {caption('inserted', source[0] - 7, source[1], 'end')}
        </svg>
        {nodes('before')}
        {nodes('after')}
      </figure>
    </Card>
  );
}
