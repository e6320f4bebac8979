// What later runs get of an approved scar: a warning first, and then its test.

import type { ScarsApi } from '@keelson/contracts/evolution';
import { filesNamedIn } from '@keelson/contracts/rules';
import type { AddedChecksApi } from '@keelson/contracts/verify';
import { type Context, type Contribution, type RunContext, type Text, textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { cutTo, tokensIn } from '@keelson/search';
import { messages } from '../messages.ts';
import { recordsIn } from '../records.ts';
import { REVIEW_COMMAND } from '../scar.ts';
import { approvedScars, scarsAsFound } from './approved.ts';
import type { Scar } from './file.ts';
import { matching, patternOf } from './match.ts';
import { proposalsIn } from './proposals.ts';

/** The others still have their tests run. */
const MAX_WARNINGS = 3;
const MAX_FIELD_TOKENS = 60;

const short = (text: string): string => (tokensIn(text) > MAX_FIELD_TOKENS ? cutTo(text, MAX_FIELD_TOKENS) : text);

const warningOf = ({ id, failurePattern, preventionRule }: Scar): Message =>
  messages.warning({ id, pattern: short(failurePattern), rule: short(preventionRule) });

function warn(scars: Scar[], warned: string[]): Contribution {
  const news = scars.filter(({ id }) => !warned.includes(id)).slice(0, MAX_WARNINGS);
  return { context: news.map(warningOf), records: { warned: [...warned, ...news.map(({ id }) => id)] } };
}

/** `afresh`: after a compaction, when the agent may have lost the warnings. */
export function warnAtPrompt({ run, project }: RunContext, afresh = false): Contribution {
  const problems: Text[] = [];
  const scars = approvedScars(project.root, problems);
  const { turn, previous } = run.state;
  const due = matching(scars, { task: turn.prompt, files: filesNamedIn(turn.prompt, project.root) });
  const { context, records } = warn(due, (!afresh && recordsIn(run).warned) || []);
  const patterns = scars.flatMap((scar) => {
    const pattern = patternOf(scar);
    return pattern ? [[scar.id, pattern]] : [];
  });
  return {
    context,
    notices: !previous && turn.number <= 1 && !afresh ? problems : [],
    records: { ...records, watched: patterns.length > 0 ? Object.fromEntries(patterns) : null, met: null },
  };
}

export function warnAtTouch(ids: string[], { run, project }: RunContext, subagent?: string): Contribution {
  const scars = approvedScars(project.root).filter(({ id }) => ids.includes(id));
  return subagent ? { context: warn(scars, []).context } : warn(scars, recordsIn(run).warned ?? []);
}

export const scarsService = ({ project }: Context): ScarsApi => ({
  forWork: async (work) =>
    matching(approvedScars(project.root), work).map((scar) => ({ id: scar.id, text: textOf(warningOf(scar)) })),
  wasProposedIn: async (run) =>
    proposalsIn(project.root).some(({ during, status }) => during === run && status !== 'rejected'),
});

export const scarTests = ({ project, workspace }: Context): AddedChecksApi => ({
  checksFor(change) {
    const scars = change.host ? scarsAsFound(workspace, change.base, change.files) : approvedScars(project.root);
    // Review has already been that test.
    return matching(scars, change).flatMap(({ id, test, failurePattern: pattern }) =>
      test && test !== REVIEW_COMMAND ? { command: test, why: messages.testOf({ id, pattern }) } : [],
    );
  },
});
