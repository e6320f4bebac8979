// Finds the capabilities that a run's changes took away. It compares the changed files themselves, so what the user
// or another session removed meanwhile is not blamed on the run.
import { posix } from 'node:path';
import { type Finding, IntentPacket, PlanPacket, type RunContext, type Workspace } from '@keelson/plugin-kit';
import { type Entry, type Found, PRESERVED_KINDS } from './entry.ts';
import { declares, entryOf } from './layouts.ts';
import { messages } from './messages.ts';
import { capabilityOf } from './read.ts';
import { type Format, PROJECT_SOURCES, SPELLINGS } from './sources.ts';

const REMOVAL =
  /\b(?:remov|delet|drop|renam|replac|uninstall|disabl|migrat|clean|prun|get rid)|删|移除|去掉|重命名|替换|卸载|清理/i;

const KIND_WORDS: Record<string, RegExp> = {
  hook: /\bhooks?\b|钩子/i,
  skill: /\bskills?\b|技能/i,
  mcp: /\b(?:mcp|servers?)\b/i,
  permission: /\bpermissions?\b|权限/i,
  script: /\b(?:scripts?|targets?|tasks?|recipes?)\b|脚本/i,
};

function sourceOf(path: string): { host: string; inside: string; format: Format } | undefined {
  for (const [host, sources] of Object.entries(PROJECT_SOURCES)) {
    for (const [source, format] of Object.entries(sources)) {
      const holds =
        typeof format === 'function'
          ? path === source || SPELLINGS[source]?.includes(path)
          : path.startsWith(`${source}/`) && declares(format, posix.basename(path));
      if (holds) return { host, inside: path.slice(source.length + 1), format };
    }
  }
  return undefined;
}

/** A file that does not parse offers nothing, to a host as little as here. */
async function declaredIn(path: string, blob: string | undefined, workspace: Workspace): Promise<Found[]> {
  const source = sourceOf(path);
  if (!source || !blob) return [];
  const { host, inside, format } = source;
  const text = workspace.text(blob) ?? '';
  let entries: Entry[];
  try {
    const member = { inside, shown: path, read: () => ({ text, whole: true }) };
    entries = typeof format === 'function' ? await format(text, path) : [await entryOf(format, member)];
  } catch {
    return [];
  }
  return entries
    .filter(({ kind }) => PRESERVED_KINDS.includes(kind))
    .map((entry) => capabilityOf(entry, { host, scope: 'project' }, path));
}

function isIntended({ kind, name, path }: Found, intent: string): boolean {
  const ownName = name.split(' ').at(-1) ?? name;
  const named = [ownName, path].some((word) => intent.toLowerCase().includes(word.toLowerCase()));
  return REMOVAL.test(intent) && (named || KIND_WORDS[kind]?.test(intent) === true);
}

export async function lostCapabilities({ run, workspace }: RunContext): Promise<Finding[]> {
  if (run.state.touched?.every(({ path }) => !sourceOf(path))) return [];
  const [before, after]: [Found[], Found[]] = [[], []];
  for (const change of run.changes()) {
    before.push(...(await declaredIn(change.from ?? change.path, change.before, workspace)));
    after.push(...(await declaredIn(change.path, change.after, workspace)));
  }
  const reasons = run.packet(PlanPacket)?.files.map(({ path, why }) => `${path} ${why}`) ?? [];
  const intents = [run.state.request, run.packet(IntentPacket)?.realIntent ?? '', ...reasons];

  // One for one, since two hooks or permissions may go by the same name.
  const survives = ({ kind, name }: Found): boolean => {
    const at = after.findIndex((kept) => kept.kind === kind && kept.name === name);
    if (at >= 0) after.splice(at, 1);
    return at >= 0;
  };
  return before
    .filter((capability) => !survives(capability) && !intents.some((intent) => isIntended(capability, intent)))
    .map(({ kind, name, path }) => ({
      code: 'capability_removed',
      severity: 'medium',
      file: path,
      message: messages.removed({ kind: kind === 'mcp' ? 'MCP server' : kind, name }),
    }));
}
