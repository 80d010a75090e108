import { DAY_MS } from '../../../base/calendar.ts';
import { DAY_UNITS, readNumber } from '../../../base/typed-number.ts';
import type { ExpirySummary } from '../../../explorer/health/expiry.ts';
import { bytes, dateTime } from '../../../messages/figures.ts';
import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { Statements } from '../../export/statements.tsx';
import { navigate, useFields } from '../../link/link.ts';
import { SnapshotLink } from '../../link/links.tsx';
import { useTable } from '../../link/table-context.ts';
import { TryIt } from '../../opening/try-it.tsx';
import { Card, Fact, Facts, Figure, Label, Muted } from '../../widgets/blocks.tsx';
import { NumberField, NumberMistake } from '../../widgets/number-field.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './health.module.css';

/** The link's `days` and `keep` stand for `older_than` and `retain_last`. Without them the table's own apply. */
export function ExpiryCard() {
  const { expiry: words } = useMessages().health;
  const texts = useFields('health');
  const typed = {
    days: readNumber(texts.days ?? '', { min: 0, max: 99_999, whole: false, units: DAY_UNITS }),
    keep: readNumber(texts.keep ?? '', { min: 1, max: 999_999_999, whole: true }),
  };
  const maxAgeMs = typed.days.value === undefined ? undefined : Math.round(typed.days.value * DAY_MS);
  const isValid = !typed.days.mistake && !typed.keep.mistake;
  const { table } = useTable();
  const asked = useAsk('expiryPreview', isValid ? { ...table, maxAgeMs, retainLast: typed.keep.value } : undefined);
  const defaults = asked.data?.defaults;
  const input = (field: 'days' | 'keep', fallback: number | undefined) => (
    <label>
      {words[field]}
      <NumberField
        text={texts[field] ?? ''}
        placeholder={fallback?.toString()}
        isInvalid={typed[field].mistake !== undefined}
        onChange={(text) => navigate({ [field]: text }, 'replace')}
      />
    </label>
  );
  const actions = (
    <div className={styles.retention}>
      {input('days', defaults && Math.round((defaults.maxAgeMs / DAY_MS) * 100) / 100)}
      {input('keep', defaults?.retainLast)}
    </div>
  );
  return (
    <Card title={words.title} actions={actions}>
      <NumberMistake name={words.days} typed={typed.days} />
      <NumberMistake name={words.keep} typed={typed.keep} />
      <Answered asked={asked}>
        {(preview) =>
          preview.expiredCount + preview.expiredRefs.length > 0 ? (
            <Preview preview={preview} isCurrent={!asked.stale} />
          ) : (
            <Muted>{words.nothing}</Muted>
          )
        }
      </Answered>
    </Card>
  );
}

function Preview({ preview, isCurrent }: { preview: ExpirySummary; isCurrent: boolean }) {
  const { common, health } = useMessages();
  const { expiry: words } = health;
  const { zone } = useTable();
  const { freed, expired, expiredCount, expiredRefs, travel } = preview;
  return (
    <>
      <Figure value={bytes(freed.reduce((sum, amount) => sum + amount.bytes, 0))}>
        {words.frees(expiredCount, preview.snapshots)}
      </Figure>
      <div className={styles.outcome}>
        <Facts title={words.deleted}>
          {freed.map((amount) => (
            <Fact key={amount.kind} name={words.kinds[amount.kind](amount.files)}>
              {bytes(amount.bytes)}
            </Fact>
          ))}
        </Facts>
        <div>
          <Label>{words.lost}</Label>
          {travel.afterMs !== undefined && travel.beforeMs !== undefined && travel.afterMs > travel.beforeMs && (
            <p>{words.travel(dateTime(travel.afterMs, zone), dateTime(travel.beforeMs, zone))}</p>
          )}
          {expiredRefs.length > 0 && <p>{words.refs(expiredRefs)}</p>}
          {expiredCount > 0 && <p>{words.snapshots}</p>}
          <div className={styles.examples}>
            {expired.map((snapshot) => (
              <SnapshotLink key={snapshot.id} snapshot={snapshot} />
            ))}
            {expiredCount > expired.length && <Muted>{common.andMore(expiredCount - expired.length)}</Muted>}
          </div>
        </div>
      </div>
      {isCurrent && <Statements fix={preview.fix} />}
      {isCurrent && <TryIt statements={preview.fix.spark} />}
    </>
  );
}
