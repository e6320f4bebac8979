import type { GraphLanguage } from '@keelson/plugin-kit';
import { scriptsIn } from './components.ts';
import { javascriptResolver } from './javascript-resolver.ts';
import { readSetting } from './javascript-settings.ts';

const SOURCE = '(string (string_fragment) @module)';
const REQUIRE = `(call_expression function: (identifier) @_f arguments: (arguments . ${SOURCE}) (#eq? @_f "require"))`;
const LOAD = `(call_expression function: (import) arguments: (arguments ${SOURCE}))`;
const LOADED = `[${REQUIRE} (await_expression ${LOAD})]`;
const FUNCTION = '[(arrow_function) (function_expression) (generator_function)]';

const DEFINITIONS = `
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @class
(variable_declarator name: (identifier) @name) @variable
(variable_declarator name: (identifier) @name value: ${FUNCTION}) @function
(variable_declarator name: (identifier) @name value: (class)) @class
(method_definition name: [(property_identifier) (private_property_identifier)] @name) @method

[(function_declaration) (generator_function_declaration) (function_expression) (generator_function) (arrow_function)
 (method_definition)] @scope
[(statement_block) (switch_body) (for_statement) (for_in_statement) (catch_clause)] @block
(variable_declaration (variable_declarator name: (identifier) @hoisted))
(variable_declarator name: (identifier) @binding value: (new_expression constructor: (_) @declared))
(function_expression name: (_) @binding)
(arrow_function parameter: (_) @binding)
(catch_clause parameter: (identifier) @binding)
(for_in_statement left: (identifier) @binding)
(array_pattern (identifier) @binding)
(rest_pattern (identifier) @binding)
(pair_pattern value: (identifier) @binding)
(assignment_pattern left: (identifier) @binding)
(shorthand_property_identifier_pattern) @binding

(call_expression function: [(identifier) (member_expression)] @call)
(new_expression constructor: (_) @call)
(decorator (identifier) @call)`;

/** A specifier matches on its own: with its statement's source, a long list would take quadratic time. */
const ES_MODULES = `
(import_statement source: ${SOURCE}) @from
(import_statement (import_clause (identifier) @import.default) source: ${SOURCE})
(import_statement (import_clause (namespace_import (identifier) @import.namespace)) source: ${SOURCE})
(import_specifier name: (_) @import.name alias: (_)? @import.local)
${LOAD}

(export_statement source: ${SOURCE}) @from
(export_statement "*" @import.all source: ${SOURCE})
(export_statement (namespace_export (_) @export.name) source: ${SOURCE})
(export_specifier name: (_) @export.local alias: (_)? @export.name)
(export_statement declaration: (_) @exported)
(export_statement "default" declaration: (_ name: (_) @export.default))
(export_statement value: (identifier) @export.default)
(export_statement "default" @name @export.default value: ${FUNCTION}) @function
(export_statement "default" @name @export.default value: (class)) @class`;

/** `module.exports = class`, with a name or without. */
const wholeExport = (node: string, kind: string): string => `
(assignment_expression
  left: (_) @_e right: (${node} name: (_) @name @export.default) (#eq? @_e "module.exports")) @${kind}
(assignment_expression
  left: (member_expression property: (_) @name @export.default) @_e right: (${node} !name)
  (#eq? @_e "module.exports")) @${kind}`;

const ASSIGNED_MODULES = String.raw`
${REQUIRE}
(variable_declarator name: (identifier) @import.namespace value: ${LOADED})
(variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @import.name
    (pair_pattern key: (property_identifier) @import.name value: (identifier) @import.local)])
  value: ${LOADED})
(assignment_expression
  left: (member_expression) @_e
  right: [
    (identifier) @export.default
    (object (shorthand_property_identifier) @export.local)
    (object (pair key: (property_identifier) @export.name value: (identifier) @export.local))]
  (#eq? @_e "module.exports"))
(assignment_expression left: (_) @_e right: ${REQUIRE} @import.all (#eq? @_e "module.exports"))
${wholeExport('function_expression', 'function')}
${wholeExport('class', 'class')}
(assignment_expression
  left: (member_expression property: (_) @name @export.default) @_e right: (arrow_function)
  (#eq? @_e "module.exports")) @function
(assignment_expression
  left: (member_expression object: (_) @_e property: (_) @export.name) right: (identifier) @export.local
  (#match? @_e "^(module\\.)?exports$"))
(assignment_expression
  left: (member_expression object: (_) @_e property: (_) @name @export.local) right: ${FUNCTION}
  (#match? @_e "^(module\\.)?exports$")) @function`;

const JAVASCRIPT = `
(field_definition property: (_) @name value: ${FUNCTION}) @method
(formal_parameters (identifier) @binding)
(class_heritage (_) @inherits)`;

const TYPESCRIPT = `
(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @type
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(function_signature name: (_) @name) @function
(abstract_method_signature name: (_) @name) @method
(public_field_definition name: (_) @name value: ${FUNCTION}) @method
(function_type) @scope
(required_parameter pattern: (identifier) @binding type: (_)? @declared)
(required_parameter (accessibility_modifier) pattern: (identifier) @field type: (_) @declared)
(public_field_definition name: (_) @field type: (_) @declared)
(public_field_definition name: (_) @field value: (new_expression constructor: (_) @declared))
(optional_parameter pattern: (identifier) @binding type: (_)? @declared)
(extends_clause value: (_) @inherits)
(implements_clause (_) @inherits)
(extends_type_clause type: (_) @inherits)
(module name: ${SOURCE})
(import_require_clause (identifier) @import.namespace source: ${SOURCE})`;

/** A tag in lower case is an HTML element, whatever else has its name. */
const JSX = `
(jsx_opening_element name: (_) @call (#match? @call "^[A-Z]|[.]"))
(jsx_self_closing_element name: (_) @call (#match? @call "^[A-Z]|[.]"))`;

const SHARED = DEFINITIONS + ES_MODULES + ASSIGNED_MODULES;

export const javascript: GraphLanguage = {
  name: 'javascript',
  syntaxes: [
    {
      extensions: ['js', 'jsx', 'mjs', 'cjs'],
      interpreters: ['node'],
      grammar: 'javascript',
      query: SHARED + JAVASCRIPT + JSX,
    },
    { extensions: ['ts', 'mts', 'cts'], grammar: 'typescript', query: SHARED + TYPESCRIPT },
    { extensions: ['vue', 'svelte', 'astro'], grammar: 'typescript', query: SHARED + TYPESCRIPT, codeIn: scriptsIn },
    { extensions: ['tsx'], grammar: 'tsx', query: SHARED + TYPESCRIPT + JSX },
  ],
  names: 'exported',
  self: ['this'],
  parent: ['super'],
  // A tsconfig can extend a JSON file of any name.
  isSetting: (path, text) =>
    /(^|\/)(package\.json|pnpm-workspace\.yaml|[jt]sconfig[^/]*\.json)$/.test(path) ||
    (path.endsWith('.json') && text.includes('"compilerOptions"')),
  readSetting,
  resolver: javascriptResolver,
  resolvesByFolder: true,
  localModules: /^(\.\.?(\/|$)|node:)/,
};
