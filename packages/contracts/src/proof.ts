import type { Infer } from '@keelson/protocol';
import type { Change, Workspace } from '@keelson/workspace';
import * as z from 'zod/mini';
import { defineService } from './kernel/plugin.ts';

export const proofSchema = () =>
  z.object({
    /**
     * `shown`: a test fails without the change. `ran`: it is a refactor, and tests run it.
     * `needless`: it changes nothing that runs. The others say why it is not proven.
     * `inert`: the request is for other behaviour, and only comments or white space changed.
     */
    result: z.enum([
      'shown',
      'ran',
      'needless',
      'inert',
      'no_tests',
      'never_run',
      'unnoticed',
      'out_of_time',
      'inconclusive',
    ]),
    /** What is not proven and why, or a note on a few lines that no test reaches. */
    reason: z.optional(z.string()),
    /** The tests that fail without the change. */
    tests: z.array(z.string()),
    /** The changed lines of code, counted from 1 in the new file. A line that nothing was learnt of is left out. */
    lines: z.array(
      z.object({
        path: z.string(),
        from: z.number(),
        to: z.number(),
        mark: z.enum(['shown', 'ran', 'never']),
        test: z.optional(z.string()),
      }),
    ),
    /** A test would prove it, and the project tests such code. */
    wantsTest: z.boolean(),
    durationMs: z.number(),
  });
export type Proof = Infer<typeof proofSchema>;

export const isProven = ({ result }: Proof): boolean => ['shown', 'ran', 'needless'].includes(result);

export interface DeclaredTest {
  path: string;
  line: number;
  /** Undefined when the name is only known once the test runs. */
  name?: string;
  text: string;
  change: 'added' | 'edited' | 'none';
}

/** Without `files`, every test. With `names`, only those tests of the files, where the runner can choose. */
export interface Selection {
  files?: string[];
  names?: string[];
}

export interface TestRun {
  ending: 'passed' | 'failed' | 'timed_out' | 'nothing_ran';
  /** The failing tests, where the runner names them. */
  failures: string[];
  output: string;
  durationMs: number;
  /** The runner could not choose, so every test ran. */
  whole: boolean;
}

/** A throwaway copy of the changed project, in which its tests can be run. */
export interface Lab {
  root: string;
  run(selection: Selection, how: { timeoutMs: number; build?: boolean }): Promise<TestRun>;
}

export interface Claim {
  workspace: Workspace;
  base: string;
  tree: string;
  changes: Change[];
  isRefactor: boolean;
  /** The request cannot be met by comments or layout. */
  needsCode?: boolean;
  /** Every test in the test files that the change touches. */
  tests: DeclaredTest[];
  /** How long the checks took, and how long those that run tests. Without such a check, `testsMs` is undefined. */
  checksMs: number;
  testsMs?: number;
  /** Tests may run build output that git ignores, which a build has to make again. */
  usesBuild: boolean;
  openLab(): Lab;
}

export interface ProverApi {
  prove(claim: Claim): Promise<Proof>;
  /** The names of the functions that the change adds or edits. */
  changedFunctions(claim: Claim): Promise<string[]>;
  /** Whether the chosen tests run any changed function. */
  reaches(claim: Claim, selection: Selection): Promise<boolean>;
}
export const Prover = defineService<ProverApi>('keelson.dev/prover/v1');
