import type { Glance } from '../../../explorer/warehouse/glance.ts';
import { bytes, count, dateTime } from '../../../messages/figures.ts';
import { describe } from '../../../messages/index.ts';
import { navigate, useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { Badge, Muted } from '../../widgets/blocks.tsx';
import { fitWidth, Grid, type GridColumn, type GridRow, PendingCell } from '../../widgets/grid.tsx';
import { SEVERITY_TONES } from '../../widgets/tone.ts';
import { useMessages } from '../../widgets/use-messages.ts';
import { into } from './into.ts';
import styles from './tables.module.css';
import type { Row } from './use-glances.ts';

const WIDTHS = { name: 0, rows: 116, bytes: 84, files: 104, commit: 160, recent: 132, format: 76, findings: 260 };
const CHART = { width: 108, height: 18, step: 4.5 };

interface TablesGridProps {
  rows: (Row & { column?: string })[];
  nowMs: number;
  zone: string;
  onRange: (first: number, last: number) => void;
}

export function TablesGrid({ rows, nowMs, zone, onRange }: TablesGridProps) {
  const messages = useMessages();
  const { warehouse: words, opening, profile, common } = messages;
  const { order = 'name', search } = useFields('tables');
  const longest = rows.map(({ name, column = '' }) => `${name.join('.')} ${column && words.hasColumn(column)}`);
  const widths = { ...WIDTHS, name: Math.max(160, fitWidth(longest.slice(0, 200), 380)) };
  const columns = (Object.keys(widths) as (keyof typeof widths)[]).map((key): GridColumn => {
    const first = key === 'name' ? key : `-${key}`;
    const next = order === first ? (key === 'name' ? `-${key}` : key) : first;
    const sort = () => navigate({ order: next === 'name' ? undefined : next }, 'replace');
    const arrow = order === key ? ' ↑' : order === `-${key}` ? ' ↓' : '';
    return {
      key,
      width: widths[key],
      align: key === 'rows' || key === 'bytes' || key === 'files' ? 'right' : undefined,
      sort: order === key ? 'ascending' : order === `-${key}` ? 'descending' : undefined,
      header:
        key === 'recent' ? (
          words.columns[key]
        ) : (
          <button type="button" className={styles.sort} onClick={sort}>
            {words.columns[key]}
            <span aria-hidden>{arrow}</span>
          </button>
        ),
    };
  });

  function rowAt(index: number): GridRow | undefined {
    const row = rows[index];
    if (!row) return undefined;
    const { name, address, glance, column, isView } = row;
    const link = (
      <span title={name.join('.')}>
        <LinkTo change={into(address)} className={styles.name}>
          <Muted>{name.slice(0, -1).map((part) => `${part}.`)}</Muted>
          {name.at(-1)}
        </LinkTo>{' '}
        {(isView || glance?.kind === 'view') && <Badge>{opening.list.view}</Badge>}
        {column && <Badge tone="read">{words.hasColumn(column)}</Badge>}
      </span>
    );
    if (!glance) return { cells: [link, <PendingCell key="pending" />] };
    if (glance.problem) {
      const { message } = describe(messages, glance.problem);
      return {
        cells: [
          link,
          <span key="problem" className={styles.problem} data-tone="error" title={message}>
            {message}
          </span>,
        ],
      };
    }
    const { lastCommitMs, usualGapMs, kind } = glance;
    const figure = (value: number | undefined, format: (value: number) => string) =>
      value !== undefined ? format(value) : kind === 'table' && <Muted>{common.unknown}</Muted>;
    const when = lastCommitMs !== undefined && [
      `${dateTime(lastCommitMs, zone)} ${zone}`,
      usualGapMs && profile.usually(usualGapMs),
    ];
    const commit = when ? (
      <span title={when.filter(Boolean).join(' · ')}>
        {nowMs < lastCommitMs - 60_000 ? dateTime(lastCommitMs, zone) : words.ago(nowMs - lastCommitMs)}{' '}
        {glance.isLate && <Badge tone="updated">{words.isLate}</Badge>}
      </span>
    ) : (
      kind && <Muted>{words.never}</Muted>
    );
    return {
      cells: [
        link,
        figure(glance.rows, count),
        figure(glance.bytes, bytes),
        figure(glance.dataFiles, count),
        commit,
        glance.recent?.length ? <RecentCommits key="recent" volumes={glance.recent} /> : null,
        glance.formatVersion && `v${glance.formatVersion}`,
        <Findings key="findings" row={row} glance={glance} />,
      ],
    };
  }
  return (
    <Grid
      key={`${order} ${search}`}
      label={words.tabs.tables}
      columns={columns}
      rowCount={rows.length}
      rowAt={rowAt}
      onRange={onRange}
      onSelect={(index) => navigate(into(rows[index]!.address))}
    />
  );
}

function Findings({ row: { address }, glance }: { row: Row; glance: Glance }) {
  const messages = useMessages();
  const { warehouse: words, findings: rules } = messages;
  const { doubt, findings = [], reads, sql } = glance;
  if (doubt) {
    const text = `${words.unverified} ${describe(messages, doubt).message}`;
    return (
      <span className={styles.doubt} data-tone="error" title={text}>
        {text}
      </span>
    );
  }
  if (reads)
    return (
      <span title={sql}>
        <Muted>{words.reads(reads)}</Muted>
      </span>
    );
  if (findings.length === 0) return <Muted>{words.noFindings}</Muted>;
  return findings.map(({ rule, severity }) => (
    <LinkTo key={rule} className={styles.finding} change={into(address, { view: 'health', finding: rule })}>
      <Badge tone={SEVERITY_TONES[severity]}>{rules.rules[rule].title}</Badge>
    </LinkTo>
  ));
}

/** A bar for each commit, the latest at the right. */
function RecentCommits({ volumes }: { volumes: (number | null)[] }) {
  const { warehouse: words } = useMessages();
  const { width, height, step } = CHART;
  const most = Math.max(...volumes.map((volume) => Math.abs(volume ?? 0)));
  const label = words.recent(volumes.length, most);
  return (
    <svg className={styles.recent} width={width} height={height} role="img" aria-label={label}>
      <title>{label}</title>
      {volumes.map((volume, i) => {
        const tall = Math.max(1.5, (height * Math.abs(volume ?? 0)) / (most || 1));
        const tone = volume === null ? 'skipped' : volume < 0 ? 'deleted' : 'read';
        return (
          <rect
            key={i}
            data-tone={tone}
            x={width - (volumes.length - i) * step}
            y={height - tall}
            width={step - 1.5}
            height={tall}
          />
        );
      })}
    </svg>
  );
}
