import type { Diagnosis, Installer, Support } from '@keelson/contracts/kernel';
import { type Colour, paint } from '@keelson/plugin-kit/text';
import { EXIT, isKeelsonError, textOf } from '@keelson/protocol';
import { realPath } from '@keelson/workspace';
import { checkFiles, checkLauncher, checkSettings, runFix } from '../install/checks.ts';
import { type KnownHost, knownHosts, siteOf } from '../install/hosts.ts';
import { messages } from '../install/messages.ts';
import { projectChecks } from '../install/project-checks.ts';
import { Rehearsal } from '../install/rehearsal.ts';
import type { Invocation, Result } from '../invocation.ts';

type Check = Diagnosis & { host?: string };

const MARKS: Record<Diagnosis['status'], [string, Colour]> = {
  ok: ['✓', 'green'],
  warn: ['!', 'yellow'],
  fail: ['✗', 'red'],
};
const LEVELS: Support[] = ['enforced', 'advised', 'unavailable'];

export async function doctor(named: string[] | undefined, invocation: Invocation): Promise<Result> {
  const hosts = await knownHosts(invocation, named);
  const found = new Map<KnownHost, Diagnosis[]>();
  const rehearsal = new Rehearsal(invocation.settings.project);
  let server: Diagnosis;
  try {
    for (const host of hosts) found.set(host, await examine(host, rehearsal, invocation));
    server = rehearsal.callServer();
  } finally {
    rehearsal.close();
  }

  const installed = hosts.filter((host) => found.get(host)?.length);
  const own: Diagnosis[] =
    installed.length > 0
      ? [
          checkLauncher(invocation.loader.entry, invocation.settings.project.root),
          server,
          ...(await checkFiles(invocation)),
        ]
      : [{ name: 'install', status: 'fail', message: messages.notInstalled(), fix: runFix('keelson init') }];
  const checks: Check[] = [...own, ...checkSettings(invocation), ...(await projectChecks(invocation))];
  for (const host of hosts) {
    const seen = found.get(host) ?? [];
    // Nothing is enforced by hooks that do not run.
    const support = seen.some(({ status }) => status === 'fail') ? [] : supportOf(host.installer);
    const diagnoses = seen.length > 0 ? [...seen, ...support] : ungoverned(host);
    checks.push(...diagnoses.map((diagnosis) => ({ host: host.name, ...diagnosis })));
  }

  const failures = checks.filter(({ status }) => status === 'fail').length;
  const output = {
    ok: failures === 0,
    checks: checks.map(({ message, fix, ...check }) => {
      return { ...check, ok: check.status !== 'fail', message: textOf(message), fix: fix && textOf(fix) };
    }),
    hosts: installed.map(({ name, installer }) => ({ name, support: installer.support })),
  };
  const warnings = checks.filter(({ status }) => status === 'warn').length;
  const sound = warnings === 0 ? messages.healthy() : messages.warned({ count: warnings });
  const verdict = textOf(failures === 0 ? sound : messages.unhealthy({ count: failures }));
  const text = () => [...present(checks, hosts), '', verdict].join('\n');
  return { output, text, exitCode: failures === 0 ? EXIT.ok : EXIT.notVerified };
}

/** Nothing when Keelson is not installed in this host. */
async function examine(host: KnownHost, rehearsal: Rehearsal, invocation: Invocation): Promise<Diagnosis[]> {
  try {
    const site = siteOf(invocation, 'project');
    const { probes = [], diagnoses = [] } = (await host.installer.examine?.(site, rehearsal.session)) ?? {};
    const all = [...diagnoses, ...rehearsal.fire(probes, host.name)];
    const blindSpot = probes.length > 0 && host.installer.blindSpot?.(site, realPath(invocation.folder));
    if (blindSpot) all.push({ name: 'reach', status: 'fail', message: blindSpot });
    if (all.length === 0 || host.enabled) return all;
    const message = messages.hostOff({ plugin: host.plugin });
    return [{ name: 'plugin', status: 'fail', message, fix: runFix(`keelson plugin add ${host.plugin}`) }, ...all];
  } catch (error) {
    if (!isKeelsonError(error)) throw error;
    return [{ name: 'settings', status: 'fail', message: error.text }];
  }
}

function ungoverned({ name, enabled, installer, isPresent }: KnownHost): Diagnosis[] {
  if (!enabled || !installer.examine || !isPresent('project')) return [];
  const message = messages.hostUngoverned({ host: installer.title });
  return [{ name: 'install', status: 'warn', message, fix: runFix(`keelson init --host ${name}`) }];
}

function supportOf({ support }: Installer): Diagnosis[] {
  const sentences = LEVELS.flatMap((level) => {
    const names = Object.entries(support ?? {}).flatMap(([name, has]) =>
      has === level ? (name as keyof NonNullable<typeof support>) : [],
    );
    const abilities = names.map((name) => textOf(messages[name]())).join(', ');
    return abilities ? messages[level]({ abilities }) : [];
  });
  return sentences.map((message) => ({ name: 'support', status: 'ok', message }));
}

function present(checks: Check[], hosts: KnownHost[]): string[] {
  return checks.flatMap(({ host, status, message, fix }, index) => {
    const [mark, colour] = MARKS[status];
    const title = host !== checks[index - 1]?.host && hosts.find(({ name }) => name === host)?.installer.title;
    // One fault fails every hook in the same way, so its fix is given once.
    const next = checks[index + 1];
    const advice = fix && !(next?.fix && next.host === host && textOf(next.fix) === textOf(fix));
    return [
      ...(title ? ['', paint('bold', title)] : []),
      `${paint(colour, mark)} ${textOf(message)}`,
      ...(advice ? [`  ${textOf(messages.fix({ fix }))}`] : []),
    ];
  });
}
