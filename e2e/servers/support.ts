import { bergscope, linesOf } from '../support/command.ts';
import { expect, idsOf, oracleIds } from '../support/opening.ts';
import { KEYS } from './servers.ts';

export const sets = (properties: Record<string, string>): string[] =>
  Object.entries(properties).flatMap((pair) => ['--set', pair.join('=')]);

export const KEY_PROPERTIES = { 's3.access-key-id': KEYS.accessKeyId, 's3.secret-access-key': KEYS.secretAccessKey };
export const KEY_VARIABLES = { AWS_ACCESS_KEY_ID: KEYS.accessKeyId, AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey };

/** The first column of what `bergscope rows` prints, which must be all that it says. */
export async function idsIn(args: string[], env: Record<string, string> = {}): Promise<number[]> {
  const { status, stdout, stderr } = await bergscope(['rows', ...args, '--format', 'jsonl'], env);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return idsOf(linesOf(stdout));
}

/** Checks that `bergscope rows` prints the rows that the oracle read from a sample. */
export async function expectRows(sample: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  expect(await idsIn(args, env)).toEqual(oracleIds(sample));
}

/** Calls a launcher's relay as its page would. `catalog` is the one in its link. */
export async function relayOf({ link }: { link: string }) {
  const cookie = (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie')!.split(';')[0]!;
  const call = async (name: string, body: object) => {
    const request = { method: 'POST', headers: { cookie }, body: JSON.stringify(body) };
    return (await (await fetch(new URL(`relay/${name}`, link), request)).json()) as Record<string, unknown>;
  };
  return { call, catalog: new URLSearchParams(new URL(link).hash.split('?')[1]).get('catalog') };
}

/** What a command that must fail says. */
export async function failureOf(args: string[], env: Record<string, string> = {}): Promise<string> {
  const { status, stdout, stderr } = await bergscope(['rows', ...args], env);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).not.toContain(KEYS.secretAccessKey);
  return stderr;
}
