import compile from 'parquet-wasm/bundler/parquet_wasm_bg.wasm?compile';

interface Bindings {
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

const PAGE_BYTES = 2 ** 16;
/** Its stack and its constants fit in these. */
const FIRST_PAGES = 64;
const MOST_BYTES = 2 ** 32;

/** parquet-wasm behind one copy of its bindings, started on demand and replaceable. */
export class Instance {
  memory: WebAssembly.Memory | undefined;
  readonly #bindings: Bindings;
  #mostBytes = 0;
  #starting: Promise<void> | undefined;

  constructor(bindings: Bindings) {
    this.#bindings = bindings;
  }

  /** Runs `step` with an instance whose memory cannot grow past `mostBytes`. It traps where it would need more. */
  async run<T>(step: () => T, mostBytes = MOST_BYTES): Promise<T> {
    while (!this.memory || this.#mostBytes !== mostBytes)
      await (this.#starting ??= this.#start(mostBytes).finally(() => (this.#starting = undefined)));
    return step();
  }

  retire(): void {
    // Growing by nothing detaches the buffer, which makes the bindings drop their views of it.
    this.memory?.grow(0);
    this.memory = undefined;
  }

  async #start(mostBytes: number): Promise<void> {
    this.retire();
    // The build makes the module import its memory (tools/wasm-memory.ts).
    const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: Math.ceil(mostBytes / PAGE_BYTES) });
    const imports = { './parquet_wasm_bg.js': this.#bindings as unknown as WebAssembly.ModuleImports, env: { memory } };
    const { exports } = await WebAssembly.instantiate(await compile(), imports);
    this.#bindings.__wbg_set_wasm(exports);
    (exports.__wbindgen_start as () => void)();
    [this.memory, this.#mostBytes] = [memory, mostBytes];
  }
}
