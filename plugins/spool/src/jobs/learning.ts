// The verbs that report on what a project has learned, from whichever plugins are on.
import { SCAR_COMMANDS } from '@keelson/contracts/evolution';
import { GRAPH_COMMANDS } from '@keelson/contracts/graphify';
import { MEMORY_COMMANDS } from '@keelson/contracts/memory';
import { RULES_COMMANDS } from '@keelson/contracts/rules';
import { causeOf } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import { JobError } from './job.ts';
import { callOperation, operationNamed, relayed } from './operations.ts';
import type { Verb } from './verbs.ts';

const REPORTS = [MEMORY_COMMANDS.status, SCAR_COMMANDS.list, RULES_COMMANDS.stats, GRAPH_COMMANDS.check];
const MOST_MEMORIES = 200;

export const learnStatus: Verb = async (job, spool) => {
  const names = REPORTS.filter((name) => operationNamed(name, spool));
  if (names.length === 0) return relayed(REPORTS)(job, spool);
  for (const name of names) {
    job.print(`--- ${name} ---`);
    // A part that has nothing yet, such as a graph that was never built, is an answer too.
    await callOperation([name], { ...job, text: '' }, spool, 'text').catch((error) => job.print(causeOf(error)));
  }
  return undefined;
};

/** The memories that carry `@name`, unless a plugin has a command of its own for disciplines. */
export const discipline: Verb = async (job, spool) => {
  if (operationNamed('discipline', spool)) return relayed(['discipline'])(job, spool);
  const name = /^@?([\p{L}\p{N}_-]+)$/u.exec(job.text)?.[1];
  if (!name) throw new JobError('bad_input', messages.whichDiscipline());
  const { output } = await spool.context.relay.call(MEMORY_COMMANDS.recall, { query: name, limit: MOST_MEMORIES });
  const sigil = new RegExp(`(^|\\s)@${name}(?![\\p{L}\\p{N}_-])`, 'iu');
  const hits = (output as { hits: { id: string; text: string }[] }).hits.filter(({ text }) => sigil.test(text));
  job.print(messages.inDiscipline({ name, count: hits.length }));
  for (const { id, text } of hits) job.print(`${id}  ${text}`);
  return undefined;
};
