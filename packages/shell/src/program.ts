/**
 * What an operand or a flag's value is to a program: plain `text`; a file to `show`; a path written in one of the
 * ways of `Write.how`; the `folder` to work in; `shell` text, `sql` or interpreter `code`; a `script` file to run.
 */
export type Role =
  | 'text'
  | 'show'
  | 'edit'
  | 'append'
  | 'create'
  | 'delete'
  | 'generate'
  | 'mode'
  | 'folder'
  | 'shell'
  | 'sql'
  | 'code'
  | 'script';

/** One row of the program table. Lists of names and flags, keys included, are strings split at spaces. */
export interface Program {
  /** What it does apart from the roles below. The default is `unknown`. */
  effect?: 'read' | 'write' | 'unknown';
  /** The kind of thing that it loses for good. `''` takes that back in an override. */
  loses?: string;
  /** It may change working files that no role names. `unknown` implies this. */
  unlisted?: boolean;
  syncs?: boolean;
  /** It runs code that cannot be seen, whatever its subcommand does. */
  opaque?: boolean;
  /** Paths that it always generates, relative to its folder. */
  makes?: string;
  /** Roles of the first operand, the last one (when there are two or more) and each other one. */
  first?: Role;
  last?: Role;
  each?: Role;
  /** Role of the text on standard input. */
  input?: Role;
  /** Flags whose value has a role. */
  options?: Record<string, Role>;
  /** Other flags that take a value. */
  valued?: string;
  /** `-name` is one flag, not four. */
  longFlags?: boolean;
  /** Flags end at the first operand. */
  ordered?: boolean;
  /** `--help` anywhere only prints help, in subcommands too. */
  helps?: boolean;
  /** Rows for subcommands. One that is not listed gets this row. */
  commands?: Record<string, Program>;
  /** After this many operands comes a command, which it runs. */
  wraps?: number;
  /** The wrapped words are joined and given to a shell. */
  joins?: boolean;
  /** The wrapped command runs on another machine or in a container. */
  remote?: boolean;
  /** Overrides, applied in this order: with no operand; by a regular expression over the arguments; by flag. */
  bare?: Program;
  matching?: Record<string, Program>;
  when?: Record<string, Program>;
  /** Start from the built-in row of this program. */
  like?: string;
  /** Built-in code for a program whose arguments are a language of their own. Prefer `like`. */
  reader?: string;
}

export const lists = (list: string, name: string): boolean =>
  list.includes(name) && name !== '' && !name.includes(' ') && ` ${list} `.includes(` ${name} `);

export function rowIn<T>(table: Record<string, T> | undefined, name: string): T | undefined {
  for (const names in table) if (lists(names, name)) return table[names];
  return undefined;
}
