import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { commandEnv } from '../support/command.ts';
import { freePorts, installed, launch, succeeded } from './processes.ts';

export const pythonProgram = (name: string): string => `${installed()}/python-servers/bin/${name}`;

/** Has PyIceberg write the tables of `write_catalog.py`, whose ids start at `first`. */
export async function writeWithPyIceberg(name: string, properties: Record<string, string>, first = 0): Promise<void> {
  const args = ['e2e/servers/python/write_catalog.py', name, JSON.stringify(properties), String(first)];
  await promisify(execFile)(pythonProgram('python'), args, { env: commandEnv({}) });
}

/** moto, which plays Glue, S3 and STS. */
export async function startMoto() {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  const close = await launch({
    command: () => [pythonProgram('moto_server'), '-H', '127.0.0.1', '-p', String(port)],
    ready: () => succeeded(fetch(url)),
  });
  return { url, close };
}

/** proxy.py as a forward proxy that wants `USER:PASSWORD`. */
export async function startProxy(user: string) {
  const [port] = await freePorts(1);
  const close = await launch({
    command: () => [
      pythonProgram('proxy'),
      ...`--hostname 127.0.0.1 --port ${port} --num-acceptors 1 --num-workers 1 --basic-auth ${user}`.split(' '),
    ],
    async ready() {
      const socket = connect(port!, '127.0.0.1');
      await once(socket, 'connect');
      socket.destroy();
    },
  });
  return { host: `127.0.0.1:${port}`, close };
}
