// The agent's side of the protocol. Each is a command too.
import { defineOperation, type Text, textOf } from '@keelson/plugin-kit';
import { hasLibrary } from '../library/places.ts';
import { messages } from '../messages.ts';
import type { Setting } from '../options.ts';
import { listLines } from '../present.ts';
import type { Call } from './caller.ts';
import * as inputs from './inputs.ts';

const reading = () => import('./reading.ts');
const attesting = () => import('./attesting.ts');

/** They cost every request some tokens, so a project without a library is spared them. */
const listedIf = (setting: Setting): boolean => setting.options.tools ?? hasLibrary(setting);

const lines = (...texts: (Text | undefined)[]): string =>
  texts.flatMap((text) => (text ? textOf(text) : [])).join('\n');
const recorded = (): string => textOf(messages.recorded());

export const tools = [
  defineOperation({
    name: 'rules setup',
    tool: 'memory_setup',
    summary: 'Get the pinned rules and protocol',
    listedIf,
    input: inputs.setupInput,
    run: async (input, call: Call) => (await reading()).setup(input, call),
    present: ({ pin, mpf, warnings = [] }) => lines(pin?.content, mpf.content, ...warnings),
  }),
  defineOperation({
    name: 'rules discover',
    tool: 'memory_discover',
    summary: 'List rules, workflows and context',
    listedIf,
    input: inputs.discoverInput,
    args: ['query'],
    run: async (input, call: Call) => (await reading()).discover(input, call),
    present: listLines,
  }),
  defineOperation({
    name: 'rules load',
    tool: 'memory_load',
    summary: 'Read rules by id. knownHashes skips unchanged ones',
    listedIf,
    input: inputs.loadInput,
    args: ['ids'],
    run: async (input, call: Call) => (await reading()).load(input, call),
    present: ({ items }) =>
      lines(...items.map(({ id, content }) => (content ? `[${id}]\n${content.trim()}` : messages.unchanged({ id })))),
  }),
  defineOperation({
    name: 'rules refer',
    tool: 'memory_refer',
    summary: 'Say which loaded constraints shaped your work',
    listedIf,
    input: inputs.referInput,
    document: true,
    run: async (input, call: Call) => (await attesting()).refer(input, call),
    present: recorded,
  }),
  defineOperation({
    name: 'rules submit',
    tool: 'memory_submit',
    summary: 'Close the turn with a summary. `keelson finish` counts',
    listedIf,
    input: inputs.submitInput,
    args: ['summary'],
    run: async (input, call: Call) => (await attesting()).submit(input, call),
    present: recorded,
  }),
  defineOperation({
    name: 'rules reject',
    tool: 'memory_reject',
    summary: 'Close a turn that did not follow the rules',
    listedIf,
    input: inputs.rejectInput,
    args: ['reason'],
    run: async (input, call: Call) => (await attesting()).reject(input, call),
    present: recorded,
  }),
  defineOperation({
    name: 'rules draft',
    tool: 'draft',
    summary: 'Propose a rule change for the user to accept',
    listedIf,
    input: inputs.draftInput,
    document: true,
    run: async (input, call: Call) => (await attesting()).draft(input, call),
    present: ({ next }) => next,
  }),
];
