import { Harness } from '@keelson/plugin-kit/testing';
import { onTestFinished } from 'vitest';
import review from '../src/index.ts';

export const TESTS =
  "it('adds', () => { expect(add(1, 2)).toBe(3); });\nit('rounds', () => { expect(round(2.5)).toBe(3); });\n";
export const ONE_SKIPPED = TESTS.replace('it(', 'it.skip(');

/** Stands for `keelson check`: a person has a diff reviewed, with no agent's run. */
const checker = {
  name: 'checker',
  operations: [
    {
      name: 'check',
      summary: '',
      async run({ base = 'HEAD' }, { runs, workspace }) {
        const run = await runs.open({ request: 'Check', base: workspace.treeOf(base) });
        await run.advance('Meta-Review', { keepGoing: true });
        return run;
      },
    },
  ],
};

export function projectWith(setup = {}, plugins = []) {
  const harness = new Harness([review, checker, ...plugins], { files: { 'a.test.js': TESTS }, ...setup });
  onTestFinished(() => harness.dispose());
  return harness;
}

export const check = async (project, base) => (await project.call('check', { base })).output;
export const blocksOf = (run) => run.state.blocks.map(({ code }) => code);
export const findingsOf = (run) => run.state.findings.map(({ finding }) => finding);
