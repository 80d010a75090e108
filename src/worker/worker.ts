import { type Problem, problemOf } from '../base/problem.ts';
import { type Progress, Work } from '../base/work.ts';
import { Connections } from '../catalog/connections.ts';
import { browserPlatform } from '../catalog/platform.ts';
import type { Context } from '../explorer/session.ts';
import { startDatabaseWith } from '../explorer/sql/questions.ts';
import { decodeInThreads } from '../formats/parquet/decode.ts';
import { allowSandboxes } from '../sandbox/questions.ts';
import { calls } from './calls.ts';
import type { FromWorker, ToWorker } from './protocol.ts';
import { startDecodingThread } from './threads.ts';

const PROGRESS_INTERVAL_MS = 80;

const running = new Map<number, AbortController>();
const send = (message: FromWorker) => postMessage(message);
let connections: Connections;

decodeInThreads(startDecodingThread, navigator.hardwareConcurrency);
allowSandboxes();
startDatabaseWith(async () => (await import('./duckdb.ts')).startDuckDb());

async function answer({ id, name, request }: Extract<ToWorker, { type: 'ask' }>): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  const notices: Problem[] = [];
  let reportedAt = performance.now();
  let unsent: Progress | undefined;
  const report = () => {
    if (unsent) send({ type: 'progress', id, progress: unsent });
    [unsent, reportedAt] = [undefined, performance.now()];
  };
  // The last step before a long wait must be seen too.
  const timer = setInterval(report, 2 * PROGRESS_INTERVAL_MS);
  const work = new Work({
    signal: controller.signal,
    onNotice: (notice) => notices.push(notice),
    onProgress(progress) {
      unsent = progress;
      if (performance.now() - reportedAt >= PROGRESS_INTERVAL_MS) report();
    },
  });
  try {
    const call = calls[name] as (request: unknown, context: Context) => Promise<unknown>;
    send({ type: 'answer', id, answer: { result: await call(request, { connections, work }), notices } });
  } catch (error) {
    send({ type: 'failure', id, problem: problemOf(error) });
  } finally {
    clearInterval(timer);
    running.delete(id);
  }
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'start') connections = new Connections(browserPlatform(data.baseUrl));
  else if (data.type === 'cancel') running.get(data.id)?.abort();
  else void answer(data);
});
