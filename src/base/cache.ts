interface Entry<V> {
  value: Promise<V>;
  weight: number;
}

/** A least-recently-used cache of loads, bounded by weight. It shares loads under way and forgets failures. */
export class Cache<V> {
  readonly #entries = new Map<string, Entry<V>>();
  readonly #capacity: number;
  readonly #weigh: (value: V) => number;
  #weight = 0;

  constructor(capacity: number, weigh: (value: V) => number = () => 1) {
    this.#capacity = capacity;
    this.#weigh = weigh;
  }

  get(key: string, load: () => Promise<V>): Promise<V> {
    const entry = this.#entries.get(key) ?? this.#start(key, load);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.value;
  }

  /** For a value that has grown since it was loaded. */
  reweigh(key: string, value: V): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    const weight = this.#weigh(value);
    this.#weight += weight - entry.weight;
    entry.weight = weight;
    this.#evictAllBut(key);
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  delete(key: string): void {
    this.#weight -= this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }

  clear(): void {
    this.#entries.clear();
    this.#weight = 0;
  }

  #start(key: string, load: () => Promise<V>): Entry<V> {
    const entry = { value: load(), weight: 0 };
    entry.value.then(
      (value) => {
        if (this.#entries.get(key) === entry) this.reweigh(key, value);
      },
      () => {
        if (this.#entries.get(key) === entry) this.#entries.delete(key);
      },
    );
    return entry;
  }

  #evictAllBut(kept: string): void {
    for (const [key, entry] of this.#entries) {
      if (this.#weight <= this.#capacity) return;
      if (key !== kept && entry.weight > 0) this.delete(key);
    }
  }
}

const ids = new WeakMap<object, number>();
let idCount = 0;

/** A number that stands for an object in a cache's key, without keeping the object alive. */
export const idOf = (owner: object): number => ids.get(owner) ?? ids.set(owner, idCount++).get(owner)!;
