// Only types are imported, so the built plugin has no dependency and a hook loads it at once.
import type { Operation, Plugin } from '@keelson/plugin-kit';

const RULE = /\bsudo\s/;

/** `keelson my-plugin`, and the same as an MCP tool. */
const blocked: Operation<unknown, { commands: number }> = {
  name: 'my-plugin',
  summary: 'Count the commands that my-plugin refused in the latest run',
  run(_input, { runs }) {
    const latest = runs.latest();
    const entries = latest ? runs.get(latest).entries() : [];
    return {
      commands: entries.filter((entry) => entry.type === 'objection' && entry.block.plugin === 'my-plugin').length,
    };
  },
  present: ({ commands }) => `Refused: ${commands}`,
};

export default {
  name: 'my-plugin',
  description: 'Refuses sudo.',
  object: {
    'tool.before': ({ call }) =>
      RULE.test(call.command ?? '')
        ? { code: 'sudo', message: 'This project needs no sudo.', repairAction: 'Run the command without sudo.' }
        : undefined,
  },
  operations: [blocked],
} satisfies Plugin;
