// Follows a name through imports, re-exports, namespaces and base classes to where it is defined.
import type { GraphLanguage } from '@keelson/plugin-kit';
import { idOf, ownerOf, weaker } from '../graph.ts';
import { SOURCE_KEYS } from '../store/keys.ts';
import { type Bound, type Target, WHOLE } from './entries.ts';
import type { Project } from './project.ts';
import { inSpaces, spacesSeen } from './spaces.ts';
import { atMost, distinct, firstFound } from './targets.ts';

/** From all of `parts` down to `shortest` of them. */
const lengthsOf = (parts: string[], shortest = 1): number[] =>
  parts.map((_, at) => parts.length - at).filter((length) => length >= shortest);

const isCallable = (kind: string | undefined): boolean => kind === 'method' || kind === 'function';

export class Names {
  readonly #project: Project;
  readonly #withWildcards: Set<string>;

  constructor(project: Project) {
    this.#project = project;
    // It is not noted as a need: an update tells the importers of a file whose wildcards have changed.
    this.#withWildcards = new Set(project.sources.holders(SOURCE_KEYS.hasWildcards));
  }

  /** What an import brings into `asker`. */
  imported(asker: string, { place, name, submodule }: Bound): Target[] {
    if (!name) return place ? [place] : [];
    const found = place ? this.member(asker, place, name) : [];
    if (found.length > 0) return found;
    if (submodule) return [submodule];
    // A CommonJS module is its own default.
    return place && name === 'default' ? atMost('INFERRED', [place]) : [];
  }

  /** What a dotted name means at the top level of `file`. */
  lookUp(file: string, dotted: string): Target[] {
    const language = this.#project.languageOf(file);
    const parts = dotted.split('.');
    // `import a.b` binds a dotted name, so the longest known start wins.
    const length =
      lengthsOf(parts, 2).find((each) => this.#project.entry(file, parts.slice(0, each).join('.'))?.imports) ?? 1;
    const start = parts.slice(0, length).join('.');
    if (language?.names === 'shared') {
      const { kind, imports } = this.#project.entry(file, start) ?? {};
      if (!kind && !imports) return this.#inNamespaces(file, parts, language);
    }
    const found = this.#project.once(`name\0${file}\0${start}`, () => this.#topLevel(file, start));
    return this.follow(file, found, parts.slice(length));
  }

  follow(asker: string, owners: Target[], members: string[]): Target[] {
    let targets = owners;
    for (const name of members) targets = distinct(targets.flatMap((owner) => this.member(asker, owner, name)));
    return targets;
  }

  member(asker: string, owner: Target, name: string): Target[] {
    const { file, symbol, space = '', confidence } = owner;
    if (!file) return atMost(confidence, inSpaces(this.#project, asker, [space], name));
    if (!symbol) return atMost(confidence, this.#exported(file, name));
    if (this.#project.entry(file, symbol)?.members?.includes(name))
      return [{ file, symbol: `${symbol}.${name}`, confidence }];
    const language = this.#project.languageOf(file);
    if (language?.names === 'shared' || language?.splitTypes) {
      const home = this.#project.entry(file, WHOLE)?.space ?? '';
      const elsewhere = inSpaces(this.#project, asker, [home], `${symbol}.${name}`);
      if (elsewhere.length > 0) return atMost(confidence, elsewhere);
    }
    return atMost(weaker(confidence, 'INFERRED'), this.inherited(file, symbol, name));
  }

  /** A member that a type or one of its bases has in its own file. It is cheap enough to ask of every type in sight. */
  declared({ file = '', symbol = '', confidence }: Target, name: string): Target[] {
    const { members, bases } = this.#project.entry(file, symbol) ?? {};
    if (members?.includes(name)) return [{ file, symbol: `${symbol}.${name}`, confidence }];
    if (!bases) return [];
    const ancestors = this.#project.once(`ancestors\0${file}\0${symbol}`, () => {
      const found = new Map<string, Target>([[idOf(file, symbol), { file, symbol, confidence: 'INFERRED' }]]);
      for (const { file: home = '', symbol: type = '' } of found.values()) {
        const direct = (this.#project.entry(home, type)?.bases ?? []).flatMap((base) => this.#base(home, type, base));
        for (const base of direct) found.set(idOf(base.file ?? '', base.symbol), base);
      }
      return [...found.values()];
    });
    const owner = ancestors.find((each) =>
      this.#project
        .entries(each.file ?? '')
        .get(each.symbol ?? '')
        ?.members?.includes(name),
    );
    return owner ? [{ ...owner, symbol: `${owner.symbol}.${name}` }] : [];
  }

  /** A member of the first base of `symbol` that has one by that name. */
  inherited(file: string, symbol: string, name: string): Target[] {
    const { kind, bases } = this.#project.entry(file, symbol) ?? {};
    if (kind && !bases) return [];
    return this.#project.once(`member\0${file}\0${symbol}\0${name}`, () => {
      // A type that only gets methods here has its bases where it is defined.
      const owners = [...(kind ? [] : [symbol]), ...(bases ?? [])].flatMap((base) => this.#base(file, symbol, base));
      return firstFound(owners, (owner) => this.member(file, owner, name)).slice(0, 1);
    });
  }

  /** As `lookUp`, but first among the members of what encloses the definition `from`. */
  within(file: string, from: string, dotted: string): Target[] {
    const [head = '', ...rest] = dotted.split('.');
    const implicitSelf = this.#project.languageOf(file)?.implicitSelf;
    const owners = head ? from.split('.') : [];
    for (const length of from ? lengthsOf(owners) : []) {
      const symbol = owners.slice(0, length).join('.');
      const kind = this.#project.entry(file, symbol)?.kind;
      if (isCallable(kind) || !(implicitSelf || kind === 'module')) continue;
      const found = this.member(file, { file, symbol, confidence: 'EXTRACTED' }, head);
      if (found.length === 0) continue;
      // A subclass may override a method.
      const mayBeOverridden = implicitSelf && rest.length === 0 && isCallable(this.kindOf(found[0]));
      return atMost(mayBeOverridden ? 'INFERRED' : 'EXTRACTED', this.follow(file, found, rest));
    }
    return this.lookUp(file, dotted);
  }

  kindOf(target: Target | undefined) {
    return target?.file && target.symbol ? this.#project.entry(target.file, target.symbol)?.kind : undefined;
  }

  #base(file: string, symbol: string, base: string): Target[] {
    const outer = ownerOf(symbol);
    return this.#project.once(`base\0${file}\0${outer}\0${base}`, () => this.within(file, outer, base));
  }

  #exported(file: string, name: string): Target[] {
    return this.#project.once(`export\0${file}\0${name}`, () => {
      const { exports, passedOn } = this.#project.entry(file, name) ?? {};
      const local = this.#project.languageOf(file)?.names === 'open' ? name : exports;
      if (local) return this.#topLevel(file, local);
      if (passedOn) return distinct(passedOn.flatMap((each) => this.imported(file, each)));
      return name === 'default' ? [] : this.#throughWildcards(file, name);
    });
  }

