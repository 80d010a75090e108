/**
 * Runs scripts. A script alone decides its warehouse, so a link that holds one shows everyone the same tables.
 *
 * Each statement's seed is a digest of the seed before it and its own text. The seed names its files, and is the key
 * under which the warehouse after it is kept. Adding a statement therefore runs just that one, and undoing runs none.
 */
import { Cache } from '../base/cache.ts';
import { formatIdentifier } from '../base/identifier.ts';
import { fail, isAbort, type Problem, ProblemError, problemOf } from '../base/problem.ts';
import type { Connections } from '../catalog/connections.ts';
import type { SandboxFiles, TableAddress } from '../catalog/opened.ts';
import { type Context, openedTable } from '../explorer/session.ts';
import { sumOf } from '../iceberg/write/content-file.ts';
import { digest, WRITE_LIMITS } from '../iceberg/write/output.ts';
import { unsupported } from '../iceberg/write/unsupported.ts';
import { packSource, type Source, unpackSource } from './address.ts';
import { type Circumstances, type Execution, execute } from './execute.ts';
import type { DataSource } from './files.ts';
import { emptyWarehouse, forkedWarehouse } from './fork.ts';
import { type Piece, piecesOf } from './parse/tokens.ts';
import { filesOf, type Warehouse } from './warehouse.ts';

const ROOT = 'sandbox://warehouse';
const START_MS = Date.UTC(2026, 0, 1);
export const TICK_MS = 1000;
/** What a kept state holds for each file, beside the bytes that it shares with others. */
const FILE_BYTES = 100;

/** The warehouse after some statements. */
export interface Step extends Execution {
  seed: string;
  address(): TableAddress;
}

export interface Script {
  start: Step;
  /** A statement is run when its step is asked for. */
  steps: AsyncGenerator<{ piece: Piece; step: Step }>;
}

type Given = Omit<Circumstances, 'file' | 'work'>;

const sandboxes = new WeakMap<Connections, Sandbox>();

export function sandboxOf({ connections }: Context): Sandbox {
  return sandboxes.get(connections) ?? sandboxes.set(connections, new Sandbox()).get(connections)!;
}

/** A statement is kept apart from its place in the script, so lines within it count from 0 until it is told. */
export function atLine(piece: Piece, problem: Problem): Problem {
  const isRelative = /^sandbox-(syntax|unclosed|character)$/.test(problem.code) && 'line' in problem;
  return {
    code: 'sandbox-statement',
    line: piece.line,
    cause: isRelative ? { ...problem, line: piece.line + problem.line } : problem,
  };
}

