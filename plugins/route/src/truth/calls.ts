// The tool calls in a run's log, each with how it ended.
import type { RunView } from '@keelson/plugin-kit';
import type { FactOf } from '@keelson/protocol';

export interface Call extends Pick<FactOf<'action'>, 'kind' | 'paths' | 'uses' | 'text' | 'subagent'> {
  seq: number;
  /** `started`: the host announced it, and never said that it ended. */
  outcome: 'started' | 'refused' | 'ok' | 'failed';
}

export function callsIn(run: RunView): Call[] {
  const calls: Call[] = [];
  const latest = new Map<string, Call>();
  for (const entry of run.entries()) {
    if (entry.type === 'answer' && entry.outcome !== 'ask') {
      const call = latest.get(entry.to.slice(entry.to.indexOf(' ') + 1));
      if (call && entry.to.startsWith('tool.before ')) Object.assign(call, { outcome: 'refused', seq: entry.seq });
    }
    if (entry.type !== 'action' || !entry.action.startsWith('tool.')) continue;
    const { id = '', seq, kind, paths, uses, text, subagent } = entry;
    const outcome =
      entry.action === 'tool.before'
        ? 'started'
        : entry.outcome === 'ok'
          ? 'ok'
          : entry.outcome === 'failed'
            ? 'failed'
            : 'started';
    const begun = entry.action === 'tool.after' ? latest.get(id) : undefined;
    if (begun) Object.assign(begun, { outcome, seq });
    else {
      const call: Call = { seq, kind, paths, uses, text, subagent, outcome };
      calls.push(call);
      latest.set(id, call);
    }
  }
  return calls;
}

/** Hosts put a plugin's name in front, and write a server's name with underscores. */
const bare = (name: string): string => name.slice(name.lastIndexOf(':') + 1).replace(/\W/g, '_');

const RUNNERS =
  /(?:^|[\s;&|(])(?:npm|pnpm|yarn|bun|make|just|task|cargo|poetry|uv|pdm)\s+(?:run(?:-script)?\s+)?([\w:.-]+)/g;

/** A mention inside quotes runs nothing. */
export const scriptsIn = ({ text = '' }: Call): string[] =>
  [...text.replace(/"[^"]*"|'[^']*'/g, '').matchAll(RUNNERS)].flatMap(([, name]) => name ?? []);

export function isCallOf(
  call: Call,
  { kind, name, callAs = name }: { kind: string; name: string; callAs?: string },
): boolean {
  if (kind === 'script') return scriptsIn(call).includes(name.slice(name.lastIndexOf(' ') + 1));
  const { uses } = call;
  // A host runs a command or a prompt through the same tool as a skill.
  const sameKind = uses?.kind === kind || (uses?.kind === 'skill' && (kind === 'command' || kind === 'prompt'));
  if (!uses || !sameKind) return false;
  return (
    bare(uses.name) === bare(callAs) ||
    (kind === 'mcp' && /^plugin_/.test(uses.name) && bare(uses.name).endsWith(`_${bare(name)}`))
  );
}
