/** Numbers distinct fingerprints from 0, in the order that they come. A Map of strings would take ten times the memory. */
export class PrintIndex {
  size = 0;
  readonly #words: Uint32Array;
  /** Open addressing: one more than a fingerprint's number, or 0. */
  readonly #slots: Int32Array;

  constructor(capacity: number) {
    this.#words = new Uint32Array(4 * capacity);
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * capacity + 2)));
  }

  /** The number of the fingerprint at `row`, or -1. */
  find(prints: Uint32Array, row: number): number {
    return this.#slots[this.#slotOf(prints, 4 * row)]! - 1;
  }

  add(prints: Uint32Array, row: number): number {
    const slot = this.#slotOf(prints, 4 * row);
    if (this.#slots[slot] === 0) {
      for (let word = 0; word < 4; word++) this.#words[4 * this.size + word] = prints[4 * row + word]!;
      this.#slots[slot] = ++this.size;
    }
    return this.#slots[slot]! - 1;
  }

  #slotOf(prints: Uint32Array, at: number): number {
    const [words, slots] = [this.#words, this.#slots];
    // An integer key stands for itself, so the words are mixed again.
    const hash = Math.imul(prints[at]! ^ Math.imul(prints[at + 1]!, 0x85ebca6b), 0x9e3779b1);
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      slot &= slots.length - 1;
      const own = 4 * (slots[slot]! - 1);
      if (own < 0) return slot;
      let same = 0;
      while (same < 4 && words[own + same] === prints[at + same]) same++;
      if (same === 4) return slot;
    }
  }
}
