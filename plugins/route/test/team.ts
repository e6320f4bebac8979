import { join } from 'node:path';
import { Inventory } from '@keelson/contracts/fetch-inventory';
import { TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import { definePlugin, packet, provide } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { onTestFinished } from 'vitest';
import route from '../src/index.ts';

export const make = (kind, name, description, more = {}) => ({
  kind,
  name,
  description,
  host: 'test',
  scope: 'global',
  path: `${name}.md`,
  ...more,
});

export const DBA = make('agent', 'dba', 'Tunes slow database queries, indexes and schemas.');
export const PLANS = make('skill', 'explain-plans', 'Reads the plan of a slow SQL query in the database.');

export const classified = (path, more = {}) =>
  packet(TaskClassification, { path, flow: 'A', language: 'en', fanOut: false, reasons: [], ...more });

export const planFor = (outcome, paths, more = {}) =>
  packet(PlanPacket, {
    outcome,
    criteria: [{ text: 'Done' }],
    files: paths.map((path) => ({ path, why: 'only this project needs it' })),
    ...more,
  });

export const inventoryOf = (capabilities, more = {}) =>
  definePlugin({
    name: 'inventory',
    services: [
      provide(Inventory, () => ({
        capabilities: async () => capabilities,
        refresh: async () => capabilities,
        bodies: async (asked) => asked.map(() => ''),
        revision: async () => JSON.stringify(capabilities),
        launch: async () => undefined,
        dependencies: async () => [],
        ...more,
      })),
    ],
  });

const host = definePlugin({
  name: 'host-test',
  host: {
    name: 'test',
    translate: () => undefined,
    respond: () => undefined,
    installer: async () => ({
      assetFiles: ({ name, body }, { scope, project }) => [
        {
          path: join(scope === 'global' ? project.userHome : project.root, '.claude/agents', `${name}.md`),
          text: body,
        },
      ],
    }),
  },
});

let calls = 0;

/** Route in a host, with these capabilities installed. */
export function team(capabilities, { inventory, plugins = [], ...setup } = {}) {
  const harness = new Harness([route, host, inventoryOf(capabilities, inventory), ...plugins], setup);
  onTestFinished(() => harness.dispose());
  const cwd = harness.project.root;
  return {
    harness,
    prompt: async (text, session?) => (await harness.play([{ prompt: text }], session))[0],
    packet: async (type, session?) => (await harness.run(session)).packet(type),
    /** A call that ends in `outcome`. With null, the host never reports its end. */
    async use(call, outcome = 'ok', { session = 'session', subagent } = {}) {
      const action = {
        host: 'test',
        session,
        cwd,
        subagent,
        call: { id: `use-${++calls}`, tool: 'Tool', kind: 'other', paths: [], ...call },
      };
      await harness.handle({ ...action, type: 'tool.before' });
      if (outcome) await harness.handle({ ...action, type: 'tool.after', outcome });
    },
    async finish(changes = {}, session?) {
      harness.write(changes);
      const run = await harness.run(session);
      await run.advance('Verification');
      await run.close();
      return run;
    },
  };
}
