// What one file says, read without looking at any other. That is why it can be stored by content.
import type { Match, Span } from '@keelson/syntax';
import type { Language } from './languages/language.ts';

/** A later kind is the more exact, where two patterns match one definition. */
export const SYMBOL_KINDS = ['variable', 'type', 'function', 'method', 'class'] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export interface Definition {
  /** With its owners: `Router.add`. */
  name: string;
  kind: SymbolKind;
  line: number;
}

export interface Import {
  module: string;
  line: number;
  /** The export that is taken. Without it, the module itself. */
  name?: string;
  local?: string;
  exportedAs?: string;
  all?: boolean;
}

export interface Reference {
  relation: 'calls' | 'inherits';
  /** The definition that it stands in, or '' for the file. */
  from: string;
  /** A dotted name. It starts with `UNKNOWN` where the receiver is a local or an expression. */
  to: string;
  line: number;
}

export interface Outline {
  definitions: Definition[];
  imports: Import[];
  exports: [name: string, local: string][];
  references: Reference[];
}

export const UNKNOWN = '?';

/** Where in the file the walk is. */
interface Place {
  end: number;
  outer?: Place;
  owner?: Definition;
  scope?: Scope;
  exported?: boolean;
}

interface Scope {
  start: number;
  isBlock: boolean;
  outer?: Scope;
  /** For an import, the name that it has in the outline. For any other local, `UNKNOWN`. */
  names: Map<string, string>;
}

/** Of two marks on one node, the earlier here is the outer: a function's name lies outside its scope. */
const MARKS = [
  'exported',
  ...SYMBOL_KINDS.toReversed(),
  'scope',
  'block',
  'binding',
  'hoisted',
  'module',
  'call',
  'inherits',
] as const;
type Mark = (typeof MARKS)[number];

const NAME = /^[\p{ID_Continue}$#]+(\(\))?(\.[\p{ID_Continue}$#]+)*$/u;
const LONGEST_NAME = 200;

export function outlineOf(text: string, matches: Match[], language: Language): Outline {
  const textOf = (span: Span): string => text.slice(span.start, span.end);
  const definitions = new Map<string, Definition>();
  const outline: Outline = { definitions: [], imports: [], exports: matches.flatMap(exportOf), references: [] };
  const uses: { relation: Reference['relation']; span: Span; place: Place }[] = [];
  // `const a = require('a')` also matches as a variable, and one definition may match as two kinds.
  const taken = new Set(matches.map((match) => localOf(match)?.start));

  function exportOf(match: Match): Outline['exports'] {
    const [main, local] = [match['export.default'], match['export.local']];
    if (main) return [['default', textOf(main)]];
    return local ? [[textOf(match['export.name'] ?? local), textOf(local)]] : [];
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

  function addImport(match: Match, module: Span, scope: Scope | undefined): void {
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
    if (mark === 'exported') place = enter({ exported: true });
    else if (mark === 'scope' || mark === 'block') place = enter({ scope: scopeAt(span, mark, place.scope) });
    else if (mark === 'hoisted') hoist(textOf(span), place.scope);
    else if (mark === 'binding') define('variable', span, place);
    else if (mark === 'module') addImport(match, span, place.scope);
    else if (mark === 'call' || mark === 'inherits')
      uses.push({ relation: mark === 'call' ? 'calls' : mark, span, place });
    else place = enter({ owner: define(mark, match.name ?? span, place) ?? place.owner });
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

const scopeAt = ({ start }: Span, mark: Mark, outer: Scope | undefined): Scope => ({
  start,
  outer,
  isBlock: mark === 'block',
  names: new Map(),
});

function hoist(name: string, scope: Scope | undefined): void {
  if (scope?.isBlock) hoist(name, scope.outer);
  else scope?.names.set(name, UNKNOWN);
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
