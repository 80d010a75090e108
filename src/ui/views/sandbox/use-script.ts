import { useMemo } from 'react';
import type { SandboxSource } from '../../../sandbox/outcome.ts';
import type { FieldChange } from '../../link/fields.ts';
import { useFields } from '../../link/link.ts';
import { EXAMPLE_NAMES, EXAMPLES } from './examples.ts';
import { EXERCISE_NAMES, EXERCISES } from './exercises.ts';
import { pack, packSource, unpack, unpackSource } from './packing.ts';
import { useWords } from './words.tsx';

export interface Script {
  /** What has been run. */
  source: SandboxSource;
  /** What waits in the editor. */
  draft: string;
}

/** The link's script. Without one, an example or an exercise stands for its own, which keeps its link short. */
export function useScript() {
  const { examples } = useWords();
  const fields = useFields('sandbox');
  const example = EXAMPLE_NAMES.find((name) => name === fields.example);
  const exercise = EXERCISE_NAMES.find((name) => name === fields.exercise);
  const source = useMemo((): SandboxSource | undefined => {
    if (fields.script !== undefined) return unpackSource(fields.script);
    return { script: exercise ? EXERCISES[exercise].setup : example ? EXAMPLES[example].setup : '' };
  }, [fields.script, example, exercise]);
  const draft = useMemo(() => {
    if (fields.draft !== undefined) return unpack(fields.draft);
    return example ? EXAMPLES[example].draft(examples) : '';
  }, [fields.draft, example, examples]);
  return {
    source: source ?? EMPTY,
    draft: draft ?? '',
    exercise,
    isDamaged: source === undefined || draft === undefined,
    unknown: (example ? undefined : fields.example) ?? (exercise ? undefined : fields.exercise),
  };
}

const EMPTY: SandboxSource = { script: '' };

/** The link's change for a new script, which shows its last statement. */
export function scriptChange({ source, draft }: Script): FieldChange {
  return {
    script: packSource(source),
    draft: draft === '' ? undefined : pack(draft),
    example: undefined,
    after: undefined,
    stage: undefined,
  };
}
