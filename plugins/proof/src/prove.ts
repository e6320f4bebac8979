// Learns whether tests run a change, and whether one fails without it.
import type { Claim, Proof, Selection } from '@keelson/contracts/proof';
import { onlyReworded } from './code/reworded.ts';
import { emptied, withOldFunction } from './code/rewrite.ts';
import { type Subject, subjectsOf, type Unit } from './code/subjects.ts';
import { conclude, type Learnt, wasRun } from './conclude.ts';
import { type Control, Experiments, type KnockOut } from './experiments.ts';
import type { Options } from './options.ts';
import { selectionsFor } from './selections.ts';
import { givesUp, lacksNames, ofAsserting, ofTheChange, withoutStubTests } from './witnesses.ts';

/** Knocking out each function alone only refines the marks, so it gets few runs and half the budget. */
const MAX_SINGLED_OUT = 4;

const budgetOf = ({ checksMs }: Claim, { seconds }: Options): number => Math.max(seconds * 1000, checksMs / 2);

export async function prove(claim: Claim, options: Options): Promise<Proof> {
  const started = performance.now();
  const budget = budgetOf(claim, options);
  const subjects = await subjectsOf(claim);
  const experiments = new Experiments(claim, subjects, started + budget);
  const learnt: Learnt = {
    // Code that only moved does what it did, whatever the change is called.
    isRefactor: claim.isRefactor || subjects.every(({ rewired }) => rewired),
    ...{ hits: new Set(), hasCoverage: false, sawAllTests: false, ranTests: false, witnesses: new Map() },
  };
  if (subjects.length === 0 && claim.needsCode && !claim.isRefactor) learnt.inert = await onlyReworded(claim);
  if (subjects.length > 0 && claim.testsMs !== undefined) {
    const control = await search(claim, subjects, experiments, learnt);
    if (control) await singleOut(control, { claim, subjects, experiments, learnt }, budget / 2);
  }
  const proof = conclude(claim, subjects, { ...learnt, ranOutOfTime: experiments.ranOutOfTime });
  return { ...proof, durationMs: Math.round(performance.now() - started) };
}

interface Inquiry {
  claim: Claim;
  subjects: Subject[];
  experiments: Experiments;
  learnt: Learnt;
}

/** Widens the choice of tests until the change has run and is shown. Returns the tests that show it. */
async function search(
  claim: Claim,
  subjects: Subject[],
  experiments: Experiments,
  learnt: Learnt,
): Promise<Control | undefined> {
  const unrun = (): Subject[] =>
    subjects.filter(
      ({ units, rewired }) => (!rewired || learnt.hits.size === 0) && units.some((unit) => !wasRun(unit, learnt.hits)),
    );
  let showing: Control | undefined;
  for (const selection of selectionsFor(
    claim,
    () => (unrun().length > 0 ? unrun() : subjects),
    () => experiments.msLeft,
  )) {
    const control = await experiments.control(selection);
    if (!control) break;
    if (control.run.ending === 'nothing_ran') continue;
    for (const id of control.hits ?? []) learnt.hits.add(id);
    learnt.hasCoverage ||= control.hits !== undefined;
    learnt.sawAllTests ||= control.run.whole;
    learnt.ranTests = true;
    const isUnprobed = subjects.some(({ units }) => units.some(({ probes }) => probes.length === 0));
    const mayShow = control.hits?.size !== 0 || isUnprobed;
    if (!showing && mayShow && !learnt.isRefactor) {
      learnt.shownBy = await knockOut(control, { claim, subjects, experiments, learnt });
      if (learnt.shownBy) showing = control;
    }
    // Tests that the change left alone can only show it if they were failing, and then they are near it.
    const isSettled = showing || learnt.isRefactor || (learnt.passedWithout && !selection.names);
    if (control.run.whole || (isSettled && unrun().length === 0)) break;
  }
  return showing;
}

