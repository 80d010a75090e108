import { type ComponentProps, type ReactNode, useState } from 'react';
import { unusedSettings } from '../../base/settings.ts';
import { useAsk } from '../asking/use-ask.ts';
import { Segmented, TextInput } from '../widgets/controls.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import styles from './connect.module.css';
import {
  type Draft,
  type Field,
  hasBadLine,
  presetDraft,
  propertiesOf,
  SIGN_IN_FIELDS,
  STORE_FIELDS,
} from './draft.ts';
import { placeholderIn, SERVICES, serviceNamed } from './services.ts';

const BUCKET = 'bucket';
const SECRET = /secret|token/;
const STORES = { s3: 'S3', gcs: 'Google Cloud', azure: 'Azure' };

const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
  (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));

/** Lets the browser refuse to submit, with our message. */
const invalidIf = (message: string | undefined | false) => (input: HTMLInputElement | HTMLTextAreaElement | null) =>
  input?.setCustomValidity(message || '');

function Input({ label, ...props }: { label: string } & ComponentProps<'input'>) {
  return (
    <label className={styles.field}>
      <span>{label}</span>
      <TextInput {...props} />
    </label>
  );
}

/** Opens when it gets content, and does not close under the user's hands when that is deleted. */
function Section({ title, filled, children }: { title: string; filled: boolean; children: ReactNode }) {
  const [open, setOpen] = useState(filled);
  if (filled && !open) setOpen(true);
  return (
    <details open={open}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

/** What the user has typed stays; what the last service filled in gives way. */
function withService(draft: Draft, service: string): Draft {
  const [old, preset] = [presetDraft(draft.service), presetDraft(service === BUCKET ? '' : service)];
  const kind = service === BUCKET ? 'storage' : 'catalog';
  const typed = Object.entries(draft.fields).filter(([name, value]) => value !== old.fields[name as Field]);
  return {
    ...preset,
    kind,
    url: draft.url !== old.url ? draft.url : preset.url,
    warehouse: draft.warehouse,
    more: draft.more !== old.more ? draft.more : preset.more,
    fields: { ...preset.fields, ...Object.fromEntries(typed) },
  };
}

/** The fields of a connection. */
export function ConnectForm({ draft, onChange }: { draft: Draft; onChange: (draft: Draft) => void }) {
  const { form } = useMessages().connect;
  const [chosenStore, setStore] = useState<keyof typeof STORES>();
  const store = chosenStore ?? (/^(abfs|wasb)/.test(draft.url) ? 'azure' : /^gc?s:/.test(draft.url) ? 'gcs' : 's3');
  const isCatalog = draft.kind === 'catalog';
  const placeholder = placeholderIn(draft.url, draft.service);
  const viaLauncher = useAsk('servedByLauncher', null).data;
  const unused = hasBadLine(draft.more) ? [] : unusedSettings(propertiesOf(draft), viaLauncher ? 'node' : 'page');
  const change = (part: Partial<Draft>) => onChange({ ...draft, ...part });

  const inputs = (names: readonly Field[]) =>
    names.map((name) => (
      <Input
        key={name}
        label={form.fields[name].label}
        placeholder={form.fields[name].example}
        type={SECRET.test(name) ? 'password' : 'text'}
        value={draft.fields[name] ?? ''}
        onChange={({ target }) => change({ fields: { ...draft.fields, [name]: target.value } })}
      />
    ));

  const storage = (
    <>
      <div className={styles.field}>
        <span>{form.store}</span>
        <Segmented label={form.store} options={optionsOf(STORES)} value={store} onChange={setStore} />
      </div>
      {inputs(STORE_FIELDS[store])}
    </>
  );

  return (
    <div className={styles.fields}>
      <label className={styles.field}>
        <span>{form.service}</span>
        <select
          value={isCatalog ? draft.service : BUCKET}
          onChange={({ target }) => onChange(withService(draft, target.value))}
        >
          <option value="">{form.anyCatalog}</option>
          {Object.keys(SERVICES).map((name) => (
            <option key={name}>{name}</option>
          ))}
          <option value={BUCKET}>{form.noCatalog}</option>
        </select>
      </label>
      <Input
        label={isCatalog ? form.url : form.location}
        placeholder={isCatalog ? 'http://localhost:8181' : 's3://bucket/warehouse/table'}
        required
        ref={invalidIf(placeholder && form.replace(placeholder))}
        value={draft.url}
        onChange={({ target }) => change({ url: target.value })}
      />
      {isCatalog ? (
        <>
          <Input
            label={form.warehouse}
            placeholder={serviceNamed(draft.service)?.warehouse || form.optional}
            value={draft.warehouse}
            onChange={({ target }) => change({ warehouse: target.value })}
          />
          <div className={styles.field}>
            <span>{form.signIn}</span>
            <Segmented
              label={form.signIn}
              options={optionsOf(form.signIns)}
              value={draft.signIn}
              onChange={(signIn) => change({ signIn })}
            />
          </div>
          {inputs(SIGN_IN_FIELDS[draft.signIn])}
          <Section title={form.storage} filled={Boolean(draft.fields['s3.endpoint'])}>
            <p>{form.storageHelp}</p>
            {storage}
          </Section>
        </>
      ) : (
        storage
      )}
      <Section title={form.more} filled={Boolean(draft.more)}>
        <textarea
          rows={3}
          spellCheck={false}
          autoComplete="off"
          aria-label={form.more}
          placeholder={'header.Polaris-Realm=POLARIS\ns3.path-style-access=false'}
          ref={invalidIf(hasBadLine(draft.more) && form.badLine)}
          value={draft.more}
          onChange={({ target }) => change({ more: target.value })}
        />
        {unused.length > 0 && <p role="status">{form.unused(unused)}</p>}
      </Section>
    </div>
  );
}
