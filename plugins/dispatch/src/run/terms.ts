// From the flags to what is to be done. Whatever is wrong with them is found here, before anything starts.

import type { LaneWorker } from '@keelson/contracts/dispatch';
import { normalPlan, type Plan, planSchema } from '@keelson/contracts/spine';
import { headlessAgent, KeelsonError, type OperationContext } from '@keelson/plugin-kit';
import { describeProblems, validate } from '@keelson/protocol';
import { withoutPassword } from '@keelson/workspace';
import { readDocumentFile } from '@keelson/workspace/document';
import { readerOf } from '../lanes/answer.ts';
import { messages } from '../messages.ts';
import type { Options } from '../options.ts';
import type { Order } from '../order.ts';
import type { Terms } from '../records.ts';

export async function checkedPlan(given: unknown, root: string, file: string): Promise<Plan> {
  const result = await validate(planSchema, given);
  if (!result.ok) throw new KeelsonError(messages.badPlan({ file, problems: describeProblems(result.problems) }));
  const plan = normalPlan(result.value, root, file);
  for (const task of plan.tasks ?? []) await readerOf({ ...task, dependsOn: [], owner: undefined });
  return plan;
}

export const readPlan = (file: string, root: string): Promise<Plan> => checkedPlan(readDocumentFile(file), root, file);

async function workerOf(order: Order, context: OperationContext<Options>, earlier?: LaneWorker) {
  if (order.host && order.exec) throw new KeelsonError(messages.twoWorkers());
  if (order.exec) return { exec: order.exec };
  const before = earlier && 'host' in earlier ? earlier : undefined;
  const host = order.host?.toLowerCase() ?? before?.host;
  if (!host) return earlier;
  if (!(await context.service(headlessAgent(host)))) throw new KeelsonError(messages.unknownHost({ host }));
  return { host, model: order.model ?? (host === before?.host ? before.model : context.options.hosts[host]?.model) };
}

/** A resumed run keeps its `earlier` terms, but for the flags that are given again. */
export async function termsOf(order: Order, context: OperationContext<Options>, earlier?: Terms): Promise<Terms> {
  return {
    v: 1,
    worker: await workerOf(order, context, earlier?.worker),
    checks: order.check.length > 0 ? order.check : (earlier?.checks ?? []),
    capacity: order.capacity ?? earlier?.capacity ?? context.options.capacity,
    attempts: order.attempts ?? earlier?.attempts ?? 3,
    timeoutMs: order.timeout ? order.timeout * 1000 : (earlier?.timeoutMs ?? 1_800_000),
    yes: order.yes ?? earlier?.yes,
    origin: earlier?.origin ?? context.workspace.snapshot(),
    queue: order.queue ? withoutPassword(order.queue) : earlier?.queue,
    remote: order.remote ? withoutPassword(order.remote) : earlier?.remote,
  };
}