export class Sandbox {
  readonly #steps = new Cache<Step>(
    2 * WRITE_LIMITS.storedBytes,
    ({ change, warehouse }) =>
      sumOf(change?.written ?? [], ({ kind, bytes }) => (kind === 'metadata' ? 4 : 1) * bytes) +
      FILE_BYTES * (warehouse.storage.count + 1),
  );
  readonly #files = new Map<string, { content: Blob; digest: string }>();
  #holding: Promise<unknown> = Promise.resolve();
  #queue: Promise<unknown> = Promise.resolve();

  /** Makes each file readable as `file('NAME')`, for every script that starts after this call. */
  hold(files: DataSource[]): Promise<void> {
    const held = this.#holding.then(async () => {
      for (const { name, content } of files) {
        // A file over the size limit is not read here. It is refused when a statement names it.
        const bytes = content.size > WRITE_LIMITS.rowBytes ? undefined : new Uint8Array(await content.arrayBuffer());
        this.#files.set(name.normalize('NFC'), {
          content: bytes ? new Blob([bytes]) : content,
          digest: digest(content.size, bytes ?? ''),
        });
      }
    });
    this.#holding = held.catch(() => undefined);
    return held;
  }

  async start(given: Source, context: Context): Promise<Script> {
    await this.#holding;
    // Its script might hide a fork of its own, which the user was never asked about.
    if (given.fork?.address.sandbox) unsupported('fork (sandbox://)');
    const opened = given.fork && (await openedTable({ address: given.fork.address, zone: 'UTC' }, context));
    const name =
      opened && (given.fork?.name?.length ? given.fork.name : [...opened.sqlName.namespace, opened.sqlName.table]);
    const source = { ...given, fork: opened && { address: opened.pinned, name } };
    const { root = ROOT } = source;
    const { tableUuid = '', lastUpdatedMs = 0 } = opened?.table.metadata ?? {};
    // Time must not run backwards in a table.
    const startMs = Math.max(lastUpdatedMs, Math.floor(source.startMs ?? (opened ? 0 : START_MS)));
    const seed = digest(
      root,
      startMs,
      tableUuid,
      lastUpdatedMs,
      opened?.table.metadataLocation ?? '',
      name ? formatIdentifier(name) : '',
    );
    const texts: string[] = [];
    const stepOf = (execution: Execution, own: string): Step => {
      const { length } = texts;
      let address: TableAddress | undefined;
      const script = () =>
        texts
          .slice(0, length)
          .map((text) => `${text};\n`)
          .join('');
      return {
        ...execution,
        seed: own,
        address: () => (address ??= { table: root, sandbox: packSource({ ...source, script: script() }, own) }),
      };
    };
    const start = await this.#steps.get(seed, async () =>
      stepOf({ warehouse: opened ? forkedWarehouse(root, opened, name!, seed, startMs) : emptyWarehouse(root) }, seed),
    );

    async function* steps(sandbox: Sandbox): Script['steps'] {
      let [earlier, last]: [Warehouse | undefined, Step] = [undefined, start];
      for (const piece of piecesOf(source.script)) {
        const text = piece.text.replaceAll('\r\n', '\n');
        const nowMs = startMs + TICK_MS * texts.push(text);
        const files = piece.tokens.flatMap(
          ({ kind, text: name }) => (kind === 'string' && sandbox.#files.get(name.normalize('NFC'))?.digest) || [],
        );
        const own = digest(last.seed, text, ...files);
        // What rand() gives must not depend on where the warehouse is to lie.
        const seeds = { seed: own, randomSeed: digest(text, texts.length) };
        const circumstances: Given = { warehouse: last.warehouse, earlier, nowMs, ...seeds };
        const load = () =>
          sandbox.#steps.get(own, async () => stepOf(await sandbox.#execute(piece, circumstances, context), own));
        const step = await sandbox.#inTurn(context, load);
        [earlier, last] = [last.warehouse, step];
        yield { piece, step };
      }
    }
    return { start, steps: steps(this) };
  }

  async last(source: Source, context: Context): Promise<Step> {
    const { start, steps } = await this.start(source, context);
    let last = start;
    for await (const { step } of steps) last = step;
    return last;
  }

  /** For the ordinary reader. */
  async open(packed: string, context: Context): Promise<SandboxFiles> {
    const { warehouse } = await this.last(unpackSource(packed), context);
    const { root, storage, tables } = warehouse;
    return {
      root,
      storage,
      tables: tables.map(({ name, metadata: { location }, forked }) => ({
        name,
        location,
        files: (metadata) => filesOf(warehouse, metadata, forked),
      })),
    };
  }

  /** One statement at a time, so that a question never waits on a run that another's cancel may end. */
  #inTurn<T>({ work }: Context, step: () => Promise<T>): Promise<T> {
    const turn = this.#queue.then(() => work.pause()).then(step);
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  async #execute(piece: Piece, given: Given, { work }: Context): Promise<Execution> {
    const file = async (name: string) => ({
      name,
      content: this.#files.get(name.normalize('NFC'))?.content ?? fail({ code: 'sandbox-file-needed', file: name }),
    });
    const tokens = piece.tokens.map((token) => ({ ...token, line: token.line - piece.line }));
    try {
      return await execute({ ...piece, tokens }, { ...given, file, work });
    } catch (error) {
      const problem = problemOf(error);
      if (isAbort(error) || problem.code === 'out-of-memory') throw error;
      // A fault outside the script, such as a lost connection, may be gone next time, and so must not be kept.
      const isOutside = given.warehouse.tables.some(({ forked }) => forked)
        ? !/^(sandbox-|ref-|encrypted|file-format-unsupported)/.test(problem.code)
        : /^(sql-unavailable|internal)$/.test(problem.code);
      if (isOutside)
        throw new ProblemError(problem.code === 'internal' ? atLine(piece, problem) : problem, { cause: error });
      return { warehouse: given.warehouse, problem };
    }
  }
}
