// The edges that leave one file.
import { posix } from 'node:path';
import type { GraphLanguage } from '@keelson/plugin-kit';
import { CONFIDENCES, type Confidence, memoised, ownerOf, ownName, type Relation } from '../graph.ts';
import { markdown } from '../languages/markdown.ts';
import { type Outline, type Reference, UNKNOWN } from '../read/outline.ts';
import { SOURCE_KEYS, stemOf } from '../store/keys.ts';
import { binder, type Resolved, type Target } from './entries.ts';
import type { Names } from './names.ts';
import type { Project } from './project.ts';
import { atMost, MAX_CANDIDATES, unique } from './targets.ts';

/** `from` and `symbol` are '' for a file itself. */
export type StoredEdge = [from: string, relation: Relation, file: string, symbol: string, Confidence, line: number];

export interface Linking {
  file: string;
  outline: Outline;
  language: GraphLanguage;
  resolved: Resolved;
  project: Project;
  names: Names;
}

/** Words that stand where a type would, and name none. */
const INFERRED_TYPES = /^(var|auto)\./;
const TYPE_KINDS: (string | undefined)[] = ['class', 'type', 'module'];

export function edgesOf(linking: Linking): StoredEdge[] {
  const { file, outline, language, resolved, project, names } = linking;
  const edges = new Map<string, StoredEdge>();
  const defined = new Set(outline.definitions.map(({ name }) => name));
  const add = (written: string, relation: Relation, targets: Target[], line: number): void => {
    const from = defined.has(written) ? written : '';
    for (const { file: to, symbol = '', confidence } of targets) {
      if (!to || (to === file && symbol === from)) continue;
      const key = `${from}\0${relation}\0${to}\0${symbol}`;
      const known = edges.get(key);
      if (!known || CONFIDENCES.indexOf(confidence) < CONFIDENCES.indexOf(known[4])) {
        edges.set(key, [from, relation, to, symbol, confidence, line]);
      }
    }
  };

  const inSight = outline.definitions.flatMap(({ name, kind }): Target[] =>
    kind === 'class' ? [{ file, symbol: name, confidence: 'EXTRACTED' }] : [],
  );
  const bound = binder(language, resolved);
  for (const each of outline.imports.filter(({ implied }) => !implied)) {
    const found = bound(each);
    const brought = names.imported(file, found);
    const places = found.place ? [found.place, ...principalOf(found.place, linking)] : [];
    add('', language === markdown ? 'links' : 'imports', [...places, ...brought], each.line);
    if (each.local) inSight.push(...brought.filter(({ symbol }) => symbol));
  }

  const onUnknownValues: Reference[] = [];
  for (const reference of outline.references) {
    const { from, relation, line } = reference;
    const targets = targetsOf(reference, linking);
    if (!targets && relation === 'calls') onUnknownValues.push(reference);
    // Within one file, the use of a type tells nothing about what depends on what.
    add(from, relation, targets?.filter((each) => relation !== 'references' || each.file !== file) ?? [], line);
    if (language.names === 'shared')
      inSight.push(...(targets ?? []).filter((each) => TYPE_KINDS.includes(names.kindOf(each))));
  }

  const owners = unique(inSight);
  const guess = memoised((method: string): Target[] => {
    const found = unique(owners.flatMap((owner) => names.declared(owner, method)));
    return found.length > MAX_CANDIDATES ? [] : atMost('AMBIGUOUS', found);
  });
  for (const { from, to, line } of onUnknownValues) add(from, 'calls', guess(ownName(to)), line);
  if (project.isTest(file) && language !== markdown) add('', 'tests', subjectsOf([...edges.values()], linking), 1);
  return [...edges.values()];
}

/** The file that stands for an imported package: the one named as its folder, or else its first. */
function principalOf({ space, confidence }: Target, { language, project }: Linking): Target[] {
  if (space === undefined || !language.folderIsSpace) return [];
  const files = project.holders(SOURCE_KEYS.inSpace(language.name, space)).map(({ file }) => file);
  const file = files.find((each) => stemOf(each) === posix.basename(space)) ?? files[0];
  return file ? [{ file, confidence }] : [];
}

/** Undefined for a member of a value whose type is not known. */
function targetsOf({ relation, from, to, typed }: Reference, { file, language, names }: Linking): Target[] | undefined {
  const [head = '', ...rest] = to.split('.');
  if (head === UNKNOWN) return undefined;
  const [isSelf, isParent] = [language.self?.includes(head), language.parent?.includes(head)];
  const here: Target = { file, symbol: from, confidence: 'EXTRACTED' };
  if (isSelf || isParent) {
    const owner = TYPE_KINDS.includes(names.kindOf(here)) ? from : ownerOf(from) || from;
    if (rest.length !== 1 || !owner) return rest.length === 0 ? [] : undefined;
    // A subclass may override the method, so this is never certain.
    if (isSelf) return names.member(file, { file, symbol: owner, confidence: 'INFERRED' }, ownName(to));
    return atMost('INFERRED', names.inherited(file, owner, ownName(to)));
  }
  const scope = relation === 'inherits' ? ownerOf(from) : from;
  // To call a module is to call its default export.
  const found = names.within(file, scope, to).flatMap((target) => {
    return target.symbol ? target : language.names === 'exported' ? names.member(file, target, 'default') : [];
  });
  if (found.length > 0 || rest.length === 0) return typed ? atMost('INFERRED', found) : found;
  const isOfProject = names.within(file, scope, head).some(({ symbol }) => symbol);
  return isOfProject || (typed && INFERRED_TYPES.test(to)) ? undefined : [];
}

/** The code that a test is named for: what it uses of that name, or else what lies beside it, or else any. */
function subjectsOf(edges: StoredEdge[], { file: test, language, project }: Linking): Target[] {
  const kin = project.holders(SOURCE_KEYS.subject(language.name, test)).map(({ file }) => file);
  const reached = new Set(edges.map((edge) => edge[2]));
  const used = kin.filter((path) => reached.has(path));
  const beside = kin.filter((path) => posix.dirname(path) === posix.dirname(test));
  const subjects = [used, beside, kin].find((paths) => paths.length > 0) ?? [];
  if (subjects.length > MAX_CANDIDATES) return [];
  return subjects.map((file) => ({ file, confidence: subjects.length === 1 ? 'INFERRED' : 'AMBIGUOUS' }));
}
