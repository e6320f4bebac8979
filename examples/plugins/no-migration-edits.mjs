// A gate: a migration that exists may already have run somewhere, so the agent must add a new one.
import { existsSync } from 'node:fs';

export default {
  name: 'no-migration-edits',
  description: 'Refuses edits to existing migrations.',
  object: {
    'tool.before'({ call }) {
      const path = call.paths.find((each) => /[\\/]migrations[\\/]/.test(each) && existsSync(each));
      if (call.kind !== 'edit' || !path) return undefined;
      return {
        code: 'migration_edited',
        subject: path,
        message: 'This migration may already have been applied.',
        repairAction: 'Leave it as it is, and add a new migration.',
      };
    },
  },
};
