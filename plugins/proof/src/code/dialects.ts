// What proof needs to know of each language: its syntax nodes, a probe, and an empty body.
import type { Grammar, Node } from '@keelson/syntax';

export interface Dialect {
  functions: RegExp;
  /** Nodes whose children are statements. */
  blocks: RegExp;
  /** Nodes that do nothing when the program runs. */
  idle: RegExp;
  /** Top-level nodes that only bring in or hand out names. */
  isWiring(node: Node): boolean;
  /** Whether a probe may stand before this child of a block. */
  takesProbe(statement: Node): boolean;
  /** The top of a file holds statements. */
  runsTopLevel: boolean;
  /** A statement that leaves a file named `id` in `folder`. */
  probe(id: number, folder: string): string;
  /** What a file with probes needs around it. */
  support?(text: string, folder: string): string;
  /** A statement that leaves the function at once with nothing, and still compiles. */
  giveUp(fn: Node): string;
  comment: string;
  /** Indentation has a meaning. */
  offside?: boolean;
}

const quoted = (folder: string, id: number | string = ''): string =>
  JSON.stringify(`${folder.replaceAll('\\', '/')}/${id}`);
const isString = (node: Node): boolean =>
  node.type === 'expression_statement' && node.namedChildCount === 1 && node.firstNamedChild?.type === 'string';
const returnType = (fn: Node, field: string): string => fn.childForFieldName(field)?.text ?? '';

const javascript: Dialect = {
  functions: /^(?:(?:generator_)?function(?:_declaration|_expression)?|arrow_function|method_definition)$/,
  blocks: /^(?:program|statement_block|switch_case|switch_default)$/,
  idle: /^(?:comment|hash_bang_line|empty_statement|\w*_annotation|type_(?:alias_declaration|arguments|parameters)|interface_declaration|ambient_declaration|\w+_signature|implements_clause|\w+_modifier)$/,
  isWiring: ({ type, text }) =>
    type === 'import_statement' ||
    /^export\s+(?:type\s+)?[{*]/.test(text) ||
    /^(?:const|let|var)\s[^=]+=\s*require\([^()]*\)[\w.]*;?$/.test(text) ||
    /^(?:module\.)?exports(?:\.\w+)?\s*=\s*(?:\w+|\{[\w\s,]*\});?$/.test(text),
  takesProbe: (node) => /_(?:statement|declaration)$/.test(node.type) && !isString(node),
  runsTopLevel: true,
  // A function may be turned into text and run elsewhere, as in a browser, where the probe does not exist.
  probe: (id) => `typeof keelsonProbe === 'function' && keelsonProbe(${id});`,
  support: (text, folder) =>
    `${text.replace(/^(#!.*\n)?/, '$1// @ts-nocheck\n')}
function keelsonProbe(id) {
  if (keelsonProbe[id]) return;
  keelsonProbe[id] = true;
  try { globalThis.process.getBuiltinModule('fs').appendFileSync(${quoted(folder)} + id, ''); } catch {}
}
`,
  giveUp: () => `if (Date.now()) return JSON.parse('{}').nothing;`,
  comment: '//',
};

const python: Dialect = {
  functions: /^function_definition$/,
  blocks: /^(?:module|block)$/,
  idle: /^(?:comment|type|type_parameter|type_alias_statement|pass_statement)$/,
  isWiring: ({ type, text }) =>
    /import_(?:from_)?statement$/.test(type) || /^(?:__all__|if (?:\w+\.)?TYPE_CHECKING)\b/.test(text),
  takesProbe: (node) => !isString(node) && !/^(?:future_import_statement|case_clause|comment)$/.test(node.type),
  runsTopLevel: true,
  probe: (id, folder) =>
    `'_probe${id}' in __import__('sys').__dict__ or __import__('sys').__dict__.update(_probe${id}=__import__('_io').FileIO(${quoted(folder, id)}, 'a').close())`,
  giveUp: () => 'return',
  comment: '#',
  offside: true,
};

const go: Dialect = {
  functions: /^(?:function_declaration|method_declaration|func_literal)$/,
  blocks: /^(?:block|statement_list|(?:expression|default|type|communication)_case)$/,
  idle: /^(?:comment|type_declaration)$/,
  isWiring: ({ type }) => type === 'import_declaration' || type === 'package_clause',
  takesProbe: ({ type, parent, id }) =>
    /_(?:statement|declaration)$|^block$/.test(type) && parent?.childForFieldName('communication')?.id !== id,
  runsTopLevel: false,
  probe: (id, folder) => `keelsonOS.Mkdir(${quoted(folder, id)}, 0700);`,
  support: (text) => `${text.replace(/^package \w+/m, '$&; import keelsonOS "os"')}\nvar _ = keelsonOS.Mkdir\n`,
  // A function that recovers from a panic returns its zero values, whatever their types are.
  giveUp: () => 'defer func() { recover() }(); if true { panic(0) };',
  comment: '//',
};

const rust: Dialect = {
  functions: /^function_item$/,
  blocks: /^block$/,
  idle: /^(?:line_comment|block_comment|(?:struct|enum|type|function_signature)_item)$/,
  isWiring: ({ type, text }) => type === 'use_declaration' || (type === 'mod_item' && text.endsWith(';')),
  takesProbe: ({ type, previousNamedSibling }) =>
    !/comment$|^label$/.test(type) && previousNamedSibling?.type !== 'attribute_item',
  runsTopLevel: false,
  probe: (id, folder) => `let _ = ::std::fs::create_dir(${quoted(folder, id)});`,
  giveUp: (fn) =>
    /^[\w:]*Result\b/.test(returnType(fn, 'return_type'))
      ? 'if true { return Ok(Default::default()); }'
      : 'if true { return Default::default(); }',
  comment: '//',
};

const JAVA_NOTHING: Record<string, string> = {
  void_type: '',
  boolean_type: 'false',
  integral_type: '0',
  floating_point_type: '0',
};

const java: Dialect = {
  functions: /^(?:method|constructor)_declaration$/,
  blocks: /^(?:block|constructor_body)$/,
  idle: /^(?:line_comment|block_comment)$/,
  isWiring: ({ type }) => type === 'import_declaration' || type === 'package_declaration',
  takesProbe: ({ type }) => /_(?:statement|declaration)$/.test(type),
  runsTopLevel: false,
  probe: (id, folder) => `new java.io.File(${quoted(folder, id)}).mkdir();`,
  giveUp: (fn) => `if (true) return ${JAVA_NOTHING[fn.childForFieldName('type')?.type ?? 'void_type'] ?? 'null'};`,
  comment: '//',
};

export const DIALECTS: Record<Grammar, Dialect> = {
  javascript,
  typescript: javascript,
  tsx: javascript,
  python,
  go,
  rust,
  java,
};

/** A docstring, or a directive such as "use strict". */
export const isIdle = (node: Node, dialect: Dialect): boolean =>
  dialect.idle.test(node.type) ||
  (dialect.offside === true && isString(node)) ||
  /^(?:import|export)\s+(?:type|interface|declare)\s/.test(
    /^(?:im|ex)port_statement$/.test(node.type) ? node.text : '',
  );
