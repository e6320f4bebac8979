// Tells a test that fails on behaviour from one that fails for want of a name.
import type { Claim, DeclaredTest } from '@keelson/contracts/proof';
import type { Subject } from './code/subjects.ts';
import { wordsOf } from './code/words.ts';
import type { KnockOut } from './experiments.ts';

/** How runtimes say that a name, a module or a parameter is not there. */
const NO_SUCH_NAME =
  /is not a (?:function|constructor)|is not defined|not provide an export|export .* not found|(?:cannot find|failed to (?:load|resolve)|cannot load|unresolved|no) (?:module|package|import|url|such file)|ImportError|NameError|NoMethodError|has no attribute|unexpected keyword|undefined (?:method|function|reference)/i;
const DID_NOT_BUILD = /\[(?:build|setup) failed\]|could not compile|COMPILATION ERROR|Compilation failed|error TS\d+/;
const EXPECTS_A_STUB = /NotImplemented|not (?:yet )?implemented|unimplemented/i;

/** The failure may say no more than that the old code lacks something, which any test would notice. */
export function lacksNames({ ending, output }: KnockOut, subjects: Subject[]): boolean {
  if (ending === 'nothing_ran' || DID_NOT_BUILD.test(output)) return true;
  const names = new Set(
    subjects.flatMap(({ path, before, after, units, rewired }) => {
      const old = new Set(wordsOf(before));
      const added = units.flatMap(({ fn, was }) => (fn && !was ? fn.name : []));
      return [
        ...added,
        ...wordsOf(after).filter((word) => !old.has(word)),
        ...(before && !rewired ? [] : wordsOf(path)),
      ];
    }),
  );
  return output.split('\n').some((line) => NO_SUCH_NAME.test(line) && wordsOf(line).some((word) => names.has(word)));
}

/** The declared test that a runner's name for a failure stands for: the one with the longest name in it. */
function declared(failure: string, { tests }: Claim): DeclaredTest | undefined {
  const named = tests.filter(({ name }) => name && failure.includes(name));
  return named.sort((a, b) => (b.name?.length ?? 0) - (a.name?.length ?? 0))[0];
}

/** A test that expects "not implemented" shows that the work is not done. */
export function withoutStubTests(failures: string[], claim: Claim, subjects: Subject[]): string[] {
  const count = (text: string): number => text.split(EXPECTS_A_STUB).length;
  if (subjects.every(({ before, after }) => count(after) <= count(before))) return failures;
  return failures.filter((failure) => !EXPECTS_A_STUB.test(declared(failure, claim)?.text ?? ''));
}

/** An old test that notices an empty function may only depend on what that function did before. */
export const ofTheChange = (failures: string[], claim: Claim): string[] =>
  failures.filter((failure) => declared(failure, claim)?.change !== 'none');

const ASSERTS = /assert|expect|should|raises|throws|\bt\.\w+\(|\bt[,)]|check|verify|equal|match/i;

const GIVES_UP =
  /\breturn +(?:-?[01]|""|''|\[\]|\{\}|null|nil|None|undefined|[fF]alse)\s*(?:[;,}]|$)|\brecover\(\)|\bcatch\b|^\s*except\b|\bsuppress\(/;

/** A new line answers with nothing, or catches an error. A test that only runs it cannot tell that from a fix. */
export const givesUp = (subjects: Subject[]): boolean =>
  subjects.some(({ before, after }) => {
    const count = (text: string): number => text.split(/\r?\n/).filter((line) => GIVES_UP.test(line)).length;
    return count(after) > count(before);
  });

/** A test that asserts nothing still crashes when it uses what an emptied function no longer returns. */
export function ofAsserting({ failures, output }: KnockOut, claim: Claim): string[] {
  if (/AssertionError|ERR_ASSERTION/.test(output)) return failures;
  const bodyOf = ({ text, name = '' }: DeclaredTest): string => text.replace(name, '').replace(/^.*?(?:=>|[{:])/s, '');
  return failures.filter((failure) => {
    const test = declared(failure, claim);
    return !test || ASSERTS.test(bodyOf(test));
  });
}
