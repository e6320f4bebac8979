// `verify`: the checks alone. It moves no run on, and `finish` reuses its evidence while the files stay the same.

import type { Verification } from '@keelson/contracts/verify';
import { type OperationContext, type RunView, textOf } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { type Brief, briefOf } from '../judge/brief.ts';
import { judge } from '../judge/judge.ts';
import type { Options } from '../options.ts';
import type { Result } from '../output/result.ts';
import { baseTree } from '../trees.ts';

export interface VerifyOutput extends Omit<Result, keyof Verification>, Verification {
  run?: string;
}

export async function verify(
  { check, fresh }: { check: string[]; fresh: boolean },
  context: OperationContext<Options>,
): Promise<VerifyOutput> {
  const run = openRun(context);
  const brief = run ? briefOf(run, run.changes(), context.project.mode === 'strict') : uncommitted(context);
  const asked = { ...brief, ordered: [...brief.ordered, ...check], always: true, fresh };
  const { verification, evidence, findings } = await judge(asked, context);
  return {
    ...verification,
    evidence,
    findings: findings.map((finding) => ({ ...finding, message: textOf(finding.message) })),
    files: brief.changes.map(({ path }) => path),
    problems: [],
    run: run?.state.id,
  };
}

/** With several runs open and no session to tell them apart, the checks run for none of them. */
function openRun({ runs }: OperationContext<Options>): RunView | undefined {
  try {
    const run = runs.current();
    // A run in a copy is verified there, by the command that is driving it.
    return run?.state.base && !run.state.closed && !run.state.workdir ? run : undefined;
  } catch (error) {
    if (isKeelsonError(error)) return undefined;
    throw error;
  }
}

function uncommitted({ workspace }: OperationContext<Options>): Brief {
  const base = baseTree(workspace);
  const changes = workspace.changes(base, workspace.snapshot());
  return { base, changes, criteria: [], waivers: [], ordered: [], planned: [] };
}
