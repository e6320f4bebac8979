// Verbs that are Keelson's own operations.
import { once } from 'node:events';
import { causeOf } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import type { Spooling } from '../options.ts';
import { type Job, JobError, type Spool } from './job.ts';
import type { Verb } from './verbs.ts';

const asVerb = (name: string): string => name.replace(' ', '-');

export const operationNamed = (name: string, { context }: Spool): Spooling['relay']['operations'][number] | undefined =>
  context.relay.operations.find((operation) => asVerb(operation.name) === asVerb(name));

/** A `.json` input is the operation's whole input. Any other is its first argument. */
function inputOf({ text, file }: Job, first: string | undefined, properties: unknown): unknown {
  if (!/\.json$/i.test(file) && (first !== undefined || text === '')) {
    const isList = (properties as Record<string, { type?: string }> | undefined)?.[first ?? '']?.type === 'array';
    return first === undefined || text === '' ? {} : { [first]: isList ? text.split('\n') : text };
  }
  try {
    return JSON.parse(text || '{}');
  } catch (error) {
    throw new JobError('bad_input', messages.notJson({ cause: causeOf(error) }));
  }
}

/** Calls the first of `names` that an enabled plugin offers, and prints its answer. */
export async function callOperation(
  names: string[],
  job: Job,
  spool: Spool,
  form: 'text' | 'json' = /\.json$/i.test(job.file) ? 'json' : 'text',
): Promise<{ output: unknown; exitCode: number }> {
  const [operation] = names.flatMap((name) => operationNamed(name, spool) ?? []);
  if (!operation) throw new JobError('no_toolchain', messages.pluginOff({ kind: job.kind, name: names[0] ?? '' }));
  const input = inputOf(job, operation.args?.[0], operation.input.properties);
  const { signal, owner: caller } = job;
  const ended = once(signal, 'abort').then(() => undefined);
  const result = await Promise.race([spool.context.relay.call(operation.name, input, { caller, signal }), ended]);
  if (!result) throw signal.reason;
  job.print(form === 'json' ? JSON.stringify(result.output, null, 2) : result.text());
  return result;
}

export const relayed =
  (names: string[], form?: 'json'): Verb =>
  async (job, spool) => ({ exitCode: (await callOperation(names, job, spool, form)).exitCode });
