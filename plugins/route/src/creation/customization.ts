// Global first: a capability that a run adds to the project needs a reason. Keelson works out the rest of its packet.
import { join } from 'node:path';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { PlanPacket, scopeOfPlan } from '@keelson/contracts/spine';
import { type Change, type Finding, type RunContext, textOf } from '@keelson/plugin-kit';
import { sealOf } from '@keelson/plugin-kit/install';
import { readText } from '@keelson/workspace';
import { subjectOf } from '../circumstances.ts';
import { collect } from '../collect.ts';
import { readHistory } from '../history.ts';
import { type Collection, FITS, matchAll } from '../match/match.ts';
import type { Customization } from '../packets.ts';
import { customs } from './messages.ts';

/** The host's folder, the kind, and the name: a file's, or a skill's folder's. */
const LOCAL_CAPABILITY =
  /^(\.claude|\.codex|\.cursor|\.agents|openclaw|\.keelson|\.meta[-_]kim)\/(?:(agent|command)s\/(?:.+\/)?([^/]+)\.(?:md|toml)|(skill)s\/(?:.+\/)?([^/]+)\/SKILL\.md|(hook)s\/(?:.+\/)?([^/.]+)[^/]*)$/i;
const NO_HOSTS_FOLDER = /keelson|kim/i;
const GLOBALS_NAMED = 3;

interface Local {
  kind: string;
  name: string;
  path: string;
  description?: string;
}

export function customizationOf(
  { kind, name, path, description = '' }: Local,
  { need, reason, owner }: { need: string; reason: string; owner: string },
  collection: Collection,
): Customization {
  const globals = collection.providers.filter((provider) => provider.scope === 'global' && provider.kind === kind);
  const close = matchAll({ text: `${name.replaceAll('-', ' ')} ${description}` }, collection).matches.filter(
    ({ provider, fit }) => fit >= FITS && globals.includes(provider),
  );
  const namesake = globals.some((provider) => provider.name === name);
  return {
    capabilityType: kind,
    globalCandidateChecked: [
      ...new Set([...(namesake ? [name] : []), ...close.map(({ provider }) => provider.name)]),
    ].slice(0, GLOBALS_NAMED),
    projectNeed: need,
    customizationReason: reason,
    targetPath: path,
    mergePolicy: namesake ? 'copy_to_project_for_modification' : 'create_project_local_capability',
    owner,
    verification: textOf(customs.verification()),
    rollback: textOf(customs.rollback({ path })),
  };
}

const sameText = (a = '', b = ''): boolean => a.replaceAll('\r\n', '\n').trim() === b.replaceAll('\r\n', '\n').trim();

export async function reviewCustomizations(changes: Change[], context: RunContext) {
  const { run, project, workspace, now } = context;
  const [customizations, findings]: [Customization[], Finding[]] = [[], []];
  for (const { path, status } of changes) {
    const [, folder = '', ...parts] = LOCAL_CAPABILITY.exec(path) ?? [];
    const [kind, name] = parts.filter(Boolean);
    if (!kind || !name || status === 'deleted') continue;
    const text = readText(join(workspace.root, path)) ?? '';
    // A sealed file was approved or installed, and carries its own proof.
    if (sealOf(text)?.intact) continue;

    const collection = await collect(context, readHistory(project.root, now()));
    const plan = run.packet(PlanPacket);
    const planned = plan && (await scopeOfPlan(plan)).why(path);
    const twin = collection.providers.find(
      (each) => each.scope === 'global' && each.kind === kind && each.name === name,
    );
    const found = (code: string, message: Finding['message']) =>
      findings.push({ code, severity: 'high', file: path, message });
    const why = {
      need: subjectOf(run),
      reason: planned ?? subjectOf(run),
      owner: run.packet(RouteScoreBreakdown)?.owner?.name ?? 'main-thread',
    };
    const customization = customizationOf({ kind, name, path, description: text.slice(0, 500) }, why, collection);

    if (status !== 'added') customizations.push({ ...customization, mergePolicy: 'already_project_local' });
    else if (NO_HOSTS_FOLDER.test(folder)) found('capability_misplaced', customs.wrongFolder({ kind }));
    else if (twin && sameText(text, readText(twin.path.replace(/^~/, project.userHome)))) {
      found('capability_copied', customs.copy({ kind, name, path: twin.path }));
    } else if (planned === undefined) found('customization_missing', customs.noReason({ kind }));
    else customizations.push(customization);
  }
  return { customizations, findings };
}
