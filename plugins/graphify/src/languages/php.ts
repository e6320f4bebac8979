import type { GraphLanguage } from '@keelson/plugin-kit';
import { besideImporter, onSearchPath } from './folders.ts';

const NAME = '[(name) (qualified_name)]';
const MADE = `(object_creation_expression . ${NAME} @declared)`;

const QUERY = `
(namespace_definition name: (_) @space)
[(namespace_use_declaration) (require_expression) (require_once_expression) (include_expression)
 (include_once_expression)] @import

(class_declaration name: (_) @name) @class
(trait_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @type
(function_definition name: (_) @name) @function
(method_declaration name: (_) @name) @method

[(function_definition) (method_declaration) (anonymous_function) (arrow_function)] @scope
(property_declaration type: (_) @declared (property_element name: (_) @field))
(property_promotion_parameter type: (_) @declared name: (_) @field)
(simple_parameter type: (_)? @declared name: (_) @binding)
(assignment_expression left: (variable_name) @binding)
(assignment_expression left: (variable_name) @binding right: ${MADE})

(function_call_expression function: ${NAME} @call)
(member_call_expression object: (_) @receiver name: (name) @call)
(nullsafe_member_call_expression object: (_) @receiver name: (name) @call)
(scoped_call_expression scope: (_) @receiver name: (name) @call)
(object_creation_expression . ${NAME} @call)
(base_clause ${NAME} @inherits)
(class_interface_clause ${NAME} @inherits)
(use_declaration ${NAME} @inherits)
(named_type ${NAME} @reference)
(class_constant_access_expression . ${NAME} @reference)`;

export const php: GraphLanguage = {
  name: 'php',
  syntaxes: [{ extensions: ['php'], interpreters: ['php'], grammar: 'php', query: QUERY }],
  names: 'shared',
  self: ['$this', 'self', 'static'],
  parent: ['parent'],
  imports(text) {
    if (!/^use\s/i.test(text)) {
      const path = /['"]([^'"$]+\.\w+)['"][\s)]*$/.exec(text)?.[1];
      return path ? [{ module: `./${path}` }] : [];
    }
    const [, prefix = '', list = ''] = /^use\s+(?:function\s+|const\s+)?(?:([^{]*)\{)?([^};]*)/i.exec(text) ?? [];
    return list.split(',').flatMap((item) => {
      const [path = '', alias] = item.trim().split(/\s+as\s+/i);
      const parts = `${prefix.trim()}${path}`.split('\\').filter(Boolean);
      const name = parts.pop();
      return path && name ? [{ module: parts.join('.'), name, local: alias ?? name }] : [];
    });
  },
  submodule: (module, name) => (module ? `${module}.${name}` : name),
  resolver: (layout) => (module, importer) =>
    module.startsWith('./')
      ? (besideImporter(layout, module, importer) ?? onSearchPath(layout, module, importer))
      : { space: module, confidence: 'EXTRACTED' },
};
