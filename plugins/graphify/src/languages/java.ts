import type { GraphLanguage } from '@keelson/plugin-kit';

const QUERY = `
(package_declaration [(identifier) (scoped_identifier)] @space)
(import_declaration) @import

(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @type
(annotation_type_declaration name: (_) @name) @type
(method_declaration name: (_) @name) @method

[(method_declaration) (constructor_declaration) (lambda_expression) (block)] @scope
(object_creation_expression (class_body) @scope)
(field_declaration type: (_) @declared declarator: (variable_declarator name: (_) @field))
(formal_parameter type: (_) @declared name: (_) @binding)
(local_variable_declaration type: (_) @declared declarator: (variable_declarator name: (_) @binding))
(variable_declarator name: (_) @binding value: (object_creation_expression type: (_) @declared))
(enhanced_for_statement type: (_) @declared name: (_) @binding)
(resource type: (_) @declared name: (_) @binding)
(spread_parameter (variable_declarator name: (_) @binding))
(catch_formal_parameter name: (_) @binding)
(lambda_expression parameters: (identifier) @binding)
(inferred_parameters (identifier) @binding)

(method_invocation object: (_) @receiver name: (_) @call)
(method_invocation !object name: (_) @call)
(object_creation_expression type: (_) @call)
(superclass (_) @inherits)
(super_interfaces (type_list (_) @inherits))
(extends_interfaces (type_list (_) @inherits))
[(type_identifier) (scoped_type_identifier)] @reference
(field_access object: (identifier) @reference)
(method_reference . (identifier) @reference)
(marker_annotation name: (_) @reference)
(annotation name: (_) @reference)`;

export const java: GraphLanguage = {
  name: 'java',
  syntaxes: [{ extensions: ['java'], grammar: 'java', query: QUERY }],
  names: 'shared',
  self: ['this'],
  parent: ['super'],
  implicitSelf: true,
  imports(text) {
    const parts = text.replace(/^import\s+(static\s+)?|[\s;]/g, '').split('.');
    const all = parts.at(-1) === '*' && parts.pop() !== undefined;
    // The package ends where the first class begins.
    const capital = parts.findIndex((part) => /^[A-Z]/.test(part));
    const end = capital >= 0 ? capital : parts.length - Number(!all);
    const [module, name] = [parts.slice(0, end).join('.'), parts.slice(end).join('.') || undefined];
    return [all ? { module, name, all } : { module, name, local: parts.at(-1) }];
  },
};
