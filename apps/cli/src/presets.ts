import type { Config, Preset } from './config.ts';

const off = (...names: string[]): Config['plugins'] => Object.fromEntries(names.map((name) => [name, false]));

const BEYOND_PROOF = [
  'evolution',
  'examiner',
  'fetch-inventory',
  'graphify',
  'memory',
  'plan',
  'research',
  'route',
  'rules',
  'spool',
  'workflow',
];

/** Starting points for a config. The project's own settings go on top. */
export const PRESETS = {
  /** Everything, and nothing is blocked. */
  trial: { mode: 'observe' },
  /** The gates, the review and the checks. */
  minimal: { plugins: off(...BEYOND_PROOF) },
  /** The review and the checks. No tool call is refused. */
  'review-only': { plugins: off(...BEYOND_PROOF, 'gates', 'rollback') },
  strict: { mode: 'strict' },
} satisfies Record<Preset, Pick<Config, 'mode' | 'plugins'>>;

export function withPreset(config: Config): Config {
  if (!config.preset) return config;
  const preset: Pick<Config, 'mode' | 'plugins'> = PRESETS[config.preset];
  return { ...preset, ...config, plugins: { ...preset.plugins, ...config.plugins } };
}
