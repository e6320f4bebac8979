// What the model and the user were told in one run of a host.
import type { Model, ModelRequest } from './model.ts';

export interface Session {
  id: string;
  requests: ModelRequest[];
  /** What the model was told of each of its calls, in order. */
  results: { text: string; failed: boolean }[];
  /** All that the model was sent in its last request, but the system prompt and the tools. */
  conversation: string;
  /** The host's own stream of events, which holds what the user was shown. */
  output: string;
}

const wordsOf = (content: unknown): string =>
  Array.isArray(content) ? content.map(({ text }) => text).join('\n') : String(content);

/** Most APIs have no flag for a failed call, so hosts say it in words. */
const FAILED =
  /^(Process exited with code|Exit code:) [1-9]|^[\w ]+ blocked by PreToolUse hook|^Denied by |exit code [1-9]\d*>$/im;

/** `failed` is how this host words a call that failed or was refused. */
export function sessionOf(id: string, { requests }: Pick<Model, 'requests'>, output: string, failed = FAILED): Session {
  const { messages = [], input = [], contents = [] } = requests.at(-1) ?? {};
  const inWords = (content: unknown) => ({ text: wordsOf(content), failed: failed.test(wordsOf(content)) });
  const results = [
    ...messages
      .flatMap(({ content }) => (Array.isArray(content) ? content : []))
      .filter(({ type }) => type === 'tool_result')
      .map(({ content, is_error }) => ({ text: wordsOf(content), failed: is_error === true })),
    ...messages.filter(({ role }) => role === 'tool').map(({ content }) => inWords(content)),
    ...input.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => inWords(output)),
    ...contents
      .flatMap(({ parts }) => parts.flatMap(({ functionResponse }) => functionResponse?.response ?? []))
      .map(({ output, error }) => (error ? { text: error, failed: true } : inWords(output))),
  ];
  return { id, requests, results, conversation: JSON.stringify([...messages, ...input, ...contents]), output };
}

/** The numbers of the calls that failed or were refused, from 0. */
export const failures = ({ results }: Session): number[] => results.flatMap(({ failed }, at) => (failed ? at : []));
