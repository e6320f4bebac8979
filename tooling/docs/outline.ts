// The whole command line and every plugin, the optional ones too, read from the source.
import { addOwnCommands } from '../../apps/cli/src/commands/index.ts';
import { addOperations } from '../../apps/cli/src/commands/operations.ts';
import { newProgram } from '../../apps/cli/src/program.ts';
import { manifestOf } from '../../packages/contracts/src/kernel.ts';

const modules = import.meta.glob('../../plugins/*/src/index.ts', { eager: true, import: 'default' });

export const manifests = Object.values(modules)
  .map((plugin) => manifestOf(plugin))
  .sort((a, b) => (a.name < b.name ? -1 : 1));

export const program = newProgram().version('');
const invocation = { settings: { plugins: manifests.map((manifest) => ({ manifest, enabled: true })) } };
addOwnCommands(program, invocation, () => {});
addOperations(program, invocation, () => {});
