import { useState } from 'react';
import { foundOf } from '../../../base/count.ts';
import type { ChangesRequest } from '../../../explorer/diff/request.ts';
import type { DiffSummary } from '../../../explorer/diff/summary.ts';
import type { ColumnChange, Happening } from '../../../explorer/diff/what-happened.ts';
import { count, signed } from '../../../messages/figures.ts';
import type { Phrase } from '../../../messages/phrase.ts';
import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { type LinkChange, navigate, useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { Card, Muted } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './happened.module.css';
import { ShiftChart } from './shift-chart.tsx';
import { useIsFiltered } from './use-filtered.ts';

/** Past this, the rows are not read again until the user asks. */
const UNASKED_ROWS = 1_000_000;
const COLUMNS_SHOWN = 50;

interface Props {
  summary: DiffSummary;
  request: ChangesRequest;
  /** What takes a link to the list of these changes, where that is not in sight. */
  toList?: LinkChange;
}

export function WhatHappened({ summary, request, toList = {} }: Props) {
  const words = useMessages().diff.happened;
  const [started, start] = useState<string>();
  const changed = foundOf(summary.changed);
  const waits = changed > UNASKED_ROWS && started !== JSON.stringify(request);
  const asked = useAsk('whatHappened', waits || changed === 0 || summary.partial ? undefined : request);
  return (
    <>
      {waits && !summary.partial && (
        <p>
          <Button onClick={() => start(JSON.stringify(request))}>{words.start(changed)}</Button>
        </p>
      )}
      <Answered asked={{ ...asked, notices: [] }}>
        {({ happenings, columns }) => (
          <div className={styles.happened}>
            <Card title={words.title} className={styles.card}>
              <ul className={styles.sentences}>
                {happenings.map(
                  (happening, i) => !happening.isEcho && <Sentence key={i} happening={happening} toList={toList} />,
                )}
              </ul>
            </Card>
            <ColumnTable columns={columns} toList={toList} />
          </div>
        )}
      </Answered>
      <SetAside summary={summary} />
    </>
  );
}

function PhraseView({ phrase }: { phrase: Phrase }) {
  return phrase.map((part, i) =>
    typeof part === 'string' ? (
      part
    ) : 'code' in part ? (
      <code key={i}>{part.code}</code>
    ) : (
      <strong key={i}>{Object.values(part)}</strong>
    ),
  );
}

function Sentence({ happening, toList }: { happening: Happening; toList: LinkChange }) {
  const words = useMessages().diff.happened;
  const { kinds, column, rows } = useFields('diff');
  const { list } = happening;
  const isListed = String(kinds) === String(list.kinds) && column === list.column && rows === list.rows;
  return (
    <li data-kind={happening.about.kind}>
      <PhraseView phrase={words.sentence(happening)} />{' '}
      <LinkTo change={{ ...toList, ...list }} aria-current={isListed}>
        {words.show}
      </LinkTo>
    </li>
  );
}

function ColumnTable({ columns, toList }: { columns: ColumnChange[]; toList: LinkChange }) {
  const {
    diff: {
      happened: { columns: words, chart },
    },
    common,
  } = useMessages();
  const { ignore = [] } = useFields('diff');
  const isFiltered = useIsFiltered();
  const changed = columns
    .filter(({ hasChanged }) => hasChanged)
    .sort((a, b) => b.updated - a.updated || Number(isFiltered(b.name)) - Number(isFiltered(a.name)));
  const none = <Muted>–</Muted>;
  return (
    <Card className={styles.card} aria-label={words.title} tabIndex={0}>
      <table className={styles.columns}>
        <thead>
          <tr>
            {[words.column, words.updated, words.sum, words.nulls].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
            <th scope="col" colSpan={2} aria-label={words.values}>
              <i data-side="old" /> {chart.old} <i data-side="new" /> {chart.new}
            </th>
          </tr>
        </thead>
        <tbody>
          {changed.slice(0, COLUMNS_SHOWN).map(({ name, type, updated, sumDelta, nullDelta, shift }) => (
            <tr key={name}>
              <th scope="row" title={`${name}: ${type}`}>
                {name}
              </th>
              <td>
                {updated > 0 ? (
                  <LinkTo change={{ ...toList, column: name, kinds: undefined, rows: undefined }}>
                    {count(updated)}
                  </LinkTo>
                ) : (
                  none
                )}
              </td>
              <td>{sumDelta && Number(sumDelta.text) !== 0 ? signed(sumDelta.text, sumDelta.isDouble) : none}</td>
              <td>{nullDelta === 0 ? none : signed(String(nullDelta))}</td>
              <td>{shift && <ShiftChart shift={shift} />}</td>
              <td>
                {updated > 0 && !name.includes(',') && (
                  <LinkTo
                    change={{ ignore: [...ignore, name], column: undefined, rows: undefined }}
                    aria-label={words.ignoreColumn(name)}
                  >
                    {words.ignore}
                  </LinkTo>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {changed.length > COLUMNS_SHOWN && <Muted>{common.andMore(changed.length - COLUMNS_SHOWN)}</Muted>}
      {changed.length < columns.length && <Muted>{words.unchanged(columns.length - changed.length)}</Muted>}
    </Card>
  );
}

function SetAside({ summary }: { summary: DiffSummary }) {
  const words = useMessages().diff.happened;
  const { ignored, tolerance, counts } = summary;
  if (ignored.length === 0 && tolerance === undefined) return null;
  const chip = (text: string, label: string, change: LinkChange) => (
    <button key={label} type="button" aria-label={label} onClick={() => navigate({ ...change, rows: undefined })}>
      {text} <Icon name="close" size={10} />
    </button>
  );
  return (
    <p className={styles.aside}>
      {words.aside(counts.aside, summary)}
      {ignored.map((name) =>
        chip(name, words.columns.count(name), { ignore: ignored.filter((other) => other !== name) }),
      )}
      {tolerance !== undefined && chip(`±${tolerance}`, words.strict, { tolerance: undefined })}
    </p>
  );
}
