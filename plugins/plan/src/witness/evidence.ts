// Whether evidence holds: it is true, as a line that exists or a command on record is, and it is about the claim.

import { join } from 'node:path';
import { filesNamedIn } from '@keelson/contracts/rules';
import { spoolResult } from '@keelson/contracts/spool';
import { VerificationEvidence } from '@keelson/contracts/verify';
import type { RunView } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { readOutput, redact } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Planning } from '../options.ts';
import { isBookkeeping, JOURNALS } from '../places.ts';
import { bearsOn } from './bearing.ts';
import { citationChecker, MAX_SHOWN_CHARS } from './citations.ts';

/** `refutes` is a cited path that does not say what the evidence claims. */
export type Flaw = { flaw: Message; refutes?: string };
/** `shown` is the text that the evidence comes to. */
export type Finding = { proof: 'line' | 'search' | 'command' | 'spool' | 'user'; shown: string } | Flaw;
export type Examiner = (evidence: string, claims: string[]) => Finding;

const MAX_CHARS = 8_000;
const MAX_HIT_CHARS = 2_000;
const SEARCH = /^(?:code)?search:?[ \t]+(?:"([^"\n]{3,})"|`([^`\n]{3,})`|(\S.{2,}))/gim;
const JOB =
  /\bspool[: ] ?(?:job )?([\w-]*\d[\w-]*)|\bspool:([\w-]+)|exec-spool[\\/]out[\\/]([\w.-]+?)\.(?:out|json)\b/gi;
const ANSWER = /^user:[ \t]*["“]?(.*?[^"”\s])["”]?[ \t]*$/gim;
const COMMAND = /^(?:\$|command:)[ \t]+(.+)|`([^`\n]+)`/gim;
/** These succeed whatever is true. */
const SAYS_NOTHING =
  /^(true|:|exit 0|pwd|(echo|printf|sleep)\b[^|;&$`]*)$|\|\|\s*(true|:|exit 0)\s*$|^keelson (mutable|prd)\b/;

export const OUTSIDE_THE_PLAN = ['.gm', '.keelson', ...JOURNALS].map((path) => `:(exclude)${path}`);

export const commandKey = (command: string): string => redact(command).trim().replace(/\s+/g, ' ');
export const saysNothing = (command: string): boolean => SAYS_NOTHING.test(commandKey(command));

const found = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean)?.trim() ?? '');

/** `commands` are those that Keelson ran as witnesses, and `outputs` what it has just seen some of them print. */
export function examinerFor(
  context: Planning,
  commands: string[],
  run?: RunView,
  outputs = new Map<string, string>(),
): Examiner {
  const { root } = context.project;
  const cited = citationChecker(context);
  let recorded: Set<string> | undefined;

  const searched = (text: string): Finding => {
    const args = ['grep', '--untracked', '-I', '-F', '-e', text, '--', '.', ...OUTSIDE_THE_PLAN];
    const shown = context.workspace.git(args, { accept: [0, 1] }).toString('utf8', 0, MAX_HIT_CHARS);
    return shown ? { proof: 'search', shown } : { flaw: messages.noHit({ text }) };
  };
  const spooled = (id: string): Finding => {
    const { exitCode, witnesses, excerpt = '' } = spoolResult(root, id) ?? {};
    return exitCode === 0 && witnesses ? { proof: 'spool', shown: excerpt } : { flaw: messages.noSuchJob({ id }) };
  };
  const ran = (command: string): Finding => {
    const scripts = filesNamedIn(command, root).filter((path) => !isBookkeeping(path));
    const texts = scripts.map((path) => readOutput(join(root, path), MAX_SHOWN_CHARS));
    return { proof: 'command', shown: [command, outputs.get(command), ...texts].join('\n') };
  };

  return (given, claims) => {
    const evidence = given.slice(0, MAX_CHARS);
    if (evidence.trim() === '') return { flaw: messages.noEvidence() };
    const named = found(evidence, COMMAND).map(commandKey);
    recorded ??= new Set([...commands, ...commandsIn(run)].filter((command) => !saysNothing(command)));
    const findings = [
      ...cited(evidence),
      ...found(evidence, SEARCH).map(searched),
      ...found(evidence, JOB).map(spooled),
      ...found(evidence, ANSWER).map((quote) => answered(quote, claims, run)),
      ...[commandKey(evidence), ...named].filter((command) => recorded?.has(command)).map(ran),
    ];
    // One true part does not carry an invented one.
    const decisive = findings.find((finding) => 'flaw' in finding) ?? findings[0];
    if (!decisive) {
      const isCommand = /^(\$|command:)/m.test(evidence);
      return { flaw: isCommand ? messages.notRecorded({ command: named[0] ?? '' }) : messages.uncheckable() };
    }
    if ('flaw' in decisive) return decisive;
    const shown = findings.map((finding) => ('shown' in finding ? finding.shown : '')).join('\n');
    const claim = claims.find((each) => !bearsOn(each, shown));
    return claim === undefined ? decisive : { flaw: messages.besideThePoint({ claim }) };
  };
}

/** An answer need not repeat its question. The request itself came before any, so it has to name the matter. */
function answered(quote: string, claims: string[], run: RunView | undefined): Finding {
  const prompts = (run?.entries() ?? []).flatMap((entry) =>
    entry.type === 'action' && entry.action === 'prompt' ? [entry.text ?? ''] : [],
  );
  const turn = prompts.findLastIndex((prompt) => prompt.toLowerCase().includes(quote.toLowerCase()));
  if (turn < 0) return { flaw: messages.neverSaid({ text: quote }) };
  return { proof: 'user', shown: turn > 0 ? claims.join('\n') : quote };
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
