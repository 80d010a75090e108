import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Outcome } from './commands.ts';
import type { Shown } from './links.ts';

interface Recordings {
  /** By the call as it is typed, less `bergscope`. */
  'commands.json.gz': Record<string, Outcome>;
  'links.json': Record<string, Shown>;
  /** By each step's short link, the view and the table that it opened. */
  'lessons.json': Record<string, { view: string; table: string }>;
  /** All of `localStorage`. */
  'storage.json': Record<string, string>;
}

const pathOf = (name: string) => `fixtures/release/${name}`;

export function readRecording<Name extends keyof Recordings>(name: Name): Recordings[Name] {
  const bytes = readFileSync(pathOf(name));
  return JSON.parse((name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString());
}

export function writeRecording<Name extends keyof Recordings>(name: Name, recording: Recordings[Name]): void {
  const lines = Object.entries(recording).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  const text = `{\n${lines.join(',\n')}\n}\n`;
  writeFileSync(pathOf(name), name.endsWith('.gz') ? gzipSync(text, { level: 9 }) : text);
}
