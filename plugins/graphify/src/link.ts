// Joins the outlines of single files into one graph. It is redone whole, so an update equals a fresh build.
import { posix } from 'node:path';
import type { Text } from '@keelson/plugin-kit';
import { fileKind } from '@keelson/workspace';
import { type CodeGraph, type Edge, groupBy, idOf, nodeOf } from './graph.ts';
import { languageOf } from './languages/index.ts';
import { CONFIDENCES, type Language } from './languages/language.ts';
import { atMost, Names, type Target } from './names.ts';
import { type Outline, type Reference, UNKNOWN } from './outline.ts';
import type { Source } from './source.ts';

/** With more candidates than this, a guess at a method tells nothing. */
const MAX_CANDIDATES = 3;

export function link(sources: Source[]): CodeGraph {
  const warnings: Text[] = [];
  const names = new Names(sources, {
    files: new Set(sources.map(({ path }) => path)),
    settings: new Map(sources.flatMap(({ path, setting }) => (setting === undefined ? [] : [[path, setting]]))),
    warn: (problem) => warnings.push(problem),
  });
  const nodes = sources.flatMap(({ path, outline }) => [
    nodeOf(path),
    ...(outline?.definitions ?? []).map((definition) => nodeOf(path, definition)),
  ]);
  const code = sources.filter(({ path, outline }) => outline && fileKind(path) === 'code').map(({ path }) => path);
  const codeByStem = groupBy(code, stemOf);

  const edges = sources.flatMap(({ path, outline }) => {
    const language = languageOf(path)?.language;
    if (!outline || !language) return [];
    const own = edgesOf(path, outline, language, names);
    return fileKind(path) === 'test' ? [...own, ...testEdges(path, own, codeByStem.get(stemOf(path)) ?? [])] : own;
  });
  return { nodes: new Map(nodes.map((node) => [node.id, node])), edges, warnings };
}

const ownerOf = (symbol: string): string => symbol.slice(0, Math.max(0, symbol.lastIndexOf('.')));

function edgesOf(file: string, outline: Outline, language: Language, names: Names): Edge[] {
  const edges = new Map<string, Edge>();
  const add = (from: string, relation: Edge['relation'], targets: Target[], line: number): void => {
    for (const { file: to, symbol, confidence } of targets) {
      const [source, target] = [idOf(file, from), idOf(to, symbol)];
      const key = `${from} ${relation} ${target}`;
      const known = edges.get(key);
      const isSurer = !known || CONFIDENCES.indexOf(confidence) < CONFIDENCES.indexOf(known.confidence);
      if (source !== target && isSurer) edges.set(key, { source, target, relation, confidence, line });
    }
  };

  const inSight: Target[] = [];
  for (const { name, kind, line } of outline.definitions) {
    const defined: Target = { file, symbol: name, confidence: 'EXTRACTED' };
    add(ownerOf(name), 'contains', [defined], line);
    if (kind === 'class') inSight.push(defined);
  }
  for (const each of outline.imports) {
    const brought = names.imported(file, each);
    add('', 'imports', [...names.file(file, each.module), ...brought], each.line);
    if (each.local) inSight.push(...brought.filter(({ symbol }) => symbol));
  }

  const guesses = new Map<string, Target[]>();
  const guess = (method: string): Target[] => {
    const found = guesses.get(method) ?? inSight.flatMap((owner) => names.member(owner, method));
    guesses.set(method, found);
    return found.length > MAX_CANDIDATES ? [] : atMost('AMBIGUOUS', found);
  };
  const targetsOf = ({ from, to }: Reference): Target[] => {
    const [head = '', ...rest] = to.split('.');
    const [member = '', owner] = [rest.at(-1), ownerOf(from) || from];
    if (head === UNKNOWN) return guess(member);
    const [isSelf, isParent] = [language.self.includes(head), language.parent.includes(head)];
    if (!isSelf && !isParent) {
      // To call a module is to call its default export.
      const found = names
        .lookUp(file, to)
        .flatMap((target) => (target.symbol ? target : names.member(target, 'default')));
      const onValue = found.length === 0 && member && names.lookUp(file, head).some(({ symbol }) => symbol);
      return onValue ? guess(member) : found;
    }
    if (rest.length !== 1 || !owner) return guess(member);
    // A subclass may override the method, so this is never certain.
    if (isSelf) return names.member({ file, symbol: owner, confidence: 'INFERRED' }, member);
    return atMost('INFERRED', names.inherited(file, owner, member));
  };
  for (const reference of outline.references) {
    add(reference.from, reference.relation, targetsOf(reference), reference.line);
  }
  return [...edges.values()];
}

/** What a test and its subject have in common: `cart` for `cart.ts`, `cart/index.test.ts` and `test_cart.py`. */
function stemOf(path: string): string {
  const stem = posix.basename(path).replace(/^test_|([._-](test|spec))?\.\w+$/g, '');
  return stem === 'index' || stem === '__init__' ? posix.basename(posix.dirname(path)) : stem;
}

function testEdges(test: string, own: Edge[], namesakes: string[]): Edge[] {
  const kin = namesakes.filter((path) => languageOf(path)?.language === languageOf(test)?.language);
  const used = kin.filter((path) => own.some(({ target }) => target === path || target.startsWith(`${path}#`)));
  const beside = kin.filter((path) => posix.dirname(path) === posix.dirname(test));
  const subjects = [used, beside, kin].find((paths) => paths.length > 0) ?? [];
  if (subjects.length > MAX_CANDIDATES) return [];
  const confidence = subjects.length === 1 ? 'INFERRED' : 'AMBIGUOUS';
  return subjects.map((target) => ({ source: test, target, relation: 'tests', confidence, line: 1 }));
}
