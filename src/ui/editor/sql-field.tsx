import { acceptCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { Compartment, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import type { Span } from '../../base/sql-tokens.ts';
import { colours, setUnderlines, underlines } from '../predicate/decorations.ts';
import predicateStyles from '../predicate/predicate.module.css';
import styles from './sql-field.module.css';

export interface EditorHandle {
  insert(text: string): void;
}

export interface SqlFieldProps {
  ref?: Ref<EditorHandle>;
  value: string;
  mistake: Span | undefined;
  onChange: (text: string) => void;
  onSelect?: (selection: Span | undefined) => void;
  /** Ctrl-Enter. */
  onRun: () => void;
}

interface Manner {
  label: string;
  hint: string;
  /** Such as completion. A new value reconfigures the editor. */
  extensions: Extension;
  className: string | undefined;
  /** Where the caret goes when `value` is replaced from outside. */
  caret?: 'start' | 'end';
  onFocus?: () => void;
  /** Shift-Enter, which otherwise breaks the line. */
  onStep?: () => void;
}

const settings = new Compartment();

/** An editor for statements of several lines. Its owner holds the text. */
export function SqlField(props: SqlFieldProps & Manner) {
  const { ref, value, mistake, label, hint, extensions, className, caret = 'end' } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const latest = useEffectEvent(() => props);

  useLayoutEffect(() => {
    const press = (handler: 'onRun' | 'onStep') => () => {
      latest()[handler]?.();
      return latest()[handler] !== undefined;
    };
    const view = new EditorView({
      parent: parent.current!,
      extensions: [
        history(),
        keymap.of([
          { key: 'Mod-Enter', run: press('onRun') },
          { key: 'Shift-Enter', run: press('onStep') },
          { key: 'Tab', run: acceptCompletion },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.lineWrapping,
        lineNumbers(),
        colours,
        underlines,
        settings.of([]),
        EditorView.updateListener.of(({ transactions, state, focusChanged }) => {
          const { onFocus, onSelect, onChange } = latest();
          const { from, to } = state.selection.main;
          if (focusChanged) onFocus?.();
          if (transactions.some((change) => change.docChanged || change.selection))
            onSelect?.(state.sliceDoc(from, to).trim() ? { from, to } : undefined);
          if (transactions.some((change) => change.docChanged && !change.isUserEvent('link')))
            onChange(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const own = [placeholder(hint), EditorView.contentAttributes.of({ 'aria-label': label })];
    editor.current!.dispatch({ effects: settings.reconfigure([own, extensions]) });
  }, [label, hint, extensions]);

  useLayoutEffect(() => {
    const view = editor.current!;
    const insert = view.state.toText(value);
    if (view.compositionStarted || insert.eq(view.state.doc)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: caret === 'end' ? insert.length : 0 },
      userEvent: 'link',
    });
    if (caret === 'start') view.scrollDOM.scrollTo({ top: 0 });
  }, [value, caret]);

  const { from = 0, to = 0 } = mistake ?? {};
  useEffect(() => {
    const view = editor.current!;
    const end = Math.min(to, view.state.doc.length);
    const marks = from < end ? [Decoration.mark({ attributes: { 'data-underline': 'mistake' } }).range(from, end)] : [];
    view.dispatch({ effects: setUnderlines.of(Decoration.set(marks)) });
  }, [from, to]);

  useImperativeHandle(ref, () => ({
    insert(text) {
      const view = editor.current!;
      view.dispatch(view.state.replaceSelection(text));
      view.focus();
    },
  }));

  return (
    <div className={`${predicateStyles.frame} ${styles.editor} ${className}`} data-invalid={mistake !== undefined}>
      <div ref={parent} className={predicateStyles.field} />
    </div>
  );
}
