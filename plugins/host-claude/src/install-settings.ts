// The types of the settings that people most often write, for when Claude Code cannot be asked about its schema.
import { type Fields, fieldsOf } from '@keelson/plugin-kit/host';

const TYPES = {
  string: ['model', 'apiKeyHelper', 'outputStyle', 'permissions.defaultMode'],
  number: ['cleanupPeriodDays'],
  boolean: ['includeCoAuthoredBy', 'enableAllProjectMcpServers', 'disableAllHooks'],
  array: ['permissions.allow', 'permissions.ask', 'permissions.deny', 'permissions.additionalDirectories'],
  object: ['env', 'permissions', 'statusLine', 'enabledPlugins', 'sandbox'],
};

export const mistypedSettings = (settings: Fields): { setting: string; type: string }[] =>
  Object.entries(TYPES).flatMap(([type, names]) =>
    names.flatMap((setting) => {
      const value = setting.split('.').reduce<unknown>((outer, key) => fieldsOf(outer)[key], settings);
      const actual = Array.isArray(value) ? 'array' : typeof value;
      return value === undefined || value === null || actual === type ? [] : { setting, type };
    }),
  );
