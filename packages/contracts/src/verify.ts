import { definePacket, type Infer, type Text, VERDICTS } from '@keelson/protocol';
import type { Workspace } from '@keelson/workspace';
import * as z from 'zod/mini';
import { defineService, type Service } from './kernel/plugin.ts';
import { proofSchema } from './proof.ts';
import type { Work } from './rules.ts';

/** The quickest kinds first, which is the order that they run in. */
export const CHECK_KINDS = ['format', 'lint', 'types', 'build', 'test'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

/** One of the project's own checks. */
export interface ProjectCheck {
  /** A shell command, run at the top of the project. */
  command: string;
  kind: CheckKind;
  /** The project file that names it. */
  source: string;
  /** Why it cannot run on this machine. The closure then names it, and it lowers no verdict. */
  cannotRun?: string;
  /** A later check covers the same tests. This one only gives an early answer. */
  early?: boolean;
}

/** The command whose output is `{ checks: ProjectCheck[] }`. */
export const LIST_CHECKS = 'checks';

export interface ChecksApi {
  /** The commands that Verification would run for this project: configured, or else discovered. Runs nothing. */
  commands(): string[];
  /** A command that runs only these tests of a check, named as its evidence names them. Undefined when none can. */
  narrowed(command: string, tests: string[]): Promise<string | undefined>;
}
export const Checks: Service<ChecksApi> = { id: 'keelson.dev/checks/v1' };

/** How a check ended. Only the first is a pass. */
export const CHECK_OUTCOMES = [
  'passed',
  'failed',
  'flaky',
  'no_tests',
  'all_skipped',
  'masked',
  'cannot_fail',
  'watch_mode',
  'timed_out',
  'missing_program',
  'tree_changed',
] as const;
export type CheckOutcome = (typeof CHECK_OUTCOMES)[number];

/** Weakest first. A grade is computed from what ran, and nobody can set it. */
export const GRADES = ['structural', 'smoke', 'live', 'release'] as const;
export type Grade = (typeof GRADES)[number];

export const WARNING_CLASSES = [
  'BLOCKING_WARNING',
  'FIXABLE_WARNING',
  'ENVIRONMENT_WARNING',
  'EXPECTED_WARNING',
  'DEPRECATED_WARNING',
  'NOISE_WARNING',
] as const;
export type WarningClass = (typeof WARNING_CLASSES)[number];

/** One check that Keelson ran itself. */
export const evidenceSchema = () =>
  z.object({
    command: z.string(),
    passed: z.boolean(),
    /** Why it is not a pass. */
    reason: z.optional(z.string()),
    exitCode: z.nullable(z.number()),
    counts: z.optional(z.object({ passed: z.number(), failed: z.number(), skipped: z.number() })),
    durationMs: z.number(),
    outputDigest: z.string(),
    /** The hash of the tree that it ran on. */
    tree: z.string(),
    outcome: z.optional(z.enum(CHECK_OUTCOMES)),
    grade: z.optional(z.enum(GRADES)),
    /** The first names of the tests that failed. */
    failures: z.optional(z.array(z.string())),
    /** The tests that failed and then passed on the same tree. Empty when they have no names. */
    flaky: z.optional(z.array(z.string())),
    /** The telling part of the output, when it is not a pass. */
    excerpt: z.optional(z.string()),
    /** The whole output, relative to the project. */
    outputFile: z.optional(z.string()),
    /** It did not pass, and the change has to answer for that. */
    blamed: z.optional(z.boolean()),
    /** It went wrong in the same way on the base. */
    preexisting: z.optional(z.boolean()),
    /** It went wrong on the base too, and the request is to mend it. */
    target: z.optional(z.boolean()),
    kind: z.optional(z.enum(CHECK_KINDS)),
    /** From an earlier run of the same command on the same tree. */
    reused: z.optional(z.boolean()),
    /** Why a plugin added the check, such as the scar whose test it is. */
    addedFor: z.optional(z.string()),
  });
export type Evidence = Infer<typeof evidenceSchema>;

export const VerificationEvidence = definePacket({
  id: 'keelson.dev/verificationEvidence/v1',
  stage: 'Verification',
  schema: () => z.array(evidenceSchema()),
});

export const verificationSchema = () =>
  z.object({
    verdict: z.enum(VERDICTS),
    /** Why the verdict is not `verified`, or why no check was needed. */
    reason: z.optional(z.string()),
    grade: z.enum(GRADES),
    criteria: z.array(
      z.object({
        text: z.string(),
        status: z.enum(['met', 'unmet', 'unbound']),
        check: z.optional(z.string()),
        /** The words of the person who confirmed it. */
        confirmed: z.optional(z.string()),
      }),
    ),
    userGoalDone: z.boolean(),
    /** The tree that was judged. */
    tree: z.optional(z.string()),
    /** That tree with the files that the checks left in it, such as reports, when there are any. */
    treeAfter: z.optional(z.string()),
    /** Whether a test shows the change. It is missing when a check failed, and when the proof plugin is off. */
    proof: z.optional(proofSchema()),
    /** The project's checks that cannot run on this machine. They lower no verdict. */
    notRun: z.optional(z.array(z.object({ command: z.string(), why: z.string() }))),
    /** What the change's new tests did on the old code. */
    fixEvidence: z.optional(
      z.object({
        result: z.enum(['failed_on_old_code', 'passed_on_old_code', 'not_comparable']),
        tests: z.array(z.string()),
        command: z.optional(z.string()),
        tree: z.optional(z.string()),
      }),
    ),
    /** Lines of the checks' output. A null class is one that nobody has classified. */
    warnings: z.optional(z.array(z.object({ text: z.string(), class: z.nullable(z.enum(WARNING_CLASSES)) }))),
    /** The changed source files, and whether a test was seen to run each. */
    sources: z.optional(z.array(z.object({ path: z.string(), exercised: z.boolean() }))),
  });
export type Verification = Infer<typeof verificationSchema>;

export const VerificationPacket = definePacket({
  id: 'keelson.dev/verificationPacket/v1',
  stage: 'Verification',
  schema: verificationSchema,
});

export interface AddedCheck {
  /** A shell command. It is judged like the project's own checks: a failure that the base had is not the change's. */
  command: string;
  /** Whose check it is and what it guards. The agent reads this when the check fails. */
  why: Text;
}

export interface AddedChecksApi {
  /** For a change to `files`, measured from the tree `base`. Only an agent's own session has a `host`. */
  checksFor(change: Work & { base: string }): AddedCheck[] | Promise<AddedCheck[]>;
}
/** Any number of plugins may provide it, and Verification runs the checks of all. */
export const AddedChecks = defineService<AddedChecksApi>('keelson.dev/addedChecks/v1');

/** The code of the objection to a change that breaks a check. */
export const CHECK_FAILED = 'check_failed';

export interface OutsideRun {
  /** `failed` only when a test that the file declares has failed. A file that does not load is `not_run`. */
  ending: 'passed' | 'failed' | 'timed_out' | 'not_run';
  /** The telling part, when it is not a pass. */
  output: string;
}

export interface OutsideTestsApi {
  /** Puts the file into a copy of `tree`, and runs it with the project's own runner. `checks` are those of a work order. */
  run(
    test: { path: string; code: string },
    on: { workspace: Workspace; tree: string; checks: string[]; signal: AbortSignal },
  ): Promise<OutsideRun>;
}
/** Runs a test file that is no part of the project. */
export const OutsideTests = defineService<OutsideTestsApi>('keelson.dev/outsideTests/v1');