/** The tests that fail without the change. The list is empty where the runner names none. */
async function knockOut(control: Control, inquiry: Inquiry): Promise<string[] | undefined> {
  const { claim, subjects, experiments } = inquiry;
  const functions = subjects.flatMap(({ units }) => units).filter((unit) => unit.fn && wasRun(unit, control.hits));
  const own = claim.tests.flatMap(({ change, text }) => (change === 'none' ? [] : text)).join('\n');
  // A test that calls a new function fails on the old code whatever it asserts.
  const called = functions.filter(({ fn, was }) => !was && fn?.name && own.includes(fn.name));
  const byCalled = called.length > 0 && (await whenEmptied(called, control, inquiry));
  if (byCalled) return byCalled;

  const old = await experiments.onOldCode(control);
  if (old.ending === 'timed_out') return undefined;
  if (old.ending === 'passed' || !lacksNames(old, subjects)) return witnessesOf(old, control, inquiry);
  // Top-level values have no body to empty. A test that uses one depends on it.
  if (functions.length === 0) return control.hits?.size ? [] : undefined;
  return called.length > 0 ? undefined : whenEmptied(functions, control, inquiry);
}

async function whenEmptied(units: Unit[], control: Control, inquiry: Inquiry): Promise<string[] | undefined> {
  const { claim, experiments } = inquiry;
  const empty = await experiments.onForm(control, (subject) =>
    emptied(
      subject,
      subject.units.filter((unit) => units.includes(unit)),
    ),
  );
  if (empty.ending === 'timed_out' || (empty.ending !== 'passed' && lacksNames(empty, []))) return undefined;
  const failures = ofTheChange(ofAsserting(empty, claim), claim);
  const isNoWitness = failures.length === 0 && empty.failures.length > 0;
  return witnessesOf({ ...empty, failures, ending: isNoWitness ? 'passed' : empty.ending }, control, inquiry);
}

function witnessesOf(
  without: KnockOut,
  { selection }: Control,
  { claim, subjects, learnt }: Inquiry,
): string[] | undefined {
  if (without.ending === 'hung') return selection.names ?? [];
  const asserting = givesUp(subjects) ? ofAsserting(without, claim) : without.failures;
  learnt.assertsNothing ||= asserting.length < without.failures.length;
  const failures = withoutStubTests(asserting, claim, subjects);
  if (without.ending === 'failed' && (failures.length > 0 || without.failures.length === 0)) return failures;
  learnt.passedWithout = true;
  return undefined;
}

/** Finds which of several functions the tests really depend on. */
async function singleOut(
  control: Control,
  { claim, subjects, experiments, learnt }: Inquiry,
  reserveMs: number,
): Promise<void> {
  const units = subjects.flatMap((subject) => subject.units);
  if (units.length < 2) return;
  const functions = units.filter((unit) => unit.fn && wasRun(unit, control.hits));
  // What the showing tests do not even run, they cannot show.
  for (const unit of units) if (!wasRun(unit, control.hits)) learnt.witnesses.set(unit, undefined);
  if (functions.length < 2 || functions.length > MAX_SINGLED_OUT) return;
  for (const unit of functions) {
    const subject = subjects.find((found) => found.units.includes(unit));
    const form = subject && formWithout(subject, unit);
    if (!form || experiments.msLeft - control.run.durationMs < reserveMs) continue;
    const without = await experiments.onForm(control, (other) => (other === subject ? form : undefined));
    if (without.ending === 'passed') learnt.witnesses.set(unit, undefined);
    else if (without.ending === 'failed' && !lacksNames(without, [])) {
      learnt.witnesses.set(unit, ofTheChange(without.failures, claim)[0] ?? without.failures[0] ?? '');
    }
  }
}

const formWithout = (subject: Subject, unit: Unit): string | undefined =>
  unit.was ? withOldFunction(subject, unit) : emptied(subject, [unit]);

export async function changedFunctions(claim: Claim): Promise<string[]> {
  return (await subjectsOf(claim)).flatMap(({ units }) => units.flatMap(({ fn }) => fn?.name || []));
}

export async function reaches(claim: Claim, selection: Selection, options: Options): Promise<boolean> {
  const subjects = await subjectsOf(claim);
  const functions = subjects.flatMap(({ units }) => units).filter(({ fn, probes }) => fn && probes.length > 0);
  if (functions.length === 0) return false;
  const control = await new Experiments(claim, subjects, performance.now() + budgetOf(claim, options)).control(
    selection,
  );
  // Had other tests run too, it would be unknown whose hits these are.
  if (!control?.hits || control.run.whole) return false;
  return functions.some((unit) => wasRun(unit, control.hits));
}
