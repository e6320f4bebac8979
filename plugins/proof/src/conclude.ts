// Turns what the experiments showed into a result, a reason and a mark for each changed line.
import type { Claim, Proof } from '@keelson/contracts/proof';
import { type Text, textOf } from '@keelson/plugin-kit';
import type { Probe, Subject, Unit } from './code/subjects.ts';
import { messages } from './messages.ts';
import { testFilesFor } from './selections.ts';

export interface Learnt {
  isRefactor: boolean;
  hits: Set<number>;
  hasCoverage: boolean;
  ranTests: boolean;
  sawAllTests: boolean;
  /** The tests that fail without the change. */
  shownBy?: string[];
  /** Tests that run the change also pass without it. */
  passedWithout?: boolean;
  /** A test that fails without it only runs it. */
  assertsNothing?: boolean;
  /** For a unit that was knocked out alone: the test that noticed, if one did. */
  witnesses: Map<Unit, string | undefined>;
  ranOutOfTime?: boolean;
  /** The source files, where the request needs code and none of theirs changed. */
  inert?: string[];
}

/** So many statements of a function that runs, or half of those that changed, may go unreached as a mere note. */
const FEW = 3;
const MAX_NAMED = 3;
/** Code that projects seldom test. */
const CHORES = /(?:^|\/)(?:scripts?|tools?|tooling|migrations?)\/|\.(?:sh|pl)$/;

/** Without coverage, or without a place for a probe, only a knock-out can tell, so this does not object. */
export function wasRun({ probes }: Unit, hits: Set<number> | undefined): boolean {
  const [entry] = probes;
  if (!entry || !hits) return true;
  const changed = probes.filter(({ lines }) => lines.length > 0);
  const missed = changed.filter(({ id }) => !hits.has(id)).length;
  return hits.has(entry.id) && missed <= Math.max(FEW, changed.length / 2);
}

