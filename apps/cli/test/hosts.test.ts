// The shared scenarios on the real Claude Code and the real Codex. The slow tests have the longer ones on Codex.
import { describe } from 'vitest';
import { claudeBin } from '#rig/claude.ts';
import { codexBin } from '#rig/codex.ts';
import { basicScenarios, longerScenarios } from './host-scenarios.ts';
import { claude, codex } from './real-hosts.ts';

describe.skipIf(!claudeBin)('in Claude Code', () => {
  basicScenarios(claude);
  longerScenarios(claude);
});
describe.skipIf(!codexBin)('in Codex', () => basicScenarios(codex));
