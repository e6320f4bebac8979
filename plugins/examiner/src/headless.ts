// An examiner that Keelson starts itself. It can only read, and gives its test in its reply.
import { join } from 'node:path';
import { askAgent, type HeadlessAgent } from '@keelson/contracts/hosts';
import { causeOf, KeelsonError, type RunContext, textOf } from '@keelson/plugin-kit';
import { parseDocumentText } from '@keelson/workspace/document';
import { briefOn } from './brief.ts';
import { tryTest } from './challenge.ts';
import { testSchema } from './input.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import type { Challenge } from './records.ts';
import type { Subject } from './subject.ts';

const ATTEMPTS = 2;
const FENCED = /^(~{3,}|`{3,})ya?ml\s*\n([\s\S]*?)^\1\s*$/gm;

/** The challenges that a reply comes to, or else what to tell its author. */
async function judge(reply: string, subject: Subject, context: RunContext): Promise<Challenge[] | string> {
  if (/NO OBJECTION\W*$/.test(reply)) return [];
  try {
    const test = testSchema().safeParse(parseDocumentText([...reply.matchAll(FENCED)].at(-1)?.[2] ?? '', 'reply'));
    if (!test.success) return 'It held no test in the form that was asked for.';
    const { ending, output, challenge } = await tryTest(test.data, subject, context);
    if (challenge) return [challenge];
    return ending === 'passed' ? [] : textOf(messages[ending]({ output }));
  } catch (error) {
    if (error instanceof KeelsonError) return causeOf(error);
    throw error;
  }
}

/** Undefined when it gave nothing that could be used. */
export async function examineWith(
  agent: HeadlessAgent,
  subject: Subject,
  context: RunContext<Options>,
): Promise<Challenge[] | undefined> {
  const { run, workspace, env, signal, options } = context;
  const brief = briefOn(subject, workspace, 'reply');
  let [input, timeoutMs] = [brief, options.timeoutSeconds * 1_000];
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const outputFile = join(run.folder, 'examiner', `reply-${attempt}.log`);
    // Claude Code refuses to start where this says that it is inside another session.
    const call = { input, outputFile, timeoutMs, signal, env: { ...env, CLAUDECODE: undefined } };
    const { exitCode, answer, durationMs } = await askAgent(agent, workspace, { ...call, access: 'read' });
    if (exitCode !== 0) return undefined;
    const judged = await judge(answer, subject, context);
    if (typeof judged !== 'string') return judged;
    input = `${brief}\n\n## Your first reply\n${answer}\n\n## Why it could not be used\n${judged}`;
    timeoutMs -= durationMs;
  }
  return undefined;
}
