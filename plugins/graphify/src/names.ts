// Follows a name through imports, re-exports and base classes to where it is defined.
import { posix } from 'node:path';
import { groupBy, idOf } from './graph.ts';
import { languageOf } from './languages/index.ts';
import { type Confidence, type Language, type Layout, type Resolver, weaker } from './languages/language.ts';
import type { Import, Outline, Reference } from './outline.ts';
import type { Source } from './source.ts';

/** A symbol, or without `symbol` a whole module. */
export interface Target {
  file: string;
  symbol?: string;
  confidence: Confidence;
}

interface Module {
  language: Language;
  resolve: Resolver;
  /** What each module name has led to. Like files in one folder share it. */
  resolved: Map<string, Target[]>;
  defined: Set<string>;
  exports: Map<string, string>;
  byLocal: Map<string, Import[]>;
  passedOn: Map<string, Import[]>;
  wildcards: Import[];
  bases: Map<string, Reference[]>;
}

const tablesOf = ({ definitions, imports, exports, references }: Outline) => ({
  defined: new Set(definitions.map(({ name }) => name)),
  exports: new Map(exports),
  byLocal: groupBy(imports, ({ local }) => local),
  passedOn: groupBy(imports, ({ exportedAs }) => exportedAs),
  wildcards: imports.filter(({ all }) => all),
  bases: groupBy(references, ({ relation, from }) => (relation === 'inherits' ? from : undefined)),
});

export const atMost = (confidence: Confidence, targets: Target[]): Target[] =>
  confidence === 'EXTRACTED'
    ? targets
    : targets.map((target) => ({ ...target, confidence: weaker(confidence, target.confidence) }));

/** One name that leads to several places is certain of none. */
function distinct(targets: Target[]): Target[] {
  if (targets.length < 2) return targets;
  const unique = [...new Map(targets.map((target) => [idOf(target.file, target.symbol), target])).values()];
  return unique.length > 1 ? atMost('AMBIGUOUS', unique) : unique;
}

export class Names {
  readonly #modules = new Map<string, Module>();
  /** The last part of every dotted definition. Most calls are of other methods, and end here. */
  readonly #members = new Set<string>();
  readonly #answers = new Map<string, Target[]>();
  readonly #asking = new Set<string>();
  #circlesMet = 0;

  constructor(sources: Source[], layout: Layout) {
    const resolvers = new Map<Language, Resolver>();
    const folders = new Map<string, Module['resolved']>();
    for (const { path, outline } of sources) {
      const { language, grammar } = languageOf(path) ?? {};
      if (!language || !outline) continue;
      const folder = `${grammar} ${posix.dirname(path)}`;
      const resolve = resolvers.get(language) ?? language.resolver(layout);
      const resolved = folders.get(folder) ?? new Map();
      resolvers.set(language, resolve);
      folders.set(folder, resolved);
      this.#modules.set(path, { language, resolve, resolved, ...tablesOf(outline) });
      for (const { name } of outline.definitions) if (name.includes('.')) this.#members.add(name.replace(/.*\./, ''));
    }
  }

  /** The file that `importer` means by `module`: one, or none. */
  file(importer: string, module: string): Target[] {
    const from = this.#modules.get(importer);
    if (!from) return [];
    const found = from.resolved.get(module) ?? [from.resolve(module, importer) ?? []].flat();
    from.resolved.set(module, found);
    return found;
  }

  /** What an import brings into `importer`. */
  imported(importer: string, { module, name }: Import): Target[] {
    const files = this.file(importer, module);
    if (!name) return files;
    const found = files.flatMap(({ file, confidence }) => atMost(confidence, this.exported(file, name)));
    if (found.length > 0) return found;
    const submodule = this.#modules.get(importer)?.language.submodule?.(module, name);
    if (submodule) return this.file(importer, submodule);
    // A CommonJS module is its own default.
    return name === 'default' ? atMost('INFERRED', files) : [];
  }

