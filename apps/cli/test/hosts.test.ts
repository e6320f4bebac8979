// The shared scenarios on the real Claude Code and the real Codex. What only one of them has is in the slow tests.
import { describe } from 'vitest';
import { claudeBin } from '#rig/claude.ts';
import { codexBin } from '#rig/codex.ts';
import { sharedScenarios } from './host-scenarios.ts';
import { claude, codex } from './real-hosts.ts';

describe.skipIf(!claudeBin)('in Claude Code', () => sharedScenarios(claude));
describe.skipIf(!codexBin)('in Codex', () => sharedScenarios(codex));
