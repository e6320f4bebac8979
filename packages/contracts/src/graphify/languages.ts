// How a plugin teaches the code graph a language: `provide(GraphLanguages, () => [language])`.
import type { Json } from '@keelson/protocol';
import { defineService } from '../kernel/plugin.ts';

/** `EXTRACTED`: the source says so. `INFERRED`: a convention says so. `AMBIGUOUS`: it is one candidate, maybe wrong. */
export type EdgeConfidence = 'EXTRACTED' | 'INFERRED' | 'AMBIGUOUS';

/** The project as a resolver sees it. The graph notes each question, to know what to redo when its answer changes. */
export interface GraphLayout {
  has(path: string): boolean;
  /** The files whose path is `end`, or ends with a slash and `end`. */
  endingWith(end: string): string[];
  /** What the language's `readSetting` gave, by path. */
  settings: ReadonlyMap<string, Json>;
}

/** What an import names: a file, or a namespace that many files share. Undefined for something outside the project. */
export type GraphResolver = (
  module: string,
  importer: string,
) => (({ file: string } | { space: string }) & { confidence: EdgeConfidence }) | undefined;

export interface GraphImport {
  module: string;
  /** What is taken from the module. Without it, the module itself. */
  name?: string;
  /** The name that it has in the importing file. */
  local?: string;
  /** Every name in it is brought in. */
  all?: boolean;
  /** It only tells what `local` means where nothing else does, and is no edge. */
  implied?: boolean;
}

export interface GraphSyntax {
  /** In lower case, without the dot. */
  extensions: string[];
  /** Programs that mark a file without an extension, in its `#!` line. */
  interpreters?: string[];
  /** A grammar in `@vscode/tree-sitter-wasm`, or the absolute path of a `.wasm` file. */
  grammar: string;
  /**
   * A tree-sitter query, with these captures:
   * - `@class`, `@function`, `@method`, `@type`, `@variable`, `@namespace`: a definition, with `@name`. `@owner` names
   *   the type of a method that stands outside it.
   * - `@extension`, with `@name`: a block that adds members to a type.
   * - `@exported`, `@hidden`: what is defined inside is exported, or is seen in this file only.
   * - `@space`: the file's namespace. `@qualifier`: a namespace that is left out of names.
   * - `@scope`, `@block`: what is defined inside is local.
   * - `@binding`, `@hoisted`, `@field`: a parameter or local, one seen outside its block, and a field. `@declared`
   *   gives the type.
   * - `@call`, `@inherits`, `@reference`: what is called, extended or named. `@receiver` is what stands before it, where
   *   that is another node.
   * - `@import`: text for the language's `imports` function.
   * - `@module`: an import, with `@import.name` (and `@import.local`), `@import.default`, `@import.namespace` or
   *   `@import.all`. With `@from`, each `@import.name` and `@export.local` inside comes from that module.
   * - `@export.local`, `@export.name`, `@export.default`: an export, and its name.
   */
  query: string;
  /** For a file that holds more than code: its code alone, on the same lines. */
  codeIn?(text: string, path: string): string;
}

export interface GraphLanguage {
  name: string;
  syntaxes: GraphSyntax[];
  /**
   * How a file's names reach other files. `exported`: an import takes what a file exports. `open`: it takes any
   * top-level name. `shared`: a name is seen in its whole namespace (`@space`), or without one in the whole project.
   */
  names: 'exported' | 'open' | 'shared';
  /** Receivers that mean the enclosing class, and those that mean its bases. */
  self?: string[];
  parent?: string[];
  /** A bare name may mean a member of an enclosing class. */
  implicitSelf?: boolean;
  /** A file's namespace is its folder, whose files are compiled together. */
  folderIsSpace?: boolean;
  /** The namespace `a.b` sees the names of `a`. */
  nestedSpaces?: boolean;
  /** A type's methods may stand in other files. That always holds for `shared` names. */
  splitTypes?: boolean;
  /** Reads the text of an `@import`. `nested` is true inside a module that is written in the same file. */
  imports?(text: string, nested: boolean): GraphImport[];
  /** The module that `name` means when it is imported from the package `module`. */
  submodule?(module: string, name: string): string;
  /** Whether a file, such as a manifest, says where modules are. */
  isSetting?(path: string, text: string): boolean;
  /** Keeps what the resolver needs of such a file. It throws when the file is broken. */
  readSetting?(path: string, text: string): Json | Promise<Json>;
  /** The namespaces that a setting brings into every file in its folder and below. */
  spacesOpenedBy?(setting: Json): string[];
  /** Without one, a module is a namespace. It must not read the disk. */
  resolver?(layout: GraphLayout): GraphResolver;
  /** The resolver's answers depend on the importer's folder alone, so they can be reused. */
  resolvesByFolder?: boolean;
  /** Modules for which the resolver reads only the settings that it asks `has` about. They stay when another changes. */
  localModules?: RegExp;
}

/** Any number of plugins may provide it. For its extensions, such a language comes before a built-in one. */
export const GraphLanguages = defineService<GraphLanguage[]>('keelson.dev/graphLanguages/v1');
