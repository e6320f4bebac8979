// Small projects for the tests, and a harness that goes when its test ends.
import { spawnSync } from 'node:child_process';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { type Files, Harness, type HarnessSetup } from '@keelson/plugin-kit/testing';
import { onTestFinished } from 'vitest';
import intake from '../../intake/src/index.ts';
import verify from '../src/index.ts';

export const ADD = 'exports.add = (a, b) => a + b;\n';
export const BROKEN_ADD = 'exports.add = (a, b) => a - b;\n';

/** A node:test file with one test for each `name: condition`. It runs under `node --test`, and faster under `node`. */
export const testFile = (tests: Record<string, string>): string =>
  `const { test } = require('node:test');\nconst assert = require('node:assert');\nconst { add } = require('./add.js');\n${Object.entries(
    tests,
  )
    .map(([name, condition]) => `test('${name}', () => assert.ok(${condition}));\n`)
    .join('')}`;

export const manifest = (test: string, more = {}): string => JSON.stringify({ scripts: { test }, ...more });

export const CALCULATOR: Files = { 'add.js': ADD, 'add.test.js': testFile({ adds: 'add(1, 2) === 3' }) };
export const CHECK = 'node add.test.js';

const NO_RETRIES = { verify: { retries: 0 } };

export function project(setup: HarnessSetup = {}, others: ConstructorParameters<typeof Harness>[0] = []): Harness {
  const harness = new Harness([verify, ...others], {
    files: CALCULATOR,
    project: { checks: [CHECK] },
    options: NO_RETRIES,
    ...setup,
  });
  onTestFinished(() => harness.dispose());
  return harness;
}

export async function governed(changes: Files, setup?: HarnessSetup, request = 'Make the change') {
  const harness = project(setup, [intake]);
  const run = await harness.govern(request, changes);
  return {
    ...{ harness, run, verdict: run.state.closed?.verdict, blocks: run.state.blocks },
    findings: run.state.findings.map(({ finding }) => finding),
    evidence: run.packet(VerificationEvidence) ?? [],
    verification: run.packet(VerificationPacket),
  };
}

export const lacks = (command: string): boolean => spawnSync(command, { shell: true, stdio: 'ignore' }).status !== 0;
