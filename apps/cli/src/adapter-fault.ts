import { type Action, actionSchema, causeOf, describeProblems, KeelsonError, validate } from '@keelson/protocol';
import { messages } from './messages.ts';

/**
 * A hook of a third party's host has failed. The adapter is named when it threw, or gave an invalid action.
 * Checking only now keeps the validator off the path of every call.
 */
export async function adapterFault(host: string, action: Action | undefined, error: unknown): Promise<unknown> {
  if (!action) return new KeelsonError(messages.adapterFailed({ host, cause: causeOf(error) }));
  const checked = await validate(actionSchema, action);
  return checked.ok
    ? error
    : new KeelsonError(messages.badAction({ host, problems: describeProblems(checked.problems) }));
}
