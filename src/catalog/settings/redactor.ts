import { isAbort, type Problem, ProblemError, problemOf } from '../../base/problem.ts';
import type { Properties } from './properties.ts';

const CREDENTIAL =
  /token(?!-expires)|secret|credential$|password|authorization|api-?key|(account|sse).key|connection-string|^web\./i;

/** Keeps secrets out of errors, into which a server may have copied them. */
export class Redactor {
  readonly #secrets = new Set<string>();

  learn(properties: Properties): void {
    for (const [name, value] of Object.entries(properties)) {
      if (!CREDENTIAL.test(name)) continue;
      // A server may quote only the secret part of `id:secret` or `Bearer token`.
      for (const secret of [value, value.replace(/^[^: ]*[: ]/, '')]) {
        if (secret.length >= 4) this.#secrets.add(secret).add(encodeURIComponent(secret));
      }
    }
  }

  redact(problem: Problem): Problem {
    if (!('detail' in problem)) return problem;
    const longestFirst = [...this.#secrets].sort((a, b) => b.length - a.length);
    const detail = longestFirst.reduce((text, secret) => text.replaceAll(secret, '•••'), problem.detail);
    // Cut only now: half of a secret would not have been recognised.
    return { ...problem, detail: detail.length > 400 ? `${detail.slice(0, 400)}…` : detail };
  }

  async guard<T>(run: () => Promise<T>): Promise<T> {
    try {
      return await run();
    } catch (error) {
      throw isAbort(error) ? error : new ProblemError(this.redact(problemOf(error)));
    }
  }
}
