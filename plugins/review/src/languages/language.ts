import type { Node } from '@keelson/syntax';

/** Something that decides whether a test runs. One on a suite or a file belongs to each test in it. */
export interface Mark {
  /** `conditional` skips only somewhere. `inverted` makes a failure count as a pass. */
  kind: 'skip' | 'conditional' | 'inverted' | 'focus';
  node: Node;
  label: string;
}

export interface Declared {
  name: string;
  /** The names of the suites around it, from the outside in. */
  suites: string[];
  /** With its decorators, where the grammar puts them inside. */
  node: Node;
  body?: Node;
  marks: Mark[];
}

export interface Language {
  /** The tests that a runner would find in a file that it loads. */
  testsIn(root: Node, wholeText: string): Declared[];
  /** Whether a statement may decide if the tests beside it run. `outerLines` are those that are not indented in it. */
  governs(text: string, outerLines: () => string[]): boolean;
  /** Why a runner would load the file: for its name, only for its folder, or not at all. */
  discovery(path: string): 'name' | 'folder' | undefined;
}

/** A skip under a condition whose truth is known, or not. */
export const skipIf = (truth: boolean | undefined, node: Node, label: string): Mark[] =>
  truth === false ? [] : [{ kind: truth ? 'skip' : 'conditional', node, label }];
