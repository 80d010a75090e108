import { useCallback, useState } from 'react';
import { matcher } from '../../../base/typed.ts';
import type { ColumnFigures, ColumnList, ColumnProfile } from '../../../explorer/profile/columns.ts';
import type { UnusualCommit } from '../../../explorer/profile/commits.ts';
import type { FieldInfo } from '../../../explorer/table/overview.ts';
import { bytes, count, percent } from '../../../messages/figures.ts';
import { ProblemBanner } from '../../asking/answered.tsx';
import { useAskEach } from '../../asking/use-ask.ts';
import { select, useSelected } from '../../link/selection.ts';
import { useTable } from '../../link/table-context.ts';
import { Distribution } from '../../pictures/distribution.tsx';
import { useColumnsRequest } from '../../pictures/use-profile.ts';
import { Badge, Card, Meter, Muted } from '../../widgets/blocks.tsx';
import { Button, SearchInput } from '../../widgets/controls.tsx';
import { Grid, type GridRow } from '../../widgets/grid.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './overview.module.css';

/** Columns are profiled so many at a time, as they come into sight. */
const CHUNK = 40;
const WIDTHS = { column: 200, type: 112, nulls: 112, range: 240, picture: 150, distinct: 84, size: 76 };
const HEADERS = Object.keys(WIDTHS) as (keyof typeof WIDTHS)[];

/** Two whole timestamps do not fit in a cell, so those of different days are given by their days. */
function span([lower, upper]: [string, string], type: string): string {
  const [first, last] = [lower, upper].map((end) => (type.startsWith('timestamp') ? end.split(' ')[0] : end));
  return lower === upper ? lower : first === last ? `${lower} – ${upper}` : `${first} – ${last}`;
}

interface ColumnsCardProps {
  fields: FieldInfo[];
  list: ColumnList;
  unusual: UnusualCommit[];
  /** The list is of an earlier question, or the predicate has a mistake. */
  isStale: boolean;
}

