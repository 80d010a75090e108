/** Adds in doubles while that is exact, or with Neumaier's correction where the values are doubles themselves. */
export class Sum {
  #large = 0n;
  #small = 0;
  #lost = 0;

  add(value: number | bigint, count: number, isExact: boolean): void {
    const term = Number(value) * count;
    const next = this.#small + term;
    if (!isExact)
      this.#lost += Math.abs(this.#small) >= Math.abs(term) ? this.#small - next + term : term - next + this.#small;
    if (!isExact || (Math.abs(term) < 2 ** 52 && Math.abs(next) < 2 ** 52)) this.#small = next;
    else [this.#large, this.#small] = [this.#large + BigInt(this.#small) + BigInt(value) * BigInt(count), 0];
  }

  total(isExact: boolean): number | bigint {
    return isExact ? this.#large + BigInt(this.#small) : this.#small + (Number.isFinite(this.#small) ? this.#lost : 0);
  }
}
