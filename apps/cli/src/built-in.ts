import type { Manifest, Plugin } from '@keelson/contracts/kernel';

export type BuiltInManifest = Manifest & { defaults?: unknown };

/** The plugins that ship with Keelson. The build turns them into manifests, and each is loaded on first use. */
export const BUILT_IN = {
  choices: () => import('@keelson/plugin-choices'),
  clone: () => import('@keelson/plugin-clone'),
  dispatch: () => import('@keelson/plugin-dispatch'),
  evolution: () => import('@keelson/plugin-evolution'),
  examiner: () => import('@keelson/plugin-examiner'),
  'fetch-inventory': () => import('@keelson/plugin-fetch-inventory'),
  gates: () => import('@keelson/plugin-gates'),
  graphify: () => import('@keelson/plugin-graphify'),
  'host-claude': () => import('@keelson/plugin-host-claude'),
  'host-codex': () => import('@keelson/plugin-host-codex'),
  'host-copilot': () => import('@keelson/plugin-host-copilot'),
  'host-cursor': () => import('@keelson/plugin-host-cursor'),
  'host-gemini': () => import('@keelson/plugin-host-gemini'),
  'host-openclaw': () => import('@keelson/plugin-host-openclaw'),
  'i18n-notices': () => import('@keelson/plugin-i18n-notices'),
  intake: () => import('@keelson/plugin-intake'),
  memory: () => import('@keelson/plugin-memory'),
  plan: () => import('@keelson/plugin-plan'),
  proof: () => import('@keelson/plugin-proof'),
  reply: () => import('@keelson/plugin-reply'),
  report: () => import('@keelson/plugin-report'),
  research: () => import('@keelson/plugin-research'),
  review: () => import('@keelson/plugin-review'),
  rollback: () => import('@keelson/plugin-rollback'),
  route: () => import('@keelson/plugin-route'),
  skill: () => import('@keelson/plugin-skill'),
  rules: () => import('@keelson/plugin-rules'),
  spine: () => import('@keelson/plugin-spine'),
  spool: () => import('@keelson/plugin-spool'),
  verify: () => import('@keelson/plugin-verify'),
  workflow: () => import('@keelson/plugin-workflow'),
} as unknown as Record<string, () => Promise<{ default: Plugin | undefined }>>;
