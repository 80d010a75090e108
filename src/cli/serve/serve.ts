import { spawn } from 'node:child_process';
import { appFolder } from '../node/paths.ts';
import { printProblem } from '../output.ts';
import type { LaunchOptions } from './launch.ts';
import { startLauncher } from './server.ts';

/** Starts the launcher and prints its link. The server keeps the process alive until it is interrupted. */
export async function serve(options: LaunchOptions & { port?: number | undefined; open: boolean }): Promise<void> {
  const { link } = await startLauncher(appFolder(), {
    ...options,
    onNotice: (notice) => printProblem(notice, 'warning'),
  });
  process.stdout.write(`${link}\n`);
  if (options.open) openBrowser(link);
}

function openBrowser(link: string): void {
  const [command, ...args] =
    process.platform === 'win32'
      ? ['rundll32', 'url.dll,FileProtocolHandler']
      : [process.platform === 'darwin' ? 'open' : 'xdg-open'];
  // Where there is no browser to start, the printed link is enough.
  spawn(command, [...args, link], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
