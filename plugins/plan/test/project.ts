import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Harness } from '@keelson/plugin-kit/testing';
import { onTestFinished } from 'vitest';
import plan from '../src/index.ts';

export const MUTABLES = '.keelson/mutables.yml';
export const PRD = '.keelson/prd.yml';
export const SOURCE = {
  'package.json': '{\n  "type": "module"\n}\n',
  'src/split.js': 'export function split(cents) {\n\n  return cents;\n}\n',
};

export const mutable = (status = 'unknown', evidence = '', id = 'cents') =>
  `- id: ${id}\n  claim: Amounts are cents\n  witness_evidence: ${JSON.stringify(evidence)}\n  status: ${status}\n`;

export function project(files = {}, setup = {}, others = []) {
  const harness = new Harness([plan, ...others], { files: { ...SOURCE, ...files }, ...setup });
  onTestFinished(() => harness.dispose());
  const path = (file) => join(harness.project.root, file);
  return {
    harness,
    path,
    text: (file) => (existsSync(path(file)) ? readFileSync(path(file), 'utf8') : undefined),
    call: async (name, input = {}, session = undefined) => (await harness.call(name, input, session)).output,
    /** The decision on the last step. */
    play: async (...steps) => (await harness.play(steps)).at(-1),
  };
}
