import type { GraphLanguage } from '@keelson/plugin-kit';
import { besideImporter, onSearchPath } from './folders.ts';

const CONSTANT = '[(constant) (scope_resolution)]';
const MADE = `(call receiver: ${CONSTANT} @declared method: (identifier) @_new (#eq? @_new "new"))`;

const QUERY = `
(module name: (_) @name) @namespace
(class name: (_) @name) @class
(method name: (_) @name) @function
(singleton_method name: (_) @name) @function
(assignment left: (constant) @name) @variable

[(method) (singleton_method) (lambda) (block) (do_block)] @scope
(method_parameters (identifier) @binding)
(block_parameters (identifier) @binding)
(lambda_parameters (identifier) @binding)
(optional_parameter name: (_) @binding)
(keyword_parameter name: (_) @binding)
(splat_parameter name: (_) @binding)
(block_parameter name: (_) @binding)
(left_assignment_list (identifier) @binding)
(assignment left: (identifier) @binding)
(assignment left: (identifier) @binding right: ${MADE})
(assignment left: (instance_variable) @field right: ${MADE})

(call !receiver method: (identifier) @_f (#any-of? @_f "require" "require_relative" "load" "autoload")) @import
(call receiver: (_) @receiver method: (identifier) @call (#not-eq? @call "new"))
(call receiver: ${CONSTANT} @call method: (identifier) @_new (#eq? @_new "new"))
(call !receiver method: (identifier) @call)
(body_statement (identifier) @call)
(superclass ${CONSTANT} @inherits)
(call !receiver method: (identifier) @_f arguments: (argument_list ${CONSTANT} @inherits)
  (#any-of? @_f "include" "extend" "prepend"))
${CONSTANT} @reference`;

export const ruby: GraphLanguage = {
  name: 'ruby',
  syntaxes: [{ extensions: ['rb', 'rake', 'gemspec'], interpreters: ['ruby'], grammar: 'ruby', query: QUERY }],
  names: 'shared',
  self: ['self'],
  implicitSelf: true,
  imports(text) {
    const [, verb, path] = /^(\w+)[\s(]+(?::\w+,\s*)?['"]([^'"#]+)['"]/.exec(text) ?? [];
    const file = path?.replace(/(\.rb)?$/, '.rb');
    return file ? [{ module: verb === 'require_relative' ? `./${file}` : file }] : [];
  },
  resolver: (layout) => (module, importer) =>
    module.startsWith('.')
      ? besideImporter(layout, module, importer)
      : ['lib', 'test', 'spec'].map((root) => onSearchPath(layout, `${root}/${module}`, importer)).find(Boolean),
};
