import { testPlugin } from '@keelson/plugin-kit/testing';
import { test } from 'vitest';
import plugin from './index.ts';

const skill = '---\nname: pdf\n---\nReads PDFs.\n';
const denying = (...deny) => JSON.stringify({ permissions: { deny } });
const files = {
  'package.json': '{"scripts":{"lint":"biome","test":"vitest"}}',
  '.claude/skills/pdf/SKILL.md': skill,
  '.claude/settings.json': denying('Bash(git push:*)', 'Bash(git reset:*)'),
};
const withoutLint = { 'package.json': '{"scripts":{"test":"vitest run"}}' };
const lost = ['capability_removed'];

testPlugin(
  test,
  [plugin],
  [
    { name: 'a removed script is a finding', changes: withoutLint, findings: lost },
    { name: 'a removed skill is a finding', changes: { '.claude/skills/pdf/SKILL.md': null }, findings: lost },
    {
      name: 'one of two like permissions is missed',
      changes: { '.claude/settings.json': denying('Bash(git push:*)') },
      findings: lost,
    },
    { name: 'a removal that was asked for is none', request: 'Drop lint', changes: withoutLint, findings: [] },
    {
      name: 'a removal that was forbidden is one',
      request: "Tidy up, but don't remove the lint script",
      changes: withoutLint,
      findings: lost,
    },
    {
      name: 'leave for one script does not cover another',
      request: 'Remove the lint script',
      changes: { 'package.json': '{}' },
      findings: lost,
    },
    { name: 'asking to remove something else is no leave', request: 'Drop IE', changes: withoutLint, findings: lost },
    {
      name: 'a moved skill is not lost',
      changes: { '.claude/skills/pdf/SKILL.md': null, '.agents/skills/pdf/SKILL.md': skill },
      findings: [],
    },
  ].map((row) => ({ ...row, files })),
);

const removing = { shell: 'rm -r .claude/skills/pdf', changes: { '.claude/skills/pdf/SKILL.md': null } };

testPlugin(
  test,
  [plugin],
  [
    {
      name: 'a skill that git ignores is missed by the count',
      steps: [{ prompt: 'Fix it' }, removing],
      findings: lost,
    },
    { name: 'also after another prompt', steps: [{ prompt: 'Fix it' }, removing, { prompt: 'Go on' }], findings: lost },
    { name: 'unless that was asked for', steps: [{ prompt: 'Remove the pdf skill' }, removing], findings: [] },
    { name: 'or the user removed it', steps: [{ prompt: 'Fix it' }, { outside: removing.changes }], findings: [] },
    {
      name: 'looking at it loses nothing',
      steps: [{ prompt: 'Fix it' }, { shell: 'ls .claude/skills' }],
      findings: [],
    },
  ].map((row) => ({ ...row, files: { ...files, '.gitignore': '.claude/\n' }, through: 'Review' as const })),
);
