// All that the parts of a judgement share: the brief, the bench, and what is known of the change's tests.
import { join } from 'node:path';
import { Orders, type OrdersApi } from '@keelson/contracts/intake';
import { type DeclaredTest, Prover, type ProverApi } from '@keelson/contracts/proof';
import type { Workspace } from '@keelson/plugin-kit';
import { filesMentioning, isTestProgram, readText } from '@keelson/workspace';
import { declaredTests } from '../tests/declared.ts';
import type { Bench } from './bench.ts';
import type { Brief } from './brief.ts';
import type { Check } from './checks.ts';

export interface Case {
  brief: Brief;
  bench: Bench;
  tests: DeclaredTest[];
  prover?: ProverApi;
  orders?: OrdersApi;
  /** The command that makes the ignored build output which tests run, where they run any. */
  build(): string | undefined;
}

const BUILD_OUTPUT = /(?:^|\/)(dist|lib|build|out)\/$/;

export async function caseOf(brief: Brief, checks: Check[], bench: Bench): Promise<Case> {
  const { context, workspace } = bench;
  let build: { command?: string } | undefined;
  return {
    ...{ brief, bench, tests: declaredTests(brief.changes, workspace) },
    prover: context.options.redGreen ? await context.service(Prover) : undefined,
    orders: await context.service(Orders),
    build() {
      build ??= { command: buildFor(checks, workspace) };
      return build.command;
    },
  };
}

export const buildFor = (checks: Check[], workspace: Workspace): string | undefined =>
  runsBuildOutput(workspace) ? buildCommand(checks, workspace) : undefined;

function runsBuildOutput(workspace: Workspace): boolean {
  const folders = workspace.ignoredEntries().filter((entry) => BUILD_OUTPUT.test(entry));
  // The packages of a monorepo import each other's builds.
  if (folders.some((folder) => folder.split('/').length > 2)) return true;
  const name = /"name"\s*:\s*"([^"]+)"/.exec(readText(join(workspace.root, 'package.json')) ?? '')?.[1];
  const clues = folders.flatMap((folder) => [
    `/${folder}`,
    `'${folder}`,
    `"${folder}`,
    `'${folder.slice(0, -1)}'`,
    `from '${name}'`,
    `from "${name}"`,
    `require('..')`,
    `from '..'`,
  ]);
  return filesMentioning(workspace, clues, { anywhere: true }).some(isTestProgram);
}

function buildCommand(checks: Check[], { root }: Workspace): string | undefined {
  const builds = checks.filter(({ kind, cannotRun }) => kind === 'build' && !cannotRun).map(({ command }) => command);
  if (builds.length > 0) return builds.join(' && ');
  return /"build"\s*:\s*"/.test(readText(join(root, 'package.json')) ?? '') ? 'npm run build' : undefined;
}
