// A project whose plugin asks the user a choice, for the tests on real hosts.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { CHECKOUT, keelson } from '#rig/keelson.ts';
import { git } from '#rig/scratch.ts';
import { FIX, stepsIn } from './host-scenarios.ts';

export const SCHEMA = `${FIX}, as the schema says`;
export const entriesOf = (root, type) =>
  keelson(root, ['log', '--json']).json.entries.filter((entry) => entry.type === type);

export function withChoicePlugin(root) {
  cpSync(join(CHECKOUT, 'examples/plugins/migration-choice.mjs'), join(root, 'choice.mjs'));
  expect(keelson(root, ['plugin', 'add', './choice.mjs', '--yes']).status).toBe(0);
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Add a plugin');
  return root;
}

export function withChoice(host) {
  const steps = stepsIn(host);
  withChoicePlugin(steps.root);
  return steps;
}

/** The call that Keelson has told the model to make. */
export function askedFor(request) {
  const textsIn = (value) => (typeof value === 'string' ? value : Object.values(value ?? {}).flatMap(textsIn));
  const [, tool, input] = /Call (\w+) with (\{.*\})/.exec(textsIn(request).join('\n'));
  return { tool, input: JSON.parse(input) };
}
