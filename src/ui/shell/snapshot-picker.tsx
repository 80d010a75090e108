import { type FormEvent, useId, useState } from 'react';
import { isZone } from '../../base/calendar.ts';
import { type Problem, problemOf } from '../../base/problem.ts';
import type { ResolvedRef } from '../../explorer/table/resolve.ts';
import { ask } from '../../worker/client.ts';
import { ProblemText } from '../asking/answered.tsx';
import { navigate, useFields } from '../link/link.ts';
import { useGoToSnapshot } from '../link/links.tsx';
import { useTable } from '../link/table-context.ts';
import { Banner } from '../widgets/blocks.tsx';
import { Button, TextInput } from '../widgets/controls.tsx';
import { Icon } from '../widgets/icon.tsx';
import { Flyout } from '../widgets/overlays.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import styles from './snapshot-picker.module.css';

const REFS_OFFERED = 12;

/** Names the chosen snapshot or range, and takes any REF and time zone. */
export function SnapshotPicker() {
  const { common, shell } = useMessages();
  const { info, at, from, to, ranged, isAgainst, zone } = useTable();
  const [open, setOpen] = useState(false);

  const refName = ({ ref, snapshot }: ResolvedRef) =>
    info.refs.find(({ name, snapshotId }) => name === (ref ?? 'main') && snapshotId === snapshot?.id)?.name;
  const nameOf = ({ snapshot }: ResolvedRef) => (snapshot ? common.snapshot(snapshot) : common.emptyTable);
  const expiredParent = from.snapshot ? undefined : to.snapshot?.parentId;
  const one = isAgainst ? from : at;
  const label =
    ranged && !isAgainst
      ? `${refName(from) ?? (expiredParent ? common.expired(expiredParent) : nameOf(from))} → ${refName(to) ?? nameOf(to)}`
      : shell.picker.at([refName(one), nameOf(one)].filter(Boolean).join(' · '));

  const trigger = (
    <Button title={shell.picker.label}>
      <span className={styles.clipped}>{label}</span>
      <span className={styles.zone}>{zone}</span>
      <Icon name="down" size={12} />
    </Button>
  );
  return (
    <Flyout trigger={trigger} label={shell.picker.label} align="end" open={open} onOpenChange={setOpen}>
      <PickerForm onDone={() => setOpen(false)} />
    </Flyout>
  );
}

function PickerForm({ onDone }: { onDone: () => void }) {
  const { picker } = useMessages().shell;
  const { info, ranged, isAgainst } = useTable();
  const fields = useFields('frame');
  const goTo = useGoToSnapshot();
  const id = useId();
  const [problem, setProblem] = useState<Problem>();
  const submit = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const typed = Object.fromEntries(
      [...new FormData(event.currentTarget)].map(([name, value]) => [name, (value as string).trim()]),
    );
    const zone = typed.tz || 'UTC';
    if (!isZone(zone)) return setProblem({ code: 'unknown-zone', zone });
    const found = await ask('resolveRefs', { ...typed, address: info.pinned, zone }).then(
      ({ result }) => result.ignored[0]?.problem,
      problemOf,
    );
    setProblem(found);
    if (found) return;
    navigate(typed);
    onDone();
  };
  const choose = (name: string) => {
    navigate(goTo(name === 'main' ? undefined : name));
    onDone();
  };
  const zones = new Set([
    'UTC',
    Intl.DateTimeFormat().resolvedOptions().timeZone,
    ...Intl.supportedValuesOf('timeZone'),
  ]);
  return (
    <form className={styles.picker} onSubmit={(event) => void submit(event)}>
      {(isAgainst ? (['from'] as const) : ranged ? (['from', 'to'] as const) : (['at'] as const)).map((name) => (
        <label key={name}>
          {picker.fields[name]}
          <TextInput name={name} defaultValue={fields[name]} placeholder={picker.defaults[isAgainst ? 'at' : name]} />
        </label>
      ))}
      {problem && (
        <Banner tone="error">
          {problem.code === 'unknown-zone' ? picker.noZone(problem.zone) : <ProblemText problem={problem} />}
        </Banner>
      )}
      <p>{picker.help}</p>
      <div>
        {info.refs.slice(0, REFS_OFFERED).map(({ name, type }) => (
          <Button key={name} onClick={() => choose(name)}>
            {type === 'tag' && <Icon name="flag" size={12} />}
            {name}
          </Button>
        ))}
      </div>
      <label>
        {picker.zone}
        <TextInput name="tz" defaultValue={fields.tz} placeholder="UTC" list={id} />
      </label>
      <datalist id={id}>
        {[...zones].map((zone) => (
          <option key={zone}>{zone}</option>
        ))}
      </datalist>
      <Button type="submit" variant="primary">
        {picker.apply}
      </Button>
    </form>
  );
}
