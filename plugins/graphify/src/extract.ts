// Walks a language's query matches in the order of the text, keeping track of scopes, and gives the file's outline.
import type { Match, Span } from '@keelson/syntax';
import type { Language } from './languages/language.ts';
import {
  type Definition,
  type Import,
  type Outline,
  type Reference,
  SYMBOL_KINDS,
  type SymbolKind,
  UNKNOWN,
} from './outline.ts';

/** Where in the file the walk is. */
interface Place {
  end: number;
  outer?: Place;
  owner?: Definition;
  scope?: Scope;
  exported?: boolean;
  module?: Span;
}

interface Scope {
  start: number;
  outer?: Scope;
  /** For an import, the name that it has in the outline. For any other local, `UNKNOWN`. */
  names: Map<string, string>;
  /** The names of the nearest scope that is no mere block. */
  hoisted?: Map<string, string>;
}

/** Of two marks on one node, the earlier here is the outer: a function's name lies outside its scope. */
const MARKS = [
  ...(['from', 'exported'] as const),
  ...SYMBOL_KINDS.toReversed(),
  ...([
    'scope',
    'block',
    'binding',
    'hoisted',
    'module',
    'import.name',
    'export.local',
    'export.default',
    'call',
    'inherits',
  ] as const),
];
type Mark = (typeof MARKS)[number];

const NAME = /^[\p{ID_Continue}$#]+(\(\))?(\.[\p{ID_Continue}$#]+)*$/u;
const LONGEST_NAME = 200;

export function outlineOf(text: string, matches: Match[], language: Language): Outline {
  const textOf = (span: Span): string => text.slice(span.start, span.end);
  const definitions = new Map<string, Definition>();
  const outline: Outline = { definitions: [], imports: [], exports: [], references: [] };
  const uses: { relation: Reference['relation']; span: Span; place: Place }[] = [];
  // `const a = require('a')` also matches as a variable, and one definition may match as two kinds.
  const taken = new Set(matches.map((match) => localOf(match)?.start));

  function addExport(match: Match, { module }: Place): void {
    const [main, local] = [match['export.default'], match['export.local']];
    if (main) outline.exports.push(['default', textOf(main)]);
    if (!local) return;
    const [name, exportedAs] = [textOf(local), textOf(match['export.name'] ?? local)];
    if (module) outline.imports.push({ module: textOf(module), line: local.line, name, exportedAs });
    else outline.exports.push([exportedAs, name]);
  }

  function define(kind: SymbolKind, at: Span, { owner, scope, exported }: Place): Definition | undefined {
    if (taken.has(at.start)) return undefined;
    taken.add(at.start);
    const own = textOf(at);
    if (scope && kind !== 'method' && !scope.names.has(own)) scope.names.set(own, UNKNOWN);
    if (scope || (kind === 'variable' ? owner : kind === 'method' && !owner)) return undefined;
    const name = owner ? `${owner.name}.${own}` : own;
    const exact = owner && kind === 'function' ? 'method' : kind;
    if (exported && !owner) outline.exports.push([name, name]);
    if (!definitions.has(name)) definitions.set(name, { name, kind: exact, line: at.line });
    return definitions.get(name);
  }

  function addImport(match: Match, module: Span | undefined, scope: Scope | undefined): void {
    if (!module) return;
    const [name, passedOn, bound] = [match['import.name'], match['export.name'], localOf(match)];
    const found: Import = { module: textOf(module), line: (name ?? module).line };
    if (name || match['import.default']) found.name = name ? textOf(name) : 'default';
    if (match['import.all']) found.all = true;
    if (passedOn) found.exportedAs = textOf(passedOn);
    else if (bound) {
      const [head = '', ...rest] = textOf(bound).split('.');
      // An import in a function gets a name that no other part of the file can mean.
      const unique = scope ? `${head}@${scope.start}` : head;
      scope?.names.set(head, unique);
      found.local = [unique, ...rest].join('.');
      // `import a.b` also imports `a`.
      if (rest.length > 0) outline.imports.push({ module: head, line: found.line, local: unique });
    }
    outline.imports.push(found);
  }

  let place: Place = { end: Number.POSITIVE_INFINITY };
  for (const { mark, span, match } of inOrder(matches)) {
    while (place.outer && span.start >= place.end) place = place.outer;
    const enter = (change: Partial<Place>): Place => ({ ...place, ...change, end: span.end, outer: place });
    addExport(match, place);
    switch (mark) {
      case 'from':
        addImport(match, match.module, place.scope);
        place = enter({ module: match.module });
        break;
      case 'module':
      case 'import.name':
        addImport(match, match.module ?? place.module, place.scope);
        break;
      case 'exported':
        place = enter({ exported: true });
        break;
      case 'scope':
      case 'block':
        place = enter({ scope: scopeAt(span, mark, place.scope) });
        break;
      case 'hoisted':
        place.scope?.hoisted?.set(textOf(span), UNKNOWN);
        break;
      case 'binding':
        define('variable', span, place);
        break;
      case 'call':
      case 'inherits':
        uses.push({ relation: mark === 'call' ? 'calls' : mark, span, place });
        break;
      case 'export.local':
      case 'export.default':
        break;
      default:
        place = enter({ owner: define(mark, match.name ?? span, place) ?? place.owner });
    }
  }

  // Only now are all locals known: one may be declared after its use.
  const references = new Map<string, Reference>();
  for (const { relation, span, place: at } of uses) {
    const written = text.slice(Math.max(span.start, span.end - LONGEST_NAME), span.end);
    const [from, to] = [at.owner?.name ?? '', meaningOf(written, at.scope, language)];
    const key = `${relation} ${from} ${to}`;
    if (to !== UNKNOWN && !references.has(key)) references.set(key, { relation, from, to, line: span.line });
  }
  return { ...outline, definitions: [...definitions.values()], references: [...references.values()] };
}

const localOf = (match: Match): Span | undefined =>
  match['import.local'] ?? match['import.name'] ?? match['import.default'] ?? match['import.namespace'];

function scopeAt({ start }: Span, mark: Mark, outer: Scope | undefined): Scope {
  const names = new Map<string, string>();
  return { start, outer, names, hoisted: mark === 'block' ? outer?.hoisted : names };
}

function inOrder(matches: Match[]): { mark: Mark; span: Span; match: Match }[] {
  const marked = matches.flatMap((match) => {
    const mark = MARKS.find((each) => match[each]);
    const span = mark && match[mark];
    return span ? [{ mark, span, match }] : [];
  });
  return marked.sort(
    (a, b) => a.span.start - b.span.start || b.span.end - a.span.end || MARKS.indexOf(a.mark) - MARKS.indexOf(b.mark),
  );
}

/** The dotted name that an expression stands for, once locals are taken into account. */
function meaningOf(written: string, innermost: Scope | undefined, { self, parent }: Language): string {
  const plain = written.replace(/^([\w$.]+)<.*>$/s, '$1').replace(/\s*[?!]?\.\s*/g, '.');
  const [head = '', ...rest] = plain.split('.');
  const isOwn = self.includes(head) || parent.includes(head);
  if (!NAME.test(plain) || (head.endsWith(')') && !isOwn)) {
    const member = rest.at(-1);
    return member && NAME.test(member) ? `${UNKNOWN}.${member}` : UNKNOWN;
  }
  let scope = isOwn ? undefined : innermost;
  while (scope && !scope.names.has(head)) scope = scope.outer;
  const meant = scope?.names.get(head) ?? head;
  return [meant, ...(meant === UNKNOWN ? rest.slice(-1) : rest)].join('.');
}
