import { definePlugin } from '@keelson/plugin-kit';
import { log } from './log.ts';
import { status } from './status.ts';
import { why } from './why.ts';

export default definePlugin({
  name: 'report',
  description: 'Shows where a run stands, what happened in it, and why something was blocked.',
  operations: [status, log, why],
});
