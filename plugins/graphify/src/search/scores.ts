/** A score for each file, by number. Most files have none, so every pass goes over `files` alone. */
export class Scores {
  readonly files: number[] = [];
  most = 0;
  readonly #values: Float64Array;

  constructor(size: number) {
    this.#values = new Float64Array(size);
  }

  of(file: number): number {
    return this.#values[file] as number;
  }

  add(file: number, score: number): void {
    this.raise(file, (this.#values[file] as number) + score);
  }

  /** To at least `score`. */
  raise(file: number, score: number): void {
    const before = this.#values[file] as number;
    if (!(score > before)) return;
    if (before === 0) this.files.push(file);
    this.#values[file] = score;
    if (score > this.most) this.most = score;
  }

  /** Adds each score of `other` as a share of its largest. */
  blend(other: Scores, weight = 1): this {
    const scale = weight / other.most;
    for (const file of other.files) this.add(file, (other.#values[file] as number) * scale);
    return this;
  }

  /** The best of the files that `counts`. Ties go by path, never by the order in which files were stored. */
  best(count: number, paths: string[], counts?: (file: number) => unknown): number[] {
    const values = this.#values;
    const files = counts ? this.files.filter(counts) : this.files;
    const sorted = new Float64Array(files.length);
    for (let at = 0; at < files.length; at++) sorted[at] = values[files[at] as number] as number;
    const floor = sorted.sort().at(-count) ?? 0;
    return files
      .filter((file) => (values[file] as number) >= floor)
      .sort((a, b) => this.of(b) - this.of(a) || ((paths[a] as string) < (paths[b] as string) ? -1 : 1))
      .slice(0, count);
  }
}
