import { nextTask } from './work.ts';

interface Thread<Job> {
  send(job: Job): void;
  stop(): void;
}

/** Starts a thread that sends one reply to each job, or else is lost. */
export type StartThread<Job, Reply> = (onReply: (reply: Reply) => void, onLost: () => void) => Thread<Job>;

interface Waiting<Job, Reply> {
  job: Job;
  settle: (reply: Reply | Promise<Reply>) => void;
}

interface Member<Job, Reply> {
  thread: Thread<Job>;
  /** Oldest first, as the thread answers them. */
  jobs: Waiting<Job, Reply>[];
}

/** Each thread is sent a few jobs ahead, so that it does not wait while the sending thread is busy. */
const JOBS_IN_HAND = 3;
/** A thread holds the memory of its largest job until it stops. */
const IDLE_MS = 2000;

/**
 * Threads that start when there is work and stop when there is none. The thread that gives out the jobs does those
 * that are left waiting, between its own tasks, and all of them once a thread has been lost or could not start.
 */
export class Pool<Job, Reply> {
  readonly #start: StartThread<Job, Reply>;
  readonly #size: number;
  readonly #runHere: (job: Job) => Promise<Reply>;
  readonly #members = new Set<Member<Job, Reply>>();
  readonly #queue: Waiting<Job, Reply>[] = [];
  #idle: ReturnType<typeof setTimeout> | undefined;
  #isBroken = false;
  #isDraining = false;

  constructor(start: StartThread<Job, Reply>, size: number, runHere: (job: Job) => Promise<Reply>) {
    this.#start = start;
    this.#size = size;
    this.#runHere = runHere;
  }

  run(job: Job): Promise<Reply> {
    return new Promise((settle) => {
      this.#queue.push({ job, settle });
      this.#handOut();
    });
  }

  #handOut(): void {
    clearTimeout(this.#idle);
    while (this.#queue.length > 0 && !this.#isBroken) {
      const member = this.#leastBusy();
      if (!member || member.jobs.length === JOBS_IN_HAND) break;
      const waiting = this.#queue.shift()!;
      member.jobs.push(waiting);
      member.thread.send(waiting.job);
    }
    if (this.#queue.length > 0) void this.#drainHere();
    else if ([...this.#members].every(({ jobs }) => jobs.length === 0)) {
      this.#idle = setTimeout(() => this.#stop(), IDLE_MS);
      // Node's timers would keep a finished command waiting; a browser's have no such method.
      this.#idle.unref?.();
    }
  }

  async #drainHere(): Promise<void> {
    if (this.#isDraining) return;
    this.#isDraining = true;
    while (this.#queue.length > 0) {
      await nextTask();
      const waiting = this.#queue.shift();
      const reply = waiting && this.#runHere(waiting.job);
      waiting?.settle(reply!);
      await reply?.catch(() => undefined);
    }
    this.#isDraining = false;
  }

  #leastBusy(): Member<Job, Reply> | undefined {
    const [least] = [...this.#members].sort((a, b) => a.jobs.length - b.jobs.length);
    if (least?.jobs.length === 0 || this.#members.size === this.#size) return least;
    const jobs: Waiting<Job, Reply>[] = [];
    const onReply = (reply: Reply) => {
      jobs.shift()?.settle(reply);
      this.#handOut();
    };
    const onLost = () => {
      this.#isBroken = true;
      this.#stop();
      void this.#drainHere();
    };
    try {
      const member = { thread: this.#start(onReply, onLost), jobs };
      this.#members.add(member);
      return member;
    } catch {
      onLost();
      return undefined;
    }
  }

  #stop(): void {
    for (const { thread, jobs } of this.#members) {
      thread.stop();
      this.#queue.unshift(...jobs.splice(0));
    }
    this.#members.clear();
  }
}
