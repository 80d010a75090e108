/** One word for a POSIX shell, whatever it holds. */
export function shellWord(text: string): string {
  if (/^[\w@%+:,./…-][\w@%+=:,./…-]*$/.test(text)) return text;
  if (!/[^\P{Cc}\n]/u.test(text)) return `'${text.replaceAll("'", "'\\''")}'`;
  // Pasted as it is, a control character would act on the terminal before the shell saw any quotes.
  const octal = (char: string) =>
    Array.from(new TextEncoder().encode(char), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `$'${text.replace(/[\p{Cc}\\']/gu, octal)}'`;
}

export type CommandOptions = Record<string, string | string[] | boolean | undefined>;

/** A `bergscope` command, an option to a line. A list repeats its option. */
export function commandLine(command: string, table: string, options: CommandOptions): string {
  const words = Object.entries(options).flatMap(([option, given]) =>
    [given].flat().flatMap((value) => {
      if (typeof value !== 'string' || value === '') return value ? `--${option}` : [];
      return `--${option}${value.startsWith('-') ? '=' : ' '}${shellWord(value)}`;
    }),
  );
  // The page never learns where a dropped folder lies.
  const located = (text: string) => text.replace(/^(--against )?('?)folder:\/*/, '$1$2PATH_TO/');
  return [`bergscope ${command} ${located(shellWord(table.replace(/^-/, './-')))}`, ...words.map(located)].join(
    ' \\\n  ',
  );
}
