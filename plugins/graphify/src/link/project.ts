// The project as linking sees it. Every question is noted, and the notes are stored with the edges that came of it.
// An update then links again just the files that asked something whose answer has changed.
import { posix } from 'node:path';
import type { GraphLayout, GraphResolver } from '@keelson/contracts/graphify';
import type { GraphLanguage } from '@keelson/plugin-kit';
import { memoised } from '../graph.ts';
import type { Outline } from '../read/outline.ts';
import { entryKey, SOURCE_KEYS } from '../store/keys.ts';
import type { Sources } from '../store/store.ts';
import { type Entry, entriesOf, type Resolved, type Target } from './entries.ts';

export interface Holder {
  file: string;
  wide: number;
}

export class Project {
  readonly sources: Sources;
  readonly #languages: GraphLanguage[];
  readonly #resolvedOf: (file: string) => Resolved;
  #needs = new Set<string>();
  readonly #answers = new Map<string, { targets: Target[]; needs: string[] }>();
  readonly #asking = new Set<string>();
  #circlesMet = 0;

  /** `resolvedOf` gives where a file's modules lead, so that those of an unchanged file need not be found again. */
  constructor(sources: Sources, languages: GraphLanguage[], resolvedOf: (file: string) => Resolved) {
    this.sources = sources;
    this.#languages = languages;
    this.#resolvedOf = resolvedOf;
  }

  readonly languageOf = memoised((file: string): GraphLanguage | undefined => {
    const name = this.sources.brief(file)?.[2];
    return this.#languages.find((language) => language.name === name);
  });

  readonly entries = memoised((file: string): Map<string, Entry> => {
    const [outline, language] = [this.outline(file), this.languageOf(file)];
    return outline && language ? entriesOf(outline, language, this.#resolvedOf(file)) : new Map();
  });

  readonly #holders = memoised((key: string): Holder[] => {
    const holders: Holder[] = [];
    this.sources.each(key, (file, _, wide) => holders.push({ file: this.sources.paths[file] as string, wide }));
    return holders.sort((a, b) => (a.file < b.file ? -1 : 1));
  });

  readonly #resolver = memoised((language: GraphLanguage): GraphResolver => {
    const settings = this.#holders(SOURCE_KEYS.setting(language.name));
    const layout: GraphLayout = {
      has: (path) => this.#needs.add(SOURCE_KEYS.named(path)) && this.sources.numbers.has(path),
      endingWith: (end) => this.#endingWith(end),
      settings: new Map(settings.map(({ file }) => [file, this.sources.get(file)?.setting?.value ?? null])),
    };
    return language.resolver?.(layout) ?? ((space) => ({ space, confidence: 'EXTRACTED' }));
  });

  outline(file: string): Outline | undefined {
    return this.sources.get(file)?.outline;
  }

  isTest(file: string): boolean {
    return this.sources.brief(file)?.[1] === 'test';
  }

  entry(file: string, name: string): Entry | undefined {
    this.#needs.add(entryKey(file, name));
    return this.entries(file).get(name);
  }

  /** Sorted by path. */
  holders(key: string): Holder[] {
    this.#needs.add(key);
    return this.#holders(key);
  }

  resolve(file: string): Resolved {
    const [imports = [], language] = [this.outline(file)?.imports, this.languageOf(file)];
    if (!language || imports.length === 0) return [];
    if (imports.some(({ module }) => !language.localModules?.test(module)))
      this.#needs.add(SOURCE_KEYS.setting(language.name));
    const from = language.resolvesByFolder ? posix.dirname(file) : file;
    const modules = new Set(
      imports.flatMap(({ module, name }) =>
        name && language.submodule ? [module, language.submodule(module, name)] : module,
      ),
    );
    return [...modules].flatMap((module) =>
      this.once(`module\0${language.name}\0${from}\0${module}`, () =>
        [this.#resolver(language)(module, file) ?? []].flat(),
      ).map((target): [string, Target] => [module, target]),
    );
  }

  /** Runs `work`, and adds to `needs` what it asked. */
  noting<Result>(needs: Set<string>, work: () => Result): Result {
    const outer = this.#needs;
    this.#needs = needs;
    const result = work();
    this.#needs = outer;
    return result;
  }

  /**
   * Remembers answers, and ends circles: within one question, a place that was already asked has nothing to add.
   * An answer that met such a place depends on where the question began, so it is not remembered.
   */
  once(key: string, find: () => Target[]): Target[] {
    let answer = this.#answers.get(key);
    if (!answer) {
      if (this.#asking.has(key)) {
        this.#circlesMet++;
        return [];
      }
      const [outermost, circlesBefore, needs] = [this.#asking.size === 0, this.#circlesMet, new Set<string>()];
      this.#asking.add(key);
      answer = { targets: this.noting(needs, find), needs: [...needs] };
      if (this.#circlesMet === circlesBefore) this.#answers.set(key, answer);
      if (outermost) this.#asking.clear();
    }
    for (const need of answer.needs) this.#needs.add(need);
    return answer.targets;
  }

  #endingWith(end: string): string[] {
    const fits = (path: string): boolean => path === end || path.endsWith(`/${end}`);
    return this.holders(SOURCE_KEYS.named(end)).flatMap(({ file }) => (fits(file) ? file : []));
  }
}
