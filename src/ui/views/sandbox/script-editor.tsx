import { autocompletion, type Completion, completeFromList, ifNotIn } from '@codemirror/autocomplete';
import { SQLDialect } from '@codemirror/lang-sql';
import { EditorState, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import { useMemo, useState } from 'react';
import { LIMITS } from '../../../base/limits.ts';
import { KEYWORDS, quoteName } from '../../../base/sql-tokens.ts';
import { ProblemText } from '../../asking/answered.tsx';
import { useAskEach } from '../../asking/use-ask.ts';
import { SqlField } from '../../editor/sql-field.tsx';
import { navigate } from '../../link/link.ts';
import { Banner } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { stateAt, type TableAt } from './moments.ts';
import { LONGEST_SCRIPT, pack } from './packing.ts';
import styles from './sandbox.module.css';
import { STATEMENT_WORDS, statementEnds, statementWords } from './script-text.ts';
import type { Runner } from './use-runner.ts';
import type { Script } from './use-script.ts';
import { useWords } from './words.tsx';

const PROCEDURES = `rewrite_data_files rewrite_position_delete_files rewrite_manifests expire_snapshots
  remove_orphan_files rollback_to_snapshot fast_forward cherrypick_snapshot`.split(/\s+/);

// It only tells completion where strings and comments lie.
const dialect = SQLDialect.define({ backslashEscapes: true, doubleQuotedStrings: true, identifierQuotes: '`' });

const KEYWORD = Decoration.mark({ attributes: { 'data-role': 'keyword' } });
const marked = ({ doc }: EditorState) =>
  Decoration.set(
    statementWords(doc.sliceString(0, LIMITS.predicateLength)).map(({ from, to }) => KEYWORD.range(from, to)),
  );

const keywords = StateField.define<DecorationSet>({
  create: marked,
  update(before, change) {
    if (change.isUserEvent('input.type.compose')) return before.map(change.changes);
    return change.docChanged ? marked(change.state) : before;
  },
  provide: (field) => EditorView.decorations.from(field),
});

interface EditorProps {
  script: Script;
  runner: Runner;
  /** Those in sight, whose columns are completed. */
  shown: TableAt[];
  names: string[];
  canUndo: boolean;
}

/** The statements that have not been run yet. */
export function ScriptEditor({ script: { source, draft }, runner, shown, names, canUndo }: EditorProps) {
  const { editor: words } = useWords();
  const { sql } = useMessages();
  const { refusal, isRunning } = runner;
  const [refusedAt, refuse] = useState<string>();
  const room = LONGEST_SCRIPT - source.script.length;
  const columns = useAskEach(
    'overview',
    shown.map(({ moment }) => stateAt(moment, 'main')),
  ).flatMap(({ data }) => data?.fields.filter(({ depth }) => depth === 0).map(({ name }) => quoteName(name)) ?? []);
  const own = JSON.stringify([...new Set([...names, ...columns])]);

  const extensions = useMemo(() => {
    const options = [
      ...(JSON.parse(own) as string[]).map((label): Completion => ({ label, boost: 1 })),
      ...KEYWORDS,
      ...STATEMENT_WORDS,
      ...PROCEDURES.map((name) => `system.${name}`),
    ];
    const sources = [ifNotIn(['String', 'LineComment', 'BlockComment'], completeFromList(options))];
    return [
      dialect.extension,
      keywords,
      // Nothing is chosen until an arrow key is pressed, so Enter still breaks the line.
      autocompletion({ icons: false, selectOnOpen: false, override: sources }),
      EditorState.changeFilter.of((change) => {
        const fits = change.newDoc.length <= Math.max(room, change.startState.doc.length);
        if (!fits) refuse(change.startState.doc.toString());
        return fits || change.isUserEvent('link');
      }),
    ];
  }, [own, room]);

  const waiting = useMemo(() => statementEnds(draft).length, [draft]);
  const whenReady = (action: () => unknown) => () => waiting > 0 && action();
  return (
    <div className={styles.writing}>
      <SqlField
        value={draft}
        mistake={refusal?.span}
        label={words.label}
        hint={source.script || source.fork ? words.hint : words.firstHint}
        extensions={extensions}
        className={styles.editor}
        caret="start"
        onChange={(text) => navigate({ draft: pack(text) }, 'replace')}
        onRun={whenReady(runner.runAll)}
        onStep={whenReady(runner.runNext)}
      />
      {refusedAt === draft && <Banner tone="error">{words.tooLong(LONGEST_SCRIPT)}</Banner>}
      {refusal && (
        <Banner tone={refusal.problem.code === 'cancelled' ? 'notice' : 'error'}>
          <ProblemText problem={refusal.problem} />
        </Banner>
      )}
      <div className={styles.row}>
        <Button title={words.undoAbout} disabled={!canUndo} onClick={runner.undo}>
          <Icon name="undo" />
          {words.undo}
        </Button>
        <span className={styles.spacer} />
        <Button title="Shift-Enter" aria-disabled={waiting === 0 || isRunning} onClick={whenReady(runner.runNext)}>
          {words.next}
        </Button>
        <Button
          variant="primary"
          title="Ctrl-Enter"
          aria-disabled={waiting === 0 || isRunning}
          onClick={whenReady(runner.runAll)}
        >
          {waiting > 1 ? words.runAll(waiting) : sql.run}
        </Button>
      </div>
    </div>
  );
}
