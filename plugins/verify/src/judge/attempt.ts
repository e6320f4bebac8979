// Learns all that one check has to say of one tree: also what lay behind its first failure, and what only failed by chance.
import { textOf, type Workspace } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import { throughAllPackages } from '../running/packages.ts';
import { amended, outputOf, type Trial } from '../running/trial.ts';
import { leftOut, locate, selectionOf } from '../tests/failing.ts';
import { commandsFor, runnersIn } from '../tests/runners.ts';
import type { Bench } from './bench.ts';

type Run = (command: string) => Promise<Trial>;

const MAX_ROUNDS = 10;

/** On the workspace itself. */
export async function attempt(command: string, bench: Bench, tree: string): Promise<Trial> {
  const earlier = bench.earlier(command, tree);
  if (earlier) return earlier;
  const run: Run = (line) => bench.here(line, tree);
  const trial = await steadied(await toTheEnd(command, run, bench.workspace), run, bench);
  bench.keep(trial, tree);
  return trial;
}

/** On another tree, in the copy. Its result is never taken for the workspace's, whose ignored files differ. */
export async function attemptOn(command: string, bench: Bench, tree: string, build?: string): Promise<Trial> {
  const key = ['copy', tree, command, build ?? ''];
  const earlier = bench.fresh ? undefined : bench.store.recall<Trial>(key);
  if (earlier) return earlier;
  if (build) await bench.inCopy(build, tree);
  const trial = await toTheEnd(command, (line) => bench.inCopy(line, tree), bench.copyAt(tree));
  bench.store.remember(key, trial);
  return trial;
}

async function toTheEnd(command: string, run: Run, workspace: Workspace): Promise<Trial> {
  let last = await run(command);
  const wider =
    last.evidence.outcome === 'failed' && throughAllPackages(command, outputOf(last, workspace), workspace.root);
  const whole = wider ? await run(wider) : undefined;
  if (whole?.evidence.outcome === 'failed') last = amended(whole, { command });
  let all = last;
  const tried = new Set([command]);
  for (let round = 0; round < MAX_ROUNDS && last.evidence.outcome === 'failed' && last.runsTests; round++) {
    const runners = runnersIn(last.evidence.command, workspace.root);
    const rest = leftOut(last, outputOf(last, workspace), runners, workspace).filter((line) => !tried.has(line));
    if (rest.length === 0) break;
    for (const line of rest) {
      tried.add(line);
      last = await run(line);
      all = joined(all, last);
    }
  }
  return all;
}

function joined(first: Trial, more: Trial): Trial {
  const hidden = more.evidence.failures ? more.symptoms.filter((name) => !first.symptoms.includes(name)) : [];
  if (hidden.length === 0 || !first.evidence.failures) return first;
  const symptoms = [...first.symptoms, ...hidden];
  const { counts } = first.evidence;
  return amended(
    { ...first, symptoms },
    {
      failures: symptoms.slice(0, 20),
      counts: counts && { ...counts, failed: symptoms.length },
      reason: textOf(messages.testsFailed({ count: symptoms.length })),
      // What lay behind the first failure is what nobody has seen yet.
      ...{ excerpt: more.evidence.excerpt, outputFile: more.evidence.outputFile },
    },
  );
}

/** Runs the failing tests again, and takes those that then pass out of the failures. */
async function steadied(first: Trial, run: Run, { context, workspace }: Bench): Promise<Trial> {
  let trial = first;
  const { command, grade } = trial.evidence;
  // What only reads the code says the same each time.
  const retries = grade === 'structural' ? 0 : context.options.retries;
  for (let retry = 0; retry < retries && trial.evidence.outcome === 'failed'; retry++) {
    const focus = trial.evidence.failures && selectionOf(locate(trial.symptoms, workspace));
    const [narrow, ...others] = (focus && commandsFor(runnersIn(command, workspace.root), focus)) ?? [];
    const alone = narrow && others.length === 0 ? await toTheEnd(narrow, run, workspace) : undefined;
    if (alone && trial.symptoms.every((name) => alone.symptoms.includes(name))) {
      trial = { ...trial, focus };
      continue;
    }
    // A test that passes alone may still always fail after another, so only the whole check can clear it.
    const again = await toTheEnd(command, run, workspace);
    const { failures = [], flaky = [] } = trial.evidence;
    const healed = [...flaky, ...failures.filter((name) => !again.symptoms.includes(name))];
    if (again.evidence.passed)
      return amended(trial, { outcome: 'flaky', reason: textOf(messages.flaky()), flaky: healed });
    const isFewer = again.evidence.failures && again.symptoms.every((symptom) => trial.symptoms.includes(symptom));
    if (isFewer && healed.length > 0) trial = amended(again, { flaky: healed });
  }
  return trial;
}
