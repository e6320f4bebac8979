import { posix } from 'node:path';
import type { GraphImport, GraphLayout, GraphResolver } from '@keelson/contracts/graphify';
import type { GraphLanguage } from '@keelson/plugin-kit';
import { foldersAbove } from './folders.ts';

const QUERY = `
(use_declaration) @import
(mod_item !body) @import
(call_expression function: (scoped_identifier) @import)
(scoped_type_identifier) @import

(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @function
(macro_definition name: (_) @name) @function
(struct_item name: (_) @name) @class
(enum_item name: (_) @name) @class
(union_item name: (_) @name) @class
(trait_item name: (_) @name) @type
(type_item name: (_) @name) @type
(const_item name: (_) @name) @variable
(static_item name: (_) @name) @variable
(mod_item name: (_) @name body: (_)) @namespace
(impl_item type: (_) @name) @extension

[(function_item) (function_signature_item) (closure_expression)] @scope
(block) @block
(parameter pattern: (identifier) @binding type: (_) @declared)
(let_declaration pattern: (identifier) @binding type: (_)? @declared)
(let_declaration pattern: (identifier) @binding value: (struct_expression name: (_) @declared))
(let_declaration pattern: (identifier) @binding
  value: (call_expression function: (scoped_identifier path: (_) @declared name: (_) @_new (#eq? @_new "new"))))
(field_declaration name: (_) @field type: (_) @declared)
(closure_parameters (identifier) @binding)
(tuple_pattern (identifier) @binding)
(tuple_struct_pattern type: (_) (identifier) @binding)
(for_expression pattern: (identifier) @binding)
(shorthand_field_identifier) @binding

(call_expression function: [(identifier) (scoped_identifier) (field_expression) (generic_function)] @call)
(impl_item trait: (_) @inherits)
(trait_item bounds: (trait_bounds (_) @inherits))
[(type_identifier) (scoped_type_identifier)] @reference`;

/** `a::{b, c::{d as e, *}}` as whole paths. */
function pathsIn(tree: string): string[][] {
  const [paths, prefixes]: [string[][], string[][]] = [[], []];
  let path: string[] = [];
  for (const token of [...(tree.match(/\w+\s+as\s+\w+|[\w*]+|[{},]/g) ?? []), ',']) {
    if (token === '{') prefixes.push(path);
    else if (token !== ',' && token !== '}') path.push(token);
    else if (path.length > 0) paths.push([...prefixes.flat(), ...path]);
    if (token === '}') prefixes.pop();
    if ('{},'.includes(token)) path = [];
  }
  return paths;
}

function imports(written: string, nested: boolean): GraphImport[] {
  // A path may start with a crate that no `use` has named.
  const head = /^([a-z]\w*)::/.exec(written)?.[1];
  if (head) return head === 'super' && nested ? [] : [{ module: head, local: head, implied: true }];
  const [, keyword, tree = ''] =
    /^(?:pub\b(?:\(.*?\))?\s*)?(use|mod)\s+(.*)/s.exec(written.replace(/\/\/.*|\br#/g, '')) ?? [];
  return pathsIn(tree).map((path) => {
    const [last = '', alias] = path.pop()?.split(/\s+as\s+/) ?? [];
    if (keyword === 'mod') return { module: `self::${last}`, local: last };
    if (nested && path[0] === 'super') path[0] = 'self';
    if (last === '*') return { module: path.join('::'), all: true };
    const name = last === 'self' ? (path.pop() ?? last) : last;
    const local = alias ?? name;
    return path.length > 0 ? { module: path.join('::'), name, local } : { module: name, local };
  });
}

const OWNS_FOLDER = /(^|\/)((mod|lib|main|build)|(tests|examples|benches|src\/bin)\/[^/]+)\.rs$/;

function resolver({ has, settings }: GraphLayout): GraphResolver {
  const first = (folder: string, names: string[]) => names.map((name) => posix.join(folder, name)).find(has);
  const folderOf = (file: string): string => (OWNS_FOLDER.test(file) ? posix.dirname(file) : file.slice(0, -3));
  const rootIn = (folder: string) => first(folder, ['lib.rs', 'main.rs']);
  const crates = new Map([...settings].map(([path, name]) => [name, posix.dirname(path)]));

  const step = (file: string, name: string): string | undefined => {
    if (name === 'self') return file;
    if (name === 'crate') return foldersAbove(file).map(rootIn).find(Boolean) ?? file;
    if (name !== 'super') return first(folderOf(file), [`${name}.rs`, `${name}/mod.rs`]);
    const folder = posix.dirname(folderOf(file));
    return first(folder, ['mod.rs']) ?? first('.', [`${folder}.rs`]) ?? rootIn(folder);
  };

  return (module, importer) => {
    const [head = '', ...rest] = module.split('::');
    const crate = crates.get(head);
    let file = step(importer, head) ?? (crate && first(crate, ['src/lib.rs', 'lib.rs']));
    for (const name of rest) {
      const next: string | undefined = file && step(file, name);
      // The rest is a type, or a module that is written in this file or passed on by it.
      if (!next) return file && file !== importer ? { file, confidence: 'INFERRED' } : undefined;
      file = next;
    }
    return file ? { file, confidence: 'EXTRACTED' } : undefined;
  };
}

export const rust: GraphLanguage = {
  name: 'rust',
  syntaxes: [{ extensions: ['rs'], grammar: 'rust', query: QUERY }],
  names: 'open',
  self: ['self', 'Self'],
  splitTypes: true,
  imports,
  submodule: (module, name) => `${module}::${name}`,
  isSetting: (path) => posix.basename(path) === 'Cargo.toml',
  readSetting(_, text) {
    const nameIn = (table: string) =>
      new RegExp(`^\\[${table}\\](?:(?!\\n\\[)[^])*?^\\s*name\\s*=\\s*["']([^"']+)`, 'm').exec(text)?.[1];
    return (nameIn('lib') ?? nameIn('package'))?.replaceAll('-', '_') ?? null;
  },
  resolver,
};
