import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { isatty } from 'node:tty';
import type { FileEdit } from '@keelson/kernel';
import { EXIT, type Mode, type Text, textOf } from '@keelson/protocol';
import { decodeText, editJsonc, readVersioned, redact, sha256, writeAtomically } from '@keelson/workspace';
import { createPatch, FILE_HEADERS_ONLY } from 'diff';
import { CONFIG_FILE, readConfigText } from '../config.ts';
import { updateConsent } from '../consent.ts';
import { type Invocation, type Result, requireUser } from '../invocation.ts';
import { launchCommand, launchers } from '../launcher.ts';
import { messages } from '../messages.ts';
import { enabledHosts, hostNamed } from '../slots.ts';
import { print } from '../stdio.ts';
import { applyEdits, type PlannedEdit, planEdits } from './edits.ts';

export interface InitFlags {
  host?: string[];
  global?: boolean;
  mode?: Mode;
  dryRun?: boolean;
  yes?: boolean;
}

const MANIFEST_VERSION = 1;

export async function init(flags: InitFlags, invocation: Invocation): Promise<Result> {
  const { project, broken } = invocation.settings;
  if (broken) throw broken;
  if (!flags.dryRun) requireUser(invocation, 'init');
  const edits = planEdits(project.root, await editsFor(flags, invocation));
  const changes = edits.map(({ name, before, after }) => ({
    path: name,
    action: before ? 'update' : 'create',
    diff: redact(
      createPatch(name, before ? decodeText(before) : '', decodeText(after), undefined, undefined, {
        context: 1,
        headerOptions: FILE_HEADERS_ONLY,
      }),
    ),
  }));
  const result = (applied: boolean, said: Text, exitCode: number = EXIT.ok): Result => {
    return { output: { changes, applied }, text: () => textOf(said), exitCode };
  };

  if (edits.length === 0) return result(false, messages.nothingToChange());
  if (!invocation.json) for (const { diff } of changes) print(diff);
  if (flags.dryRun) return result(false, messages.declined());
  if (!flags.yes && (invocation.json || !isatty(0))) return result(false, messages.needsConsent(), EXIT.waiting);
  if (!flags.yes && !(await confirmed())) return result(false, messages.declined());

  recordInstall(edits, project.home);
  applyEdits(edits);
  if (flags.mode) updateConsent(project.root, { config: readConfigText(project.root), disputed: undefined });
  return result(true, messages.installed({ count: edits.length }));
}

async function editsFor(flags: InitFlags, { settings, loader }: Invocation): Promise<(FileEdit & { mode?: number })[]> {
  const { project, plugins, config } = settings;
  const hosts = flags.host
    ? await Promise.all([...new Set(flags.host)].map((name) => hostNamed(name.toLowerCase(), plugins)))
    : await enabledHosts(plugins);
  const scope = flags.global ? 'global' : 'project';
  const setMode = {
    path: join(project.root, CONFIG_FILE),
    edit: (text: string) => editJsonc(text, ['mode'], flags.mode),
  };
  return [
    ...hosts.flatMap((host) => host.install?.({ scope, project, launch: launchCommand }) ?? []),
    ...(flags.mode && flags.mode !== config.mode ? [setMode] : []),
    ...launchers(loader.entry).map(({ path, text }) => ({ path, edit: () => text, mode: 0o755 })),
  ];
}

async function confirmed(): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(textOf(messages.confirm())).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** For each file: a copy of it from before Keelson first changed it, and the hash of what Keelson wrote last. */
function recordInstall(edits: PlannedEdit[], home: string): void {
  for (const { path, before, after } of edits) {
    const manifest = join(home, 'installs', `${sha256(path).slice(0, 24)}.json`);
    const backup = before && join(home, 'backups', sha256(before));
    if (before && backup) writeAtomically(backup, before, 0o600);
    const earlier = readVersioned<{ original: string | null }>(manifest, MANIFEST_VERSION);
    const original = earlier && before ? earlier.original : (backup ?? null);
    writeAtomically(manifest, JSON.stringify({ v: MANIFEST_VERSION, path, original, written: sha256(after) }));
  }
}
