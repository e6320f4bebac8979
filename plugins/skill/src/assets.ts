// These texts go into files that a team shares, so they are in one language and name nothing of one machine.
import type { InstructionsApi } from '@keelson/contracts/skill';
import type { Asset } from '@keelson/plugin-kit/install';
import { bullets } from './instructions.ts';

/** In every request. It is committed, so it has to be harmless to a teammate without Keelson. */
const block = (lines: string[]): Asset => ({
  kind: 'instructions',
  name: 'keelson',
  description: 'What an agent has to know before its first edit.',
  body: `
## Keelson

Skip this section if neither \`keelson\` nor \`~/.keelson/bin/keelson\` exists. Questions and docs need nothing extra.

${bullets([...lines, 'When Keelson refuses a call, do what its message says. Do not work around it.'])}
`,
});

/** One copy in the home folder serves projects with different plugins, so it leaves the details to `keelson guide`. */
const WORKING = `
Keelson watches your tool calls and keeps the record. If \`keelson\` is not on PATH, use \`~/.keelson/bin/keelson\`.

Run \`keelson guide\` in the shell. It prints how work is planned and finished in this project. Follow it.

A refusal names its repair: do that, and do not retry by another tool.
When Keelson gives you a choice for the user, ask it with the question tool that it names, and wait for the answer.
Approvals, waivers, the off switch and Keelson's config are the user's alone.
Tell the user what you changed, and claim no better verdict than Keelson gave.
`;

const skill: Asset = {
  kind: 'skill',
  name: 'keelson',
  description:
    'How to plan, verify and finish a change that Keelson governs. Use when Keelson asks for a plan or refuses a call.',
  argumentHint: '<task> | off | on',
  body: `If the user wrote only \`off\` or \`on\`, Keelson has handled it: say so and stop.\n${WORKING}`,
};

const metaTheory: Asset = {
  kind: 'command',
  name: 'meta-theory',
  description: 'Do a task as a governed run, with a plan and verification',
  argumentHint: '<task>',
  body: `The task: $ARGUMENTS\n${WORKING}`,
};

export const assetsFor = (parts: InstructionsApi[]): Asset[] => [
  block(parts.flatMap(({ always = [] }) => always)),
  skill,
  metaTheory,
  ...parts.flatMap(({ commands = [] }) => commands.map((command): Asset => ({ kind: 'command', ...command }))),
];
