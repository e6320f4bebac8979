// Whether evidence holds: a line that exists, a search that hits, or a command that is on record.

import { spoolResult } from '@keelson/contracts/spool';
import { VerificationEvidence } from '@keelson/contracts/verify';
import type { RunView } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Planning } from '../options.ts';
import { JOURNALS } from '../places.ts';
import { citationChecker } from './citations.ts';

/** `refutes` is a cited path that does not say what the evidence claims. */
export type Flaw = { flaw: Message; refutes?: string };
export type Finding = { proof: 'line' | 'search' | 'command' | 'spool' } | Flaw;
export type Examiner = (evidence: string) => Finding;

const MAX_CHARS = 8_000;
const SEARCH = /^(?:code)?search:?[ \t]+(?:"([^"\n]{3,})"|`([^`\n]{3,})`|(\S.{2,}))/gim;
const JOB =
  /\bspool[: ] ?(?:job )?([\w-]*\d[\w-]*)|\bspool:([\w-]+)|exec-spool[\\/]out[\\/]([\w.-]+?)\.(?:out|json)\b/gi;
const COMMAND = /^(?:\$|command:)[ \t]+(.+)|`([^`\n]+)`/gim;
/** These succeed whatever is true. */
const SAYS_NOTHING =
  /^(true|:|exit 0|pwd|(echo|printf|sleep)\b[^|;&$`]*)$|\|\|\s*(true|:|exit 0)\s*$|^keelson (mutable|prd)\b/;

export const OUTSIDE_THE_PLAN = ['.gm', '.keelson', ...JOURNALS].map((path) => `:(exclude)${path}`);

export const commandKey = (command: string): string => redact(command).trim().replace(/\s+/g, ' ');
export const saysNothing = (command: string): boolean => SAYS_NOTHING.test(commandKey(command));

const found = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean)?.trim() ?? '');

/** `commands` are those that Keelson ran as witnesses. */
export function examinerFor(context: Planning, commands: string[], run?: RunView): Examiner {
  const cited = citationChecker(context);
  let recorded: Set<string> | undefined;

  const searched = (text: string): Finding => {
    const args = ['grep', '--untracked', '-I', '-l', '-F', '-e', text, '--', '.', ...OUTSIDE_THE_PLAN];
    return context.workspace.git(args, { accept: [0, 1] }).length > 0
      ? { proof: 'search' }
      : { flaw: messages.noHit({ text }) };
  };
  const spooled = (id: string): Finding => {
    const result = spoolResult(context.project.root, id);
    return result?.exitCode === 0 && result.witnesses ? { proof: 'spool' } : { flaw: messages.noSuchJob({ id }) };
  };

  return (given) => {
    const evidence = given.slice(0, MAX_CHARS);
    if (evidence.trim() === '') return { flaw: messages.noEvidence() };
    const findings = [
      ...cited(evidence),
      ...found(evidence, SEARCH).map(searched),
      ...found(evidence, JOB).map(spooled),
    ];
    // One true part does not carry an invented one.
    const decisive = findings.find((finding) => 'flaw' in finding) ?? findings[0];
    if (decisive) return decisive;

    const named = found(evidence, COMMAND).map(commandKey);
    recorded ??= new Set([...commands, ...commandsIn(run)].filter((command) => !saysNothing(command)));
    if ([commandKey(evidence), ...named].some((command) => recorded?.has(command))) return { proof: 'command' };
    return {
      flaw: /^(\$|command:)/m.test(evidence)
        ? messages.notRecorded({ command: named[0] ?? '' })
        : messages.uncheckable(),
    };
  };
}

/** The checks that passed in this run, and the shell calls that its host saw end well. */
function commandsIn(run: RunView | undefined): string[] {
  const started = new Map<string | undefined, string>();
  const outcomes = new Map<string, boolean>();
  for (const entry of run?.entries() ?? []) {
    if (entry.type !== 'action' || entry.kind !== 'shell') continue;
    if (entry.text) started.set(entry.id, commandKey(entry.text));
    const command = entry.action === 'tool.after' ? started.get(entry.id) : undefined;
    if (command) outcomes.set(command, entry.outcome === 'ok');
  }
  for (const { command, passed } of run?.packet(VerificationEvidence) ?? []) outcomes.set(commandKey(command), passed);
  return [...outcomes].flatMap(([command, passed]) => (passed ? command : []));
}
