/** Keelson's own commands that are refused to an agent. `hook` is one, as its payload can claim to be the user's prompt. */
export const USER_COMMANDS = [
  'init',
  'uninstall',
  'marketplace',
  'hook',
  'trust',
  'off',
  'plugin add',
  'plugin remove',
] as const;
