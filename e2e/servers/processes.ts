import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

let cache: string | undefined;

/** Where the servers are installed. Without them the suite fails. */
export const installed = (): string =>
  (cache ??= execFileSync('bash', ['e2e/servers/setup.sh'], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  }).trim());

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

interface Launch {
  /** The command line, given the server's own scratch folder. */
  command: (folder: string) => string[];
  env?: Record<string, string>;
  /** Tried until it no longer throws. */
  ready: () => Promise<unknown>;
  /** How long it may take to start. */
  startMs?: number;
}

/** Starts a server with none of the developer's settings, and returns what stops it. */
export async function launch({ command, env, ready, startMs = 240_000 }: Launch): Promise<() => Promise<void>> {
  const folder = mkdtempSync(join(tmpdir(), 'bergscope-'));
  const [program, ...args] = command(folder);
  const child = spawn(program!, args, {
    cwd: folder,
    // In a process group of its own, so that its workers end with it.
    detached: true,
    env: { PATH: process.env.PATH, HOME: folder, AWS_EC2_METADATA_DISABLED: 'true', ...env },
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log = (log + text).slice(-4000)));
  const exited = once(child, 'exit');
  // SeaweedFS takes half a minute to obey anything gentler.
  const kill = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid!, 'SIGKILL');
  process.once('exit', kill);
  const close = async () => {
    process.off('exit', kill);
    kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  for (const deadline = Date.now() + startMs; ; await setTimeout(300)) {
    try {
      await ready();
      return close;
    } catch (error) {
      if (child.exitCode === null && Date.now() < deadline) continue;
      await close();
      throw new Error(`${program} did not start: ${String(error)}\n${log}`);
    }
  }
}

export async function succeeded(reply: Promise<Response>): Promise<string> {
  const response = await reply;
  const text = await response.text();
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}: ${text}`);
  return text;
}
