import { definePlugin } from '@keelson/plugin-kit';
import { rollback } from './operations.ts';

export default definePlugin({
  name: 'workflow',
  description: 'Decides the phases, cards and lanes of a run, and rolls its changes back.',
  operations: [rollback],
});
