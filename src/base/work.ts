import type { ByteRange } from './bytes.ts';
import type { Problem } from './problem.ts';
import { awaitedLater } from './streams.ts';

export interface Progress {
  unit: 'namespaces' | 'folders' | 'tables' | 'manifests' | 'files' | 'snapshots' | 'rows' | 'bytes' | 'tasks';
  done: number;
  total: number;
}

export interface WorkOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onNotice?: (notice: Problem) => void;
  /** Hears of each part of a data or delete file that is used, whether or not a cache had it. */
  onRead?: (file: string, range: ByteRange) => void;
}

const SLICE_MS = 25;

/** One question's share of the thread: its cancellation, its progress and its notices. */
export class Work {
  readonly signal: AbortSignal;
  readonly #options: WorkOptions;
  readonly #noticed = new Set<string>();
  #sliceEnd = performance.now() + SLICE_MS;

  constructor(options: WorkOptions = {}) {
    this.signal = options.signal ?? new AbortController().signal;
    this.#options = options;
  }

  progress(unit: Progress['unit'], done: number, total: number): void {
    this.#options.onProgress?.({ unit, done, total });
  }

  /** Reports something that the user should know but that leaves the answer whole: once, or once for its `topic`. */
  notice(notice: Problem): void {
    const key = 'topic' in notice ? notice.topic : JSON.stringify(notice);
    if (this.#noticed.has(key)) return;
    this.#noticed.add(key);
    this.#options.onNotice?.(notice);
  }

  read(file: string, range: ByteRange): void {
    this.#options.onRead?.(file, range);
  }

  /** The same work, with a listener for its reads. */
  watched(onRead: NonNullable<WorkOptions['onRead']>): Work {
    return new Work({ ...this.#options, signal: this.signal, onNotice: (notice) => this.notice(notice), onRead });
  }

  /** For one step of a longer job, whose own progress would make the job's jump back and forth. */
  withoutProgress(): Work {
    return new Work({ signal: this.signal, onNotice: (notice) => this.notice(notice) });
  }

  /** Call between pieces of a long job: a cancel message arrives only when the thread is let go. */
  async pause(): Promise<void> {
    if (performance.now() > this.#sliceEnd) {
      await nextTask();
      this.#sliceEnd = performance.now() + SLICE_MS;
    }
    this.signal.throwIfAborted();
  }
}

// A message port, since browsers delay nested timers by 4 ms.
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  });
}

/** Yields `load` of each item in order, with up to `ahead` loads under way so that reads overlap. */
export async function* readAhead<T, R>(
  items: Iterable<T>,
  ahead: number,
  work: Work,
  load: (item: T) => Promise<R>,
): AsyncGenerator<R> {
  const pending: Promise<R>[] = [];
  for (const item of items) {
    await work.pause();
    pending.push(awaitedLater(load(item)));
    const oldest = pending.length >= ahead ? pending.shift() : undefined;
    if (oldest) yield await oldest;
  }
  for (let next = pending.shift(); next; next = pending.shift()) {
    await work.pause();
    yield await next;
  }
}
