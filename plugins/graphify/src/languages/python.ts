import { posix } from 'node:path';
import type { EdgeConfidence, GraphLayout, GraphResolver } from '@keelson/contracts/graphify';
import type { GraphLanguage } from '@keelson/plugin-kit';
import { foldersAbove } from './folders.ts';

const QUERY = `
(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @class
(assignment left: (identifier) @name) @variable

[(function_definition) (lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension)
 (generator_expression)] @scope
(parameters (identifier) @binding)
(lambda_parameters (identifier) @binding)
(typed_parameter (identifier) @binding type: (_) @declared)
(assignment left: (identifier) @binding right: (call function: (_) @declared))
(assignment
  left: (attribute object: (_) @_self attribute: (_) @field) right: (call function: (_) @declared)
  (#eq? @_self "self"))
(default_parameter name: (identifier) @binding)
(typed_default_parameter name: (identifier) @binding type: (_) @declared)
(list_splat_pattern (identifier) @binding)
(dictionary_splat_pattern (identifier) @binding)
(pattern_list (identifier) @binding)
(tuple_pattern (identifier) @binding)
(list_pattern (identifier) @binding)
(as_pattern alias: (_) @binding)
(named_expression name: (_) @binding)
(for_statement left: (identifier) @binding)
(for_in_clause left: (identifier) @binding)

(call function: [(identifier) (attribute)] @call)
(decorator [(identifier) (attribute)] @call)
(class_definition superclasses: (argument_list [(identifier) (attribute)] @inherits))
(class_definition superclasses: (argument_list (subscript value: (_) @inherits)))

(import_statement name: (dotted_name) @module @import.namespace)
(import_statement name: (aliased_import name: (_) @module alias: (_) @import.namespace))
(import_from_statement module_name: (_) @module name: (dotted_name) @import.name)
(import_from_statement module_name: (_) @module name: (aliased_import name: (_) @import.name alias: (_) @import.local))
(import_from_statement module_name: (_) @module (wildcard_import) @import.all)`;

const PROJECT_MARKER = /(^|\/)(pyproject\.toml|setup\.py|setup\.cfg|manage\.py)$/;
const SOURCE_FOLDERS = ['.', 'src', 'lib'];
const ENDINGS = ['/__init__.py', '.py', '/__init__.pyi', '.pyi'];

/** Python's search path is known only at run time, so this tries the folders that are usually on it. */
function resolver({ has, endingWith, settings }: GraphLayout): GraphResolver {
  const projects = new Set(['.', ...[...settings.keys()].map(posix.dirname)]);
  const isPackage = (folder: string): boolean => has(posix.join(folder, '__init__.py'));
  const rootsOf = (project: string): string[] =>
    SOURCE_FOLDERS.map((name) => posix.join(project, name)).filter((root) => root === project || !isPackage(root));
  const find = (roots: string[], dotted: string): string[] =>
    roots.flatMap((root) => {
      const stem = posix.join(root, dotted.replaceAll('.', '/'));
      const endings = dotted ? ENDINGS : ENDINGS.filter((ending) => ending.startsWith('/'));
      return endings.map((ending) => posix.normalize(stem + ending)).find((path) => has(path)) ?? [];
    });

  /** It starts from the files of that name, since a monorepo may have thousands of projects. */
  const inOtherProjects = (dotted: string): string[] => {
    const ends = ENDINGS.map((ending) => dotted.replaceAll('.', '/') + ending);
    const roots = ends.flatMap((end) => endingWith(end).map((file) => file.slice(0, -end.length - 1) || '.'));
    const isRoot = (root: string): boolean =>
      [root, posix.dirname(root)].some((project) => projects.has(project) && rootsOf(project).includes(root));
    return find([...new Set(roots)].filter(isRoot), dotted);
  };

  return (module, importer) => {
    const first = ([file]: string[], confidence: EdgeConfidence) => (file ? { file, confidence } : undefined);
    const above = foldersAbove(importer);
    const dots = module.search(/[^.]|$/);
    if (dots > 0) return first(find(above.slice(dots - 1, dots), module.slice(dots)), 'EXTRACTED');

    const own = above.filter((folder) => projects.has(folder)).flatMap(rootsOf);
    const certain = first(find(own, module), 'EXTRACTED');
    if (certain) return certain;
    // The folder of a script, or the one that holds the importer's package.
    const beside = find(above.filter((folder) => !isPackage(folder)).slice(0, 1), module);
    const found = beside.length > 0 ? beside : inOtherProjects(module);
    return first(found, found.length > 1 ? 'AMBIGUOUS' : 'INFERRED');
  };
}

export const python: GraphLanguage = {
  name: 'python',
  syntaxes: [{ extensions: ['py', 'pyi'], interpreters: ['python'], grammar: 'python', query: QUERY }],
  self: ['self', 'cls'],
  parent: ['super()'],
  names: 'open',
  isSetting: (path) => PROJECT_MARKER.test(path),
  resolvesByFolder: true,
  submodule: (module, name) => (module.endsWith('.') ? module + name : `${module}.${name}`),
  resolver,
};