export function ColumnsCard({ fields, list, unusual, isStale }: ColumnsCardProps) {
  const { profile: words, overview, common } = useMessages();
  const { zone } = useTable();
  const { request, scan, readAll } = useColumnsRequest();
  const selected = useSelected('column');
  const [search, setSearch] = useState('');
  const [folded, setFolded] = useState<string[]>([]);
  const [[first, last], setRange] = useState([0, 0]);
  const onRange = useCallback((...range: [number, number]) => setRange(range), []);

  const matches = matcher(search);
  const shown = [...list.columns.keys()].filter((i) => {
    const { path } = list.columns[i]!;
    return matches(path) && !folded.some((parent) => path.startsWith(`${parent}.`));
  });
  const chunks = [...new Set(shown.slice(first, last! + 1).map((i) => Math.floor(i / CHUNK)))].slice(
    0,
    isStale ? 0 : 8,
  );
  const idsOf = (chunk: number) => list.columns.slice(chunk * CHUNK, (chunk + 1) * CHUNK).map(({ id }) => id);
  const sampled = useAskEach(
    'columnProfiles',
    chunks.map((chunk) => ({ ...request, ids: idsOf(chunk) })),
  );
  const whole = useAskEach(
    'columnProfiles',
    scan ? chunks.map((chunk) => ({ ...request, ids: idsOf(chunk), scan })) : [],
  );
  const answers = sampled.map((asked, i) => whole[i]?.data ?? asked.data);
  const problem = [...whole, ...sampled].find((asked) => asked.problem)?.problem;
  const [answer] = answers;

  function nameCell({ name, depth, type, roles, formerName }: FieldInfo, path: string) {
    const odd = unusual.find(({ notes }) => notes.some(({ column }) => column === path));
    const isFolded = folded.includes(path);
    const toggle = () => setFolded(isFolded ? folded.filter((other) => other !== path) : [...folded, path]);
    return (
      <span className={styles.name} style={{ paddingLeft: search ? 0 : 14 * depth }} title={path} data-column={path}>
        {/^(struct|list|map)$/.test(type) && (
          <button type="button" aria-label={words.fold(path)} aria-expanded={!isFolded} onClick={toggle}>
            <Icon name={isFolded ? 'right' : 'down'} size={12} />
          </button>
        )}
        <strong>{search ? path : name}</strong>
        {odd && <Badge tone="updated">⚠ {common.day(odd.snapshot.timestampMs, zone)}</Badge>}
        {roles.map((role) => (
          <Badge key={role}>{overview.schema.roles[role]}</Badge>
        ))}
        {formerName !== undefined && <Badge>{overview.schema.formerName(formerName)}</Badge>}
      </span>
    );
  }

  function figureCells(figures: ColumnFigures, type: string, profile: ColumnProfile | undefined, isExact: boolean) {
    const isSized = type === 'list' || type === 'map';
    const isRecorded = !isExact && figures.nulls !== undefined && figures.values !== undefined;
    const { nulls, values } = (isRecorded ? figures : profile) ?? {};
    const about = (isRough: boolean) => (isRough ? '≈ ' : '');
    const share = values ? nulls! / values : undefined;
    const range = isExact || figures.range === undefined ? profile?.range : figures.range;
    const ends = range ? span(range, type) : undefined;
    const hasRange = !/^(struct|variant|geo)/.test(type);
    const rangeText =
      ends === undefined
        ? undefined
        : about(!isExact && (figures.range === undefined || list.isLoose || figures.isCut)) +
          (isSized ? words.lengths(ends) : ends);
    const distinct = isExact ? profile?.distinct : (figures.distinct ?? profile?.distinct);
    return [
      share !== undefined && (
        <span key="nulls" className={styles.nulls}>
          {about(!isExact && (!isRecorded || list.isLoose)) + percent(share)} <Meter share={share} tone="skipped" />
        </span>
      ),
      rangeText === undefined ? (
        hasRange && (
          <Muted key="range">
            {range === null && (isExact || figures.range === null) ? words.noValue : words.noStatistics}
          </Muted>
        )
      ) : (
        <span key="range" title={range?.join(' – ')}>
          {rangeText}
        </span>
      ),
      profile && <Distribution key="picture" profile={profile} />,
      distinct !== undefined && type !== 'struct' && !isSized && about(!isExact) + count(distinct),
      figures.bytes !== undefined && <Muted key="size">{bytes(figures.bytes)}</Muted>,
    ];
  }

  function rowAt(position: number): GridRow | undefined {
    const index = shown[position];
    const figures = list.columns[index ?? -1];
    const field = figures && fields[index!];
    if (!field || field.id !== figures.id) return undefined;
    const own = answers[chunks.indexOf(Math.floor(index! / CHUNK))];
    const profile = own?.profiles.find(({ id }) => id === field.id);
    const cells = figureCells(figures, field.type, profile, profile !== undefined && !own?.sample);
    return {
      selected: selected === figures.path,
      cells: [nameCell(field, figures.path), <code key="type">{field.type}</code>, ...cells],
    };
  }

  return (
    <>
      {problem && <ProblemBanner problem={problem} />}
      <Card fill className={styles.columnsCard}>
        <div className={styles.tools}>
          <SearchInput label={words.search} value={search} onChange={setSearch} />
          {answer && <Muted>{answer.sample ? words.sampled(answer.sample.files) : words.exact(answer.rows)}</Muted>}
          {answer?.sample && !scan && <Button onClick={readAll}>{words.readAll(list.cost.bytes)}</Button>}
        </div>
        <Grid
          label={words.tabs.columns}
          columns={HEADERS.map((key) => ({
            key,
            header: words.headers[key],
            width: WIDTHS[key],
            align: /nulls|distinct|size/.test(key) ? 'right' : undefined,
          }))}
          rowCount={shown.length}
          rowAt={rowAt}
          onRange={onRange}
          onSelect={(position) => select(`column:${list.columns[shown[position]!]!.path}`)}
        />
      </Card>
    </>
  );
}