/** A branch for one value that is written out, other than 0, 1 or an empty one. */
const FOR_ONE_VALUE = /^if\b[^\n]*?==\s*[([]*\s*(?:[2-9]|1\d|["'][^"'])/;

/** Tests take a new function's branch for one fixed input, and never the way that all other inputs go. */
function ranOnlyACase({ after }: Subject, { fn, was, probes }: Unit, hits: Set<number>): boolean {
  if (!fn || was) return false;
  const codeOf = ({ start, end }: Probe): string => after.slice(start, end);
  const last = probes.toSorted((a, b) => a.start - b.start).at(-1);
  const isGeneral = last && !hits.has(last.id) && /^return\b/.test(codeOf(last));
  const branches = probes.filter((probe) => hits.has(probe.id) && /^if\b/.test(codeOf(probe)));
  return (
    Boolean(isGeneral) &&
    branches.length > 0 &&
    branches.every((probe) => FOR_ONE_VALUE.test(codeOf(probe)) && probe.end <= (last?.start ?? 0))
  );
}

export function conclude(claim: Claim, subjects: Subject[], learnt: Learnt): Omit<Proof, 'durationMs'> {
  const hits = learnt.hasCoverage ? learnt.hits : undefined;
  const lines = subjects.flatMap(({ units }) => units.flatMap((unit) => marksOf(unit, hits, learnt)));
  const isTested = claim.tests.length > 0 || testFilesFor(claim, subjects).length > 0;
  // More time would hardly have helped a fix or a feature that brings no test.
  const isBare = !learnt.isRefactor && claim.tests.every(({ change }) => change === 'none');
  const lacksTest = (result: Proof['result']): boolean =>
    result === 'never_run' || result === 'unnoticed' || (result === 'out_of_time' && isBare);
  const ending = (result: Proof['result'], reason?: Text): Omit<Proof, 'durationMs'> => ({
    ...{ result, lines, tests: learnt.shownBy?.slice(0, 20) ?? [] },
    reason: reason && textOf(reason),
    wantsTest: isTested && lacksTest(result) && subjects.some(({ path }) => !CHORES.test(path)),
  });
  if (learnt.inert?.length) return ending('inert', messages.inert({ files: listed(learnt.inert) }));
  if (subjects.length === 0) return ending('needless');
  if (claim.testsMs === undefined) return ending('no_tests', messages.noTests());

  // A file that only hands out names need not load, as long as something else of the change does.
  const needed = subjects.filter(({ rewired }) => !rewired);
  const units = (needed.length > 0 ? needed : subjects).flatMap((subject) => subject.units);
  const unrun = needed.length === 0 && hits?.size ? [] : units.filter((unit) => !wasRun(unit, hits));
  const code = listed((unrun.length > 0 ? unrun : units).map(described));
  const isCutShort =
    learnt.ranOutOfTime &&
    (unrun.length > 0 || !learnt.ranTests || !(learnt.shownBy || learnt.isRefactor || learnt.passedWithout));
  if (isCutShort) return ending('out_of_time', messages.outOfTime({ code }));
  if (!learnt.ranTests) return ending('inconclusive', messages.noRunInCopy({ code }));
  if (unrun.length > 0) {
    if (learnt.sawAllTests) return ending('never_run', messages.neverRun({ code }));
    return learnt.isRefactor
      ? ending('out_of_time', messages.outOfTime({ code }))
      : ending('never_run', messages.noNearTest({ code }));
  }

  const general =
    hits && subjects.flatMap((subject) => subject.units.filter((unit) => ranOnlyACase(subject, unit, hits)));
  if (general?.length && !learnt.isRefactor)
    return ending('never_run', messages.onlyACase({ code: listed(general.map(described)) }));

  const missed = lines.filter(({ mark }) => mark === 'never');
  const note = missed.length > 0 ? messages.someLinesUnrun({ lines: listed(missed.map(place)) }) : undefined;
  if (learnt.shownBy) return ending('shown', note);
  if (!learnt.isRefactor) {
    return learnt.passedWithout
      ? ending('unnoticed', (learnt.assertsNothing ? messages.assertsNothing : messages.unnoticed)({ code }))
      : ending('inconclusive', messages.noKnockOut({ code }));
  }
  if (!hits?.size) return ending('inconclusive', messages.noCoverage({ code }));
  const isAllMissed = missed.length > 0 && missed.length === lines.length;
  return isAllMissed
    ? ending('never_run', messages.neverRun({ code: listed(missed.map(place)) }))
    : ending('ran', note);
}

type Marked = Proof['lines'][number];

function marksOf(unit: Unit, hits: Set<number> | undefined, { shownBy, witnesses }: Learnt): Marked[] {
  const test = witnesses.has(unit) ? witnesses.get(unit) : shownBy && (shownBy[0] ?? '');
  const ran: Pick<Marked, 'mark' | 'test'> =
    test === undefined ? { mark: 'ran' } : { mark: 'shown', ...(test && { test }) };
  const isProbed = hits !== undefined && unit.probes.length > 0;
  if (!isProbed && test === undefined) return [];
  const missed = new Set(unit.probes.flatMap(({ id, lines }) => (hits && !hits.has(id) ? lines : [])));
  const marks: Marked[] = [];
  for (const line of unit.lines) {
    const how = missed.has(line) ? { mark: 'never' as const } : ran;
    const last = marks.at(-1);
    if (last?.to === line - 1 && last.mark === how.mark) last.to = line;
    else marks.push({ path: unit.path, from: line, to: line, ...how });
  }
  return marks;
}

const place = ({ path, from, to }: Pick<Marked, 'path' | 'from' | 'to'>): string =>
  `${path}:${from}${to > from ? `-${to}` : ''}`;

function described({ path, fn, lines }: Unit): string {
  const [from, to] = [lines[0] ?? fn?.firstLine, lines.at(-1) ?? 0];
  const where = from ? place({ path, from, to }) : path;
  return fn?.name ? `${fn.name}() (${where})` : where;
}

const listed = (items: string[]): string =>
  items.slice(0, MAX_NAMED).join(', ') + (items.length > MAX_NAMED ? `, +${items.length - MAX_NAMED}` : '');
