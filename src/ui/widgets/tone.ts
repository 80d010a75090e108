/** A meaning, which tokens.css gives a colour through `data-tone`. */
export type Tone = 'plain' | 'read' | 'skipped' | 'added' | 'updated' | 'deleted' | 'moved' | 'error';

export const SEVERITY_TONES = { critical: 'error', warning: 'updated', info: 'plain' } as const satisfies Record<
  string,
  Tone
>;
