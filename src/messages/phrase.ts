/** A sentence in which some parts are marked. All of it is text: each medium does its own escaping. */
export type Phrase = (string | { code: string } | { strong: string } | { struck: string } | { faint: string })[];

export const code = (text: string) => ({ code: text });
export const strong = (text: string) => ({ strong: text });

export const plainText = (phrase: Phrase): string =>
  phrase.map((part) => (typeof part === 'string' ? part : Object.values(part)[0])).join('');
