import type { GraphLanguage } from '@keelson/plugin-kit';
import { besideImporter, onSearchPath } from './folders.ts';

const NAMED = '(function_declarator declarator: [(identifier) (field_identifier) (qualified_identifier)] @name)';
const within = (inner: string): string =>
  `[${inner} (pointer_declarator declarator: [${inner} (pointer_declarator declarator: ${inner})])
    (reference_declarator ${inner})]`;
const VARIABLE = within('(identifier) @binding');

const QUERY = `
(preproc_include path: (_) @import)
(namespace_definition name: (namespace_identifier) @qualifier)
(nested_namespace_specifier (namespace_identifier) @qualifier)

(function_definition declarator: ${within(NAMED)}) @function
(preproc_function_def name: (_) @name) @function
(class_specifier name: (_) @name body: (_)) @class
(struct_specifier name: (_) @name body: (_)) @class
(union_specifier name: (_) @name body: (_)) @type
(enum_specifier name: (_) @name body: (_)) @type
(type_definition declarator: (type_identifier) @name @type)
(alias_declaration name: (_) @name) @type
(translation_unit (function_definition (storage_class_specifier) @_s (#eq? @_s "static")) @hidden)

[(function_definition) (lambda_expression)] @scope
(compound_statement) @block
(field_declaration type: (_) @declared declarator: ${within('(field_identifier) @field')})
(parameter_declaration type: (_) @declared declarator: ${VARIABLE})
(optional_parameter_declaration type: (_) @declared declarator: ${VARIABLE})
(declaration type: (_) @declared declarator: [${VARIABLE} (init_declarator declarator: ${VARIABLE})])
(for_range_loop type: (_) @declared declarator: ${VARIABLE})
(parenthesized_declarator (pointer_declarator declarator: (identifier) @binding))

(call_expression function: [(identifier) (field_expression) (qualified_identifier) (template_function)] @call)
(new_expression type: (_) @call)
(base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @inherits)
(type_identifier) @reference
(qualified_identifier name: [(type_identifier) (template_type)]) @reference`;

/** C is read with the grammar of C++, since the two share headers. Namespaces are left out of names. */
export const c: GraphLanguage = {
  name: 'c',
  syntaxes: [{ extensions: ['c', 'h', 'cc', 'cpp', 'cxx', 'hh', 'hpp', 'hxx', 'ipp'], grammar: 'cpp', query: QUERY }],
  names: 'shared',
  self: ['this'],
  implicitSelf: true,
  imports: (text) => (/^["<]/.test(text) ? [{ module: text.trim().slice(0, -1) }] : []),
  resolver: (layout) => (module, importer) => {
    const path = module.slice(1);
    if (module.startsWith('"')) return besideImporter(layout, path, importer) ?? onSearchPath(layout, path, importer);
    // `<time.h>` is the system's, whatever else has that name.
    const found = onSearchPath(layout, path, importer);
    return path.includes('/') || (found && 'file' in found && found.file.endsWith(`include/${path}`))
      ? found
      : undefined;
  },
};
