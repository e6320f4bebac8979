import type { Capability } from '@keelson/plugin-kit';

export interface Provider extends Capability {
  /** Words that call for it, beside its name. */
  cues?: string;
  /** How it works. */
  brief?: string;
}

const owner = (name: string, parts: Required<Pick<Provider, 'description' | 'cues' | 'brief'>>): Provider => ({
  name,
  kind: 'agent',
  host: 'any',
  scope: 'builtin',
  path: `builtin:${name}`,
  ...parts,
});

export const IMPLEMENTER = owner('implementer', {
  description: 'Builds and changes features in source code: functions, modules, commands, options and endpoints.',
  cues: 'implement add feature',
  brief: 'Make the smallest change that meets the criteria, in the style of the code around it. Test new behaviour.',
});

/** So that a bare project has owners. A specialist of the user's own outranks them. */
export const BUILT_IN_OWNERS: Provider[] = [
  IMPLEMENTER,
  owner('debugger', {
    description: 'Finds and repairs the cause of wrong results, errors, exceptions and failing tests.',
    cues: 'fix debug bug crash broken regression fail',
    brief: 'Reproduce the fault, repair its cause, and keep a test that fails without the repair. Never weaken a test.',
  }),
  owner('test-writer', {
    description: 'Adds and writes unit, integration and property tests for existing behaviour.',
    cues: 'coverage',
    brief:
      'Test behaviour through public interfaces, with edge cases. See each new test fail once for the right reason.',
  }),
  owner('refactorer', {
    description: 'Restructures code without changing behaviour: moves, splits, extracts and cleans up.',
    cues: 'refactor rename simplify duplicate',
    brief:
      'Change the structure and keep the behaviour. Update every caller, and leave the expectations of tests alone.',
  }),
  owner('docs-writer', {
    description: 'Writes and updates guides, comments, examples and wording.',
    cues: 'documentation readme changelog typo',
    brief: 'Check each statement against the code. Keep the voice of the page, and change no behaviour.',
  }),
  owner('build-engineer', {
    description: 'Maintains packaging, build scripts, pipelines and workflows, and upgrades or publishes versions.',
    cues: 'ci dependency release installer lockfile',
    brief: 'Change one thing at a time, keep lockfiles in step, and say how to roll back. Never drop a check to pass.',
  }),
];

/** They route and review, or stand for no skill at all, so they never own the work. */
const NEVER_OWNERS =
  /^(?:general[- ]purpose|default|main|claude|codex|cursor|openclaw|workspace|(?:meta|keelson)-(?:warden|conductor|scout|artisan|genesis|sentinel|librarian|prism|chrysalis|theory)|keelson)$/i;

const ROUTABLE: readonly Capability['kind'][] = ['agent', 'skill', 'command', 'prompt', 'mcp', 'script'];

/** One provider for each kind and name: the one that `host` loads, where there is a choice. */
export function providersAmong(capabilities: Capability[], host: string | undefined): Provider[] {
  const providers = new Map<string, Provider>();
  for (const provider of [...capabilities, ...BUILT_IN_OWNERS]) {
    if (!ROUTABLE.includes(provider.kind) || NEVER_OWNERS.test(provider.name)) continue;
    const key = `${provider.kind} ${provider.name}`;
    const rival = providers.get(key);
    if (!rival || (provider.host === host && rival.host !== host)) providers.set(key, provider);
  }
  return [...providers.values()];
}

const LONGEST_BRIEF = 300;

export const briefOf = ({ brief, description = '', path }: Provider): string =>
  brief ?? `${description.slice(0, LONGEST_BRIEF)} (defined in ${path})`.trim();
