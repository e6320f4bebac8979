// TAP, and node:test, whose two reporters end with the same summary.
import { captures, type Reader, type Tally, total } from './tally.ts';

const POINT = /^( *)(not )?ok\b *\d* *(?:- )?(.*)$/;
const DIRECTIVE = /(?<!\\)# *(?:skip|todo)/i;
const PLAN = /^(?:TAP version \d+|1\.\.\d+(?: +#.*)?)$/m;

/** Counts the innermost test points: one that closes a group of subtests is not a test itself. */
export const readTap: Reader = (output) => {
  if (!PLAN.test(output)) return undefined;
  const tally: Tally = { passed: 0, failed: 0, skipped: 0, failures: [] };
  let [lastDepth, failedInGroup] = [0, false];
  let diagnostics: string | undefined;
  let unreached = captures(output, /^1\.\.(\d+)(?: +#.*)?$/gm).reduce((all, some) => all + Number(some), 0);
  for (const line of output.split('\n')) {
    const indent = /^( +)(?:---|\.\.\.)$/.exec(line)?.[1];
    if (indent && line.endsWith('---')) diagnostics ??= indent;
    else if (indent === diagnostics) diagnostics = undefined;
    const point = diagnostics === undefined && POINT.exec(line);
    if (!point) continue;
    const [, { length: depth } = '', not, name = ''] = point;
    const closesGroup = depth < lastDepth;
    lastDepth = depth;
    if (DIRECTIVE.test(name)) tally.skipped += closesGroup ? 0 : 1;
    else if (!not) tally.passed += closesGroup ? 0 : 1;
    else if (!closesGroup || !failedInGroup) {
      tally.failed++;
      tally.failures.push(name.replace(/ +# time=.*/, ''));
      failedInGroup = true;
    }
    if (depth === 0) [failedInGroup, unreached] = [false, unreached - 1];
  }
  // A range such as "1..10" on a line of its own is no TAP.
  if (unreached > 0 && total(tally) === 0 && !/^TAP version/m.test(output)) return undefined;
  // Tests that were planned and never reported have failed, as have those after a bail-out.
  return { ...tally, failed: tally.failed + Math.max(unreached, /^Bail out!/m.test(output) ? 1 : 0) };
};

export const readNodeTest: Reader = (output) => {
  if (!/^[#ℹ] duration_ms [\d.]+$/m.test(output)) return undefined;
  const count = (words: string): number =>
    captures(output, new RegExp(`^[#ℹ] (?:${words}) (\\d+)$`, 'gm')).reduce((all, some) => all + Number(some), 0);
  const listed = output.split(/^✖ failing tests:$/m)[1] ?? output;
  const failures = readTap(output)?.failures ?? captures(listed, /^ *✖ (.+?) \([\d.]+ms\)$/gm);
  return { passed: count('pass'), failed: count('fail|cancelled'), skipped: count('skipped|todo'), failures };
};
