import type { Text } from '@keelson/plugin-kit';
import type { Grammar } from '@keelson/syntax';

/** `EXTRACTED`: the source says so. `INFERRED`: a convention says so. `AMBIGUOUS`: it is one candidate, maybe wrong. */
export const CONFIDENCES = ['EXTRACTED', 'INFERRED', 'AMBIGUOUS'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export const weaker = (a: Confidence, b: Confidence): Confidence =>
  CONFIDENCES.indexOf(a) > CONFIDENCES.indexOf(b) ? a : b;

/** The project as a resolver sees it. It never reads the disk, so a graph depends on the tree alone. */
export interface Layout {
  files: ReadonlySet<string>;
  /** The text of each file that a language claimed with `isSetting`. */
  settings: ReadonlyMap<string, string>;
  warn(problem: Text): void;
}

export interface Resolved {
  file: string;
  confidence: Confidence;
}

/** The project file that `module` means when `importer` names it. Undefined for a module from outside. */
export type Resolver = (module: string, importer: string) => Resolved | undefined;

export interface Language {
  /**
   * One tree-sitter query for each grammar. The captures:
   *
   * - `@class`, `@function`, `@method`, `@type` or `@variable` with `@name`: a definition.
   * - `@scope`, `@block`: what is defined inside is local. `@binding`: a parameter, or a name in a pattern.
   *   `@hoisted`: a local that is seen outside its blocks, in the whole scope.
   * - `@call`, `@inherits`: the expression that is called, or extended.
   * - `@module`: an import. With it `@import.name` (and `@import.local`, its alias), `@import.default`,
   *   `@import.namespace` or `@import.all`. With `@export.name`, the import is passed on under that name.
   * - `@from` with `@module`: each `@import.name` and `@export.local` inside comes from that module.
   * - `@exported`: what is defined inside is exported. `@export.local` (and `@export.name`), `@export.default`.
   */
  queries: Partial<Record<Grammar, string>>;
  /** Receivers that mean the enclosing class, and those that mean its bases. */
  self: string[];
  parent: string[];
  /** Every top-level name can be imported, and an `@import.all` brings its names into the file. */
  openModules: boolean;
  /** The module that `name` means when it is imported from the package `module`. */
  submodule?(module: string, name: string): string;
  isSetting?(path: string, text: string): boolean;
  resolver(layout: Layout): Resolver;
}
