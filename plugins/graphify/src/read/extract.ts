// Walks a language's query matches in the order of the text, keeping track of scopes, and gives the file's outline.
import type { GraphLanguage } from '@keelson/plugin-kit';
import type { Match, Span } from '@keelson/syntax';
import { ownerOf } from '../graph.ts';
import { inOrder, localOf } from './marks.ts';
import {
  type Definition,
  emptyOutline,
  type Import,
  type Outline,
  type Reference,
  type SymbolKind,
  UNKNOWN,
} from './outline.ts';
import { dotted, meaningOf, type Scope, typeName } from './scopes.ts';

/** Where in the file the walk is. */
interface Place {
  end: number;
  outer?: Place;
  /** The definition that the walk is in. */
  owner?: Pick<Definition, 'name' | 'kind'>;
  scope?: Scope;
  exported?: boolean;
  hidden?: boolean;
  module?: Span;
}

const LONGEST_NAME = 200;
const RELATIONS = { call: 'calls', inherits: 'inherits', reference: 'references' } as const;

export function outlineOf(text: string, matches: Match[], language: GraphLanguage): Outline {
  const textOf = (span: Span): string => text.slice(span.start, span.end);
  const endOf = (span: Span): string => text.slice(Math.max(span.start, span.end - LONGEST_NAME), span.end);
  const outline = emptyOutline(language.name);
  const definitions = new Map<string, Definition>();
  /** By `Class.field`. */
  const fieldTypes = new Map<string, string>();
  const uses: { relation: Reference['relation']; written: string; line: number; place: Place }[] = [];
  // `const a = require('a')` also matches as a variable, and one definition may match as two kinds.
  const taken = new Set(matches.map((match) => localOf(match)?.start));
  // A base class also matches as a type that is used, and so does a type's own name.
  const used = new Set<number>();

  function addExport(match: Match, { module }: Place): void {
    const [main, local] = [match['export.default'], match['export.local']];
    if (main) outline.exports.push(['default', textOf(main)]);
    if (!local) return;
    const [name, exportedAs] = [textOf(local), textOf(match['export.name'] ?? local)];
    if (module) outline.imports.push({ module: textOf(module), line: local.line, name, exportedAs });
    else outline.exports.push([exportedAs, name]);
  }

  function define(kind: SymbolKind, at: Span, place: Place, outer = place.owner): Definition | undefined {
    const { scope, exported, hidden } = place;
    if (taken.has(at.start)) return undefined;
    taken.add(at.start);
    used.add(at.start);
    const own = dotted(endOf(at));
    if (scope && kind !== 'method' && !scope.names.has(own)) scope.names.set(own, UNKNOWN);
    const isMember = outer !== undefined && outer.kind !== 'module';
    if (scope || (kind === 'variable' ? isMember : kind === 'method' && !outer)) return undefined;
    const name = outer ? `${outer.name}.${own}` : own;
    const exact = kind === 'function' && (isMember || own.includes('.')) ? 'method' : kind;
    if (exported && !outer) outline.exports.push([name, name]);
    if (!definitions.has(name)) definitions.set(name, { name, kind: exact, line: at.line, ...(hidden && { hidden }) });
    return definitions.get(name);
  }

  function declare(mark: 'binding' | 'field', span: Span, declared: Span | undefined, place: Place): void {
    const [name, type, { owner, scope }] = [textOf(span), declared && typeName(endOf(declared)), place];
    if (mark === 'field') {
      const key = `${scope ? ownerOf(owner?.name ?? '') : owner?.name}.${name}`;
      if (type || !fieldTypes.has(key)) fieldTypes.set(key, type ?? UNKNOWN);
      return;
    }
    if (scope || language.names !== 'shared') define('variable', span, place);
    if (scope && type) scope.types = (scope.types ?? new Map<string, string>()).set(name, type);
  }

  function bind(found: Import, scope: Scope | undefined): void {
    const [head = '', ...rest] = found.local?.split('.') ?? [];
    // An import in a function gets a name that no other part of the file can mean.
    const unique = scope && head && !found.implied ? `${head}@${scope.start}` : head;
    if (unique !== head) scope?.names.set(head, unique);
    if (head) found.local = [unique, ...rest].join('.');
    // `import a.b` also imports `a`.
    if (rest.length > 0) outline.imports.push({ module: head, line: found.line, local: unique });
    const isRepeat = found.implied && outline.imports.some(({ implied, local }) => implied && local === found.local);
    if (!isRepeat) outline.imports.push(found);
  }

  function addImport(match: Match, module: Span | undefined, scope: Scope | undefined): void {
    if (!module) return;
    const [name, passedOn, bound] = [match['import.name'], match['export.name'], localOf(match)];
    const found: Import = { module: textOf(module), line: (name ?? module).line };
    if (name || match['import.default']) found.name = name ? textOf(name) : 'default';
    if (match['import.all']) found.all = true;
    if (passedOn) found.exportedAs = textOf(passedOn);
    else if (bound) found.local = textOf(bound);
    bind(found, scope);
  }

  const typeNamed = (span: Span | undefined): Place['owner'] => {
    const name = span && typeName(endOf(span));
    return name ? { name, kind: 'class' } : undefined;
  };

  let place: Place = { end: Number.POSITIVE_INFINITY };
  const enter = ({ end }: Span): Place => {
    const { owner, scope, exported, hidden, module } = place;
    place = { end, outer: place, owner, scope, exported, hidden, module };
    return place;
  };
  for (const { mark, span, match } of inOrder(matches)) {
    while (place.outer && span.start >= place.end) place = place.outer;
    addExport(match, place);
    switch (mark) {
      case 'space':
        outline.space ??= dotted(textOf(span));
        break;
      case 'qualifier':
        outline.qualifiers = [...new Set([...(outline.qualifiers ?? []), textOf(span)])];
        break;
      case 'from':
        addImport(match, match.module, place.scope);
        enter(span).module = match.module;
        break;
      case 'module':
      case 'import.name':
        addImport(match, match.module ?? place.module, place.scope);
        break;
      case 'import':
        for (const found of language.imports?.(textOf(span), place.owner?.kind === 'module') ?? []) {
          bind({ ...found, line: span.line }, place.scope);
        }
        break;
      case 'exported':
      case 'hidden':
        enter(span)[mark] = true;
        break;
      case 'extension':
        if (!place.scope) enter(span).owner = typeNamed(match.name) ?? place.owner;
        break;
      case 'scope':
      case 'block': {
        const [names, outer] = [new Map<string, string>(), place.scope];
        enter(span).scope = { start: span.start, outer, names, hoisted: mark === 'block' ? outer?.hoisted : names };
        break;
      }
      case 'hoisted':
        place.scope?.hoisted?.set(textOf(span), UNKNOWN);
        break;
      case 'binding':
      case 'field':
        declare(mark, span, match.declared, place);
        break;
      case 'call':
      case 'inherits':
      case 'reference': {
        if (mark === 'reference' && used.has(span.start)) break;
        used.add(span.start);
        const written = match.receiver ? `${endOf(match.receiver)}.${textOf(span)}` : endOf(span);
        uses.push({ relation: RELATIONS[mark], written, line: span.line, place });
        // The last part of `a.B` is a type's name too, and alone it would mean another.
        used.add(span.end - (/[\w$]*$/.exec(written)?.[0].length ?? 0));
        break;
      }
      case 'export.local':
      case 'export.default':
        break;
      default: {
        const kind = mark === 'namespace' ? 'module' : mark;
        const defined = define(kind, match.name ?? span, place, typeNamed(match.owner) ?? place.owner);
        if (defined) enter(span).owner = defined;
      }
    }
  }

  // Only now are all locals known: one may be declared after its use.
  const references = new Map<string, Reference>();
  for (const { relation, written, line, place: at } of uses) {
    const from = at.owner?.name ?? '';
    const fieldType = (name: string): string | undefined =>
      fieldTypes.get(`${ownerOf(from)}.${name}`) ?? fieldTypes.get(`${ownerOf(from)}.$${name}`);
    const meaning = meaningOf(written, at.scope, fieldType, language);
    const key = `${relation} ${from} ${meaning.to}`;
    const isOnValue = meaning.typed || meaning.to.startsWith(UNKNOWN);
    const counts = meaning.to !== UNKNOWN && (relation === 'calls' || !isOnValue);
    if (counts && !references.has(key)) references.set(key, { relation, from, ...meaning, line });
  }
  return { ...outline, definitions: [...definitions.values()], references: [...references.values()] };
}
