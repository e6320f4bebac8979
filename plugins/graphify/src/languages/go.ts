import { posix } from 'node:path';
import type { GraphLanguage } from '@keelson/plugin-kit';

const QUERY = `
(function_declaration name: (_) @name) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @method
(type_spec name: (_) @name) @type
(type_spec name: (_) @name type: (struct_type)) @class
(type_alias name: (_) @name) @type
(method_elem name: (_) @name) @method
(var_spec name: (_) @name) @variable
(const_spec name: (_) @name) @variable

[(function_declaration) (method_declaration) (func_literal) (function_type) (method_elem)] @scope
[(block) (if_statement) (for_statement)] @block
(parameter_declaration name: (_) @binding type: (_) @declared)
(variadic_parameter_declaration name: (_) @binding)
(type_parameter_declaration name: (_) @binding)
(var_spec name: (_) @binding type: (_) @declared)
(short_var_declaration left: (expression_list (identifier) @binding))
(short_var_declaration
  left: (expression_list . (identifier) @binding)
  right: (expression_list . [(composite_literal type: (_) @declared)
                             (unary_expression operand: (composite_literal type: (_) @declared))]))
(range_clause left: (expression_list (identifier) @binding))
(receive_statement left: (expression_list (identifier) @binding))
(type_switch_statement alias: (expression_list (identifier) @binding))

(import_spec) @import
(call_expression function: [(identifier) (selector_expression)] @call)
(field_declaration !name type: (_) @inherits)
(interface_type (type_elem . (_) @inherits))
[(type_identifier) (qualified_type)] @reference
(selector_expression operand: (identifier)) @reference`;

export const go: GraphLanguage = {
  name: 'go',
  syntaxes: [{ extensions: ['go'], grammar: 'go', query: QUERY }],
  names: 'shared',
  folderIsSpace: true,
  imports(text) {
    const [, alias, module = ''] = /^([\w.]+)?\s*["`](.*)["`]/.exec(text) ?? [];
    if (alias === '.') return [{ module, all: true }];
    // A package is usually named as its folder is, less a version and a `go-`.
    return [{ module, local: alias ?? /\w*$/.exec(module.replace(/[/.]v\d+$|[.-]go$/, ''))?.[0] }];
  },
  isSetting: (path) => posix.basename(path) === 'go.mod',
  readSetting: (_, text) => /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1] ?? null,
  resolver({ settings }) {
    const modules = [...settings]
      .map(([path, name]) => ({ name: String(name), folder: posix.dirname(path) }))
      .sort((a, b) => b.name.length - a.name.length);
    return (imported, importer) => {
      const fitting = modules.filter(({ name }) => `${imported}/`.startsWith(`${name}/`));
      // Copies of one module, such as examples, each mean themselves.
      const own = fitting.find(({ name, folder }) => name === fitting[0]?.name && importer.startsWith(`${folder}/`));
      const module = own ?? fitting[0];
      return (
        module && { space: posix.join(module.folder, imported.slice(module.name.length)), confidence: 'EXTRACTED' }
      );
    };
  },
};
