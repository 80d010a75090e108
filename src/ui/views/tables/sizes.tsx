import { groups, hierarchy, sum, treemap } from 'd3';
import { bytes, percent } from '../../../messages/figures.ts';
import { LinkTo } from '../../link/links.tsx';
import { Empty } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { useViewport } from '../../widgets/use-viewport.ts';
import { into } from './into.ts';
import styles from './tables.module.css';
import type { Row } from './use-glances.ts';

interface Node {
  label: string;
  size?: number;
  row?: Row;
  children?: Node[];
}

/** In pixels. Smaller tables share one tile, since theirs could be neither read nor clicked. */
const LEAST_AREA = 1800;
const HEAD = 20;

const sizeOf = ({ glance }: Row) => glance?.bytes ?? 0;

/** Where the bytes are: each table's live files, within its namespace. */
export function Sizes({ rows }: { rows: Row[] }) {
  const { sizes: words } = useMessages().warehouse;
  const { attach, width, height } = useViewport();
  const total = sum(rows, sizeOf);
  if (total === 0) return <Empty>{words.none}</Empty>;

  const least = (total * LEAST_AREA) / (width * height || 1);
  const tilesOf = (own: Row[]): Node[] => {
    const small = own.filter((row) => sizeOf(row) > 0 && sizeOf(row) < least);
    const large = own.filter((row) => sizeOf(row) >= least);
    return [
      ...large.map((row) => ({ label: row.name.at(-1)!, size: sizeOf(row), row })),
      ...(small.length > 0 ? [{ label: words.rest(small.length), size: sum(small, sizeOf) }] : []),
    ];
  };
  const namespaces = groups(rows, ({ name }) => name.slice(0, -1).join('.'));
  const isNamed = ([label, own]: [string, Row[]]) => label !== '' && sum(own, sizeOf) >= 3 * least;
  const children = [
    ...namespaces.filter(isNamed).map(([label, own]) => ({ label, children: tilesOf(own) })),
    ...tilesOf(namespaces.flatMap((one) => (isNamed(one) ? [] : one[1]))),
  ];
  const root = hierarchy<Node>({ label: '', children })
    .sum(({ size }) => size ?? 0)
    .sort((a, b) => b.value! - a.value!);
  const layout = treemap<Node>()
    .size([width, height])
    .paddingInner(({ depth }) => (depth === 0 ? 8 : 2))
    .paddingTop(({ depth }) => (depth === 0 ? 0 : HEAD))
    .round(true);
  return (
    <div ref={attach} role="group" aria-label={words.label} className={styles.sizes}>
      {layout(root)
        .descendants()
        .slice(1)
        .map(({ x0, x1, y0, y1, value = 0, data: { label, row, children: inner } }, i) => {
          const style = { left: x0, top: y0, width: x1 - x0, height: inner ? HEAD : y1 - y0 };
          const title = words.tile(row?.name.join('.') ?? label, value, percent(value / total));
          if (inner) {
            return (
              <div key={i} className={styles.namespace} style={style} title={title}>
                <strong>{label}</strong> {bytes(value)}
              </div>
            );
          }
          const text = style.width > 44 && style.height > 22 && (
            <>
              <strong>{label}</strong>
              {style.height > 38 && <span>{bytes(value)}</span>}
            </>
          );
          const tile = { className: styles.tile, style, title };
          return row ? (
            <LinkTo key={i} {...tile} aria-label={title} data-tone="read" change={into(row.address)}>
              {text}
            </LinkTo>
          ) : (
            <div key={i} {...tile} data-tone="skipped">
              {text}
            </div>
          );
        })}
    </div>
  );
}
