import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import styles from './controls.module.css';
import { Icon } from './icon.tsx';
import { useMessages } from './use-messages.ts';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'outline' | 'quiet';
}

export function Button({ variant = 'outline', className = '', ...props }: ButtonProps) {
  return <button type="button" {...props} className={`${styles.button} ${className}`} data-variant={variant} />;
}

export function TextInput({ className = '', ...props }: ComponentProps<'input'>) {
  return <input autoComplete="off" spellCheck={false} {...props} className={`${styles.input} ${className}`} />;
}

export function SearchInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (text: string) => void;
}) {
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function Toggle({
  children,
  on,
  onChange,
}: {
  children: ReactNode;
  on: boolean;
  onChange: (on: boolean) => void;
}) {
  return (
    <label className={styles.toggle}>
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}

interface SegmentedProps<Value> {
  label: string;
  options: { value: Value; label: ReactNode }[];
  value: Value;
  onChange: (value: NoInfer<Value>) => void;
}

/** One choice among a few, all of them in sight. */
export function Segmented<Value extends string>({ label, options, value, onChange }: SegmentedProps<Value>) {
  return (
    <div role="group" aria-label={label} className={styles.segmented}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}

export async function copyText(text: string): Promise<void> {
  // The clipboard API needs https or localhost, and a workshop's laptop may serve plain http.
  if (window.isSecureContext) return navigator.clipboard.writeText(text);
  const field = Object.assign(document.createElement('textarea'), { value: text });
  document.body.append(field);
  field.select();
  document.execCommand('copy');
  field.remove();
}

/** An icon that copies `text`, or with children a full button. */
export function CopyButton({
  text,
  label,
  children,
}: {
  text: string | (() => string);
  label?: string;
  children?: ReactNode;
}) {
  const { common } = useMessages();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = () =>
    copyText(typeof text === 'string' ? text : text()).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  if (children) return <Button onClick={copy}>{copied ? common.copied : children}</Button>;
  const name = copied ? common.copied : (label ?? common.copy);
  return (
    <button type="button" className={styles.copy} onClick={copy} aria-label={name} title={name}>
      <Icon name={copied ? 'check' : 'copy'} size={13} />
    </button>
  );
}
