const FIELDS_AND_OVERLAYS =
  'input:not([type=checkbox]), textarea, select, [contenteditable], [role=dialog], [role=menu]';

/** Whether a key was pressed where it has a meaning of its own, so that no shortcut may take it. */
export const takesKeys = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.closest(FIELDS_AND_OVERLAYS) !== null;
