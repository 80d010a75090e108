/** Table properties, as the writer reads them. */
import { fail } from '../../base/problem.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    /** `choices` is empty where a whole number is needed. */
    'sandbox-setting': { key: string; value: string; choices: readonly string[] };
  }
}

type Properties = ReadonlyMap<string, string>;

export function numberOf(properties: Properties, key: string, fallback: number): number {
  const value = properties.get(key);
  if (value === undefined) return fallback;
  return /^\d+$/.test(value) ? Number(value) : fail({ code: 'sandbox-setting', key, value, choices: [] });
}

/** The first choice is the default. */
export function choiceOf<T extends string>(properties: Properties, key: string, choices: readonly T[]): T {
  const value = properties.get(key) ?? choices[0]!;
  return (
    choices.find((choice) => choice === value.toLowerCase()) ?? fail({ code: 'sandbox-setting', key, value, choices })
  );
}

export function flagOf(properties: Properties, key: string, fallback = false): boolean {
  return choiceOf(properties, key, [String(fallback), String(!fallback)]) === 'true';
}

export const targetFileBytes = (properties: Properties): number =>
  numberOf(properties, 'write.target-file-size-bytes', 512 * 2 ** 20);

export const targetManifestBytes = (properties: Properties): number =>
  numberOf(properties, 'commit.manifest.target-size-bytes', 8 * 2 ** 20);
