// Gives a run a long history through the real kernel and gates. A process for each event would take minutes.
import { join } from 'node:path';

export async function fillRun(root, userHome, events) {
  const { manifestOf } = await import('../../packages/contracts/dist/kernel.js');
  const { createKernel } = await import('../../packages/kernel/dist/index.js');
  const { default: gates } = await import('../../plugins/gates/dist/index.js');
  const project = { root, userHome, home: join(userHome, '.keelson'), mode: 'balanced' };
  const plugins = [{ manifest: manifestOf(gates), load: async () => gates, enabled: true }];
  for (let index = 0; index < events / 2; index++) {
    const file = join(root, 'src', String(index % 500), `file${index}.js`);
    const use =
      index % 5 ? { kind: 'read', paths: [file] } : { kind: 'shell', paths: [], command: `grep -n value ${file}` };
    const where = {
      host: 'claude',
      session: 'bench',
      cwd: root,
      call: { id: `past_${index}`, tool: use.kind, ...use },
    };
    for (const action of [{ type: 'tool.before' }, { type: 'tool.after', outcome: 'ok' }]) {
      await createKernel({ project, plugins, surface: 'hook', env: {} }).handle({ ...where, ...action });
    }
  }
}