  exported(file: string, name: string): Target[] {
    const module = this.#modules.get(file);
    if (!module) return [];
    return this.#once(`export\0${file}\0${name}`, () => {
      const local = module.language.openModules ? name : module.exports.get(name);
      if (local) return this.#topLevel(file, local);
      const passedOn = module.passedOn.get(name);
      if (passedOn) return distinct(passedOn.flatMap((each) => this.imported(file, each)));
      return name === 'default' ? [] : this.#throughWildcards(file, name);
    });
  }

  /** What a dotted name means at the top level of `file`. */
  lookUp(file: string, dotted: string): Target[] {
    const parts = dotted.split('.');
    // `import a.b` binds a dotted name, so the longest known start wins.
    for (let length = parts.length; length > 0; length--) {
      const start = parts.slice(0, length).join('.');
      if (length > 1 && !this.#modules.get(file)?.byLocal.has(start)) continue;
      let targets = this.#once(`name\0${file}\0${start}`, () => this.#topLevel(file, start));
      for (const part of parts.slice(length)) targets = targets.flatMap((owner) => this.member(owner, part));
      return targets;
    }
    return [];
  }

  member({ file, symbol, confidence }: Target, name: string): Target[] {
    if (!symbol) return atMost(confidence, this.exported(file, name));
    if (!this.#members.has(name)) return [];
    if (this.#modules.get(file)?.defined.has(`${symbol}.${name}`)) {
      return [{ file, symbol: `${symbol}.${name}`, confidence }];
    }
    return atMost(weaker(confidence, 'INFERRED'), this.inherited(file, symbol, name));
  }

  /** A member of the first base of `symbol` that has one by that name. */
  inherited(file: string, symbol: string, name: string): Target[] {
    const named = this.#modules.get(file)?.bases.get(symbol);
    if (!named) return [];
    return this.#once(`member\0${file}\0${symbol}\0${name}`, () => {
      const bases = named.flatMap(({ to }) => this.lookUp(file, to));
      return bases.flatMap((base) => this.member(base, name)).slice(0, 1);
    });
  }

  #topLevel(file: string, name: string): Target[] {
    const module = this.#modules.get(file);
    const imports = module?.byLocal.get(name) ?? [];
    const defined: Target[] = module?.defined.has(name) ? [{ file, symbol: name, confidence: 'EXTRACTED' }] : [];
    const meanings = [...imports.map((each) => this.imported(file, each)), ...(defined.length > 0 ? [defined] : [])];
    if (meanings.length === 0 && module?.language.openModules && !name.startsWith('_')) {
      return atMost('INFERRED', this.#throughWildcards(file, name));
    }
    // A fallback for an import from outside: the name may well mean the outside one.
    const partlyOutside = meanings.some((targets) => targets.length === 0);
    return atMost(partlyOutside ? 'AMBIGUOUS' : 'EXTRACTED', distinct(meanings.flat()));
  }

  #throughWildcards(importer: string, name: string): Target[] {
    const files = (this.#modules.get(importer)?.wildcards ?? []).flatMap(({ module }) => this.file(importer, module));
    return distinct(files.flatMap(({ file, confidence }) => atMost(confidence, this.exported(file, name))));
  }

  /**
   * Remembers answers, and ends circles: within one question, a place that was already asked has nothing to add.
   * An inner answer that met such a place may lack a part, so it is not remembered.
   */
  #once(key: string, find: () => Target[]): Target[] {
    const known = this.#answers.get(key);
    if (known) return known;
    if (this.#asking.has(key)) {
      this.#circlesMet++;
      return [];
    }
    const [outermost, circlesBefore] = [this.#asking.size === 0, this.#circlesMet];
    this.#asking.add(key);
    const found = find();
    if (outermost || this.#circlesMet === circlesBefore) this.#answers.set(key, found);
    if (outermost) this.#asking.clear();
    return found;
  }
}
