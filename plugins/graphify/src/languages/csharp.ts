import type { GraphLanguage } from '@keelson/plugin-kit';

const TYPE = '[(identifier) (generic_name) (qualified_name)]';

const QUERY = `
(namespace_declaration name: (_) @space)
(file_scoped_namespace_declaration name: (_) @space)
(using_directive) @import

(class_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(delegate_declaration name: (_) @name) @type
(method_declaration name: (_) @name) @method
(local_function_statement name: (_) @name) @function

[(method_declaration) (constructor_declaration) (lambda_expression) (local_function_statement) (block)] @scope
(field_declaration (variable_declaration type: (_) @declared (variable_declarator name: (_) @field)))
(property_declaration type: (_) @declared name: (_) @field)
(parameter type: (_)? @declared name: (_) @binding)
(variable_declaration type: (_) @declared (variable_declarator name: (_) @binding))
(variable_declarator name: (_) @binding (object_creation_expression type: (_) @declared))
(foreach_statement type: (_) @declared left: (identifier) @binding)
(declaration_pattern type: (_) @declared name: (_) @binding)
(declaration_expression name: (_) @binding)
(implicit_parameter) @binding

(invocation_expression function: (_) @call)
(object_creation_expression type: (_) @call)
(base_list ${TYPE} @inherits)
(parameter type: ${TYPE} @reference)
(variable_declaration type: ${TYPE} @reference)
(property_declaration type: ${TYPE} @reference)
(method_declaration returns: ${TYPE} @reference)
(type_argument_list ${TYPE} @reference)
(nullable_type type: ${TYPE} @reference)
(array_type type: ${TYPE} @reference)
(typeof_expression type: ${TYPE} @reference)
(member_access_expression expression: (identifier) @reference)`;

const GLOBAL_USING = /^global\s+using\s+([\w.]+)\s*;|<Using\s+Include="([\w.]+)"/gm;

export const csharp: GraphLanguage = {
  name: 'csharp',
  syntaxes: [{ extensions: ['cs'], grammar: 'c-sharp', query: QUERY }],
  names: 'shared',
  self: ['this'],
  parent: ['base'],
  implicitSelf: true,
  nestedSpaces: true,
  imports(text) {
    const [, isStatic, local, path = ''] =
      /using\s+(static\s+)?(?:(\w+)\s*=\s*)?(?:global::)?([\w.]+)/.exec(text) ?? [];
    if (!isStatic && !local) return [{ module: path, all: true }];
    const [, module = '', name] = /^(?:(.*)\.)?(\w+)$/.exec(path) ?? [];
    return [local ? { module, name, local } : { module, name, all: true }];
  },
  isSetting: (path, text) => /\.cs(proj)?$/.test(path) && text.search(GLOBAL_USING) >= 0,
  readSetting: (_, text) => [...text.matchAll(GLOBAL_USING)].map(([, inCode, inProject]) => inCode ?? inProject ?? ''),
  spacesOpenedBy: (setting) => (Array.isArray(setting) ? setting.map(String) : []),
  submodule: (module, name) => `${module}.${name}`,
};
