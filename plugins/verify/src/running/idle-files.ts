// node:test reports a file in which it ran no test as one test that passed. For a script of assertions, that is fair.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { readText } from '@keelson/workspace';
import { captures, type Tally } from '../results/tally.ts';
import type { Step } from '../script/steps.ts';

const WHOLE_FILE = /^(?:ok \d+ -|✔) (.{1,200}\.[cm]?[jt]s)(?: \([\d.]+ms\))?$/gm;
const COMMENTS = /\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm;
const NODE_TEST = /['"]node:test['"]/;
const DOES_SOMETHING = /\b(?!require\b|import\b|describe\b|suite\b)\w+\s*\(|\bthrow\b/;

export function withoutIdleFiles(tally: Tally | undefined, output: string, steps: Step[], root: string) {
  if (!tally) return undefined;
  const filtered = steps.some(({ words }) => words.some((word) => /^--test-(?:name-pattern|only)/.test(word)));
  // In Codex's sandbox the runner cannot hear its children, and reports every file in this way.
  const namesTests = !process.env.CODEX_THREAD_ID;
  const idle = captures(output, WHOLE_FILE).filter((name) => {
    const code = codeAt(root, name.replaceAll('\\\\', '\\'));
    if (code === undefined) return false;
    return filtered || !DOES_SOMETHING.test(code) || (namesTests && NODE_TEST.test(code));
  });
  return { ...tally, passed: Math.max(tally.passed - idle.length, 0) };
}

/** A test file that plain `node` runs reports like the runner, if it uses it. */
export const usesNodeTest = ({ role, words }: Step, root: string): boolean =>
  role === 'tests' && words.some((word) => /\.[cm]?[jt]s$/.test(word) && NODE_TEST.test(codeAt(root, word) ?? ''));

function codeAt(root: string, name: string): string | undefined {
  const path = resolve(root, name);
  return existsSync(path) && statSync(path).isFile() ? readText(path)?.replace(COMMENTS, '') : undefined;
}