  #topLevel(file: string, name: string): Target[] {
    const { kind, imports = [], implied = [] } = this.#project.entry(file, name) ?? {};
    // An inner module may import a name from the file that it stands in.
    const fromOthers = imports.filter(
      (each) => each.place?.file !== file || each.name !== name || each.submodule?.confidence === 'EXTRACTED',
    );
    const meanings = fromOthers.map((each) => this.imported(file, each));
    if (kind) meanings.push([{ file, symbol: name, confidence: 'EXTRACTED' }]);
    if (meanings.length === 0 && this.#project.languageOf(file)?.names === 'open' && !name.startsWith('_')) {
      const found = implied.flatMap((each) => this.imported(file, each));
      return found.length > 0 ? found : atMost('INFERRED', this.#throughWildcards(file, name));
    }
    // A fallback for an import from outside: the name may well mean the outside one.
    const partlyOutside = meanings.some((targets) => targets.length === 0);
    return atMost(partlyOutside ? 'AMBIGUOUS' : 'EXTRACTED', distinct(meanings.flat()));
  }

  #throughWildcards(importer: string, name: string): Target[] {
    const wildcards = this.#project.entry(importer, WHOLE)?.wildcards;
    const language = wildcards && this.#project.languageOf(importer);
    if (!language) return [];
    // A barrel may pass on a thousand files, of which only these can lead to the name.
    const offering = new Set(this.#project.holders(SOURCE_KEYS.offers(language.name, name)).map(({ file }) => file));
    if (offering.size === 0) return [];
    const leads = ({ file = importer }: Target): boolean =>
      file !== importer && (offering.has(file) || this.#withWildcards.has(file));
    return distinct(
      wildcards.flatMap(({ place }) => (place && leads(place) ? this.member(importer, place, name) : [])),
    );
  }

  #inNamespaces(file: string, parts: string[], language: GraphLanguage): Target[] {
    const project = this.#project;
    const isRooted = parts[0] === '';
    const names = isRooted ? parts.slice(1) : parts;
    const [head = '', ...rest] = names;
    const lookIn = (spaces: string[], path: string[]): Target[] =>
      firstFound(lengthsOf(path), (length) =>
        this.follow(file, inSpaces(project, file, spaces, path.slice(0, length).join('.')), path.slice(length)),
      );
    const ways: (() => Target[])[] = [
      () => firstFound(isRooted ? [['']] : spacesSeen(project, file, language), (spaces) => lookIn(spaces, names)),
      // `import static a.B.*`
      () => {
        const classes = (isRooted ? undefined : project.entry(file, WHOLE)?.wildcards)?.filter(({ name }) => name);
        return this.follow(file, classes?.flatMap((each) => this.imported(file, each)) ?? [], names);
      },
      // The name with its whole namespace. A folder is no such thing.
      () =>
        firstFound(language.folderIsSpace ? [] : lengthsOf(rest), (length) =>
          lookIn([names.slice(0, length).join('.')], names.slice(length)),
        ),
      () =>
        rest.length > 0 && project.holders(SOURCE_KEYS.opens(head)).length > 0
          ? atMost('INFERRED', this.lookUp(file, rest.join('.')))
          : [],
    ];
    return firstFound(ways, (way) => way());
  }
}
