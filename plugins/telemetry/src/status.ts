import { existsSync, readFileSync } from 'node:fs';
import { type Context, type Text, textOf } from '@keelson/plugin-kit';
import { withoutPassword } from '@keelson/workspace';
import { messages } from './messages.ts';
import { endpointIn, outcomeFile, variablesFile, variablesOf } from './variables.ts';

export interface LastExport {
  v: 1;
  at: string;
  pid: number;
  spans?: number;
  traceId?: string;
  problem?: 'failed' | 'timeout' | 'protocol' | 'endpoint';
  cause?: string;
}

function describe({ at, spans = 0, traceId = '-', problem, cause = '' }: LastExport): Text {
  return problem
    ? messages[problem]({ at, cause: withoutPassword(cause) })
    : messages.sent({ at, count: spans, traceId });
}

export function statusOf(context: Context): { endpoint?: string; last?: LastExport; summary: string } {
  const given = endpointIn(variablesOf(context));
  const endpoint = given && withoutPassword(given);
  const file = outcomeFile(context);
  const last: LastExport | undefined = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  const lines = endpoint
    ? [messages.on({ endpoint }), last ? describe(last) : messages.nothingYet()]
    : [messages.off({ file: variablesFile(context) })];
  return { endpoint, last, summary: lines.map(textOf).join('\n') };
}
