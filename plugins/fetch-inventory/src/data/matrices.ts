// What each host can do. A project may correct any cell: see `support.ts`.
import type { SupportLevel } from '@keelson/contracts/fetch-inventory';

export type Matrix = Record<string, Record<string, SupportLevel>>;

const all = (level: SupportLevel, names: string): Record<string, SupportLevel> =>
  Object.fromEntries(names.split(' ').map((name) => [name, level]));

export const RUNTIME_MATRIX: Matrix = {
  claude: all(
    'native',
    'agent skill command hook rule prompt mcp plugin script permission tool subagent choice sandbox stop_gate',
  ),
  codex: {
    ...all('native', 'agent skill hook rule mcp plugin script permission tool subagent sandbox stop_gate'),
    // Custom prompts have given way to skills, and the question tool is not offered in every mode.
    ...all('partial', 'command prompt choice'),
  },
  cursor: {
    ...all('native', 'agent skill command hook rule mcp plugin script tool subagent'),
    ...all('partial', 'permission sandbox stop_gate'),
    ...all('unknown', 'prompt choice'),
  },
  openclaw: {
    ...all('native', 'agent skill rule plugin script tool subagent choice sandbox'),
    ...all('partial', 'command hook mcp permission stop_gate'),
    ...all('unknown', 'prompt'),
  },
  /** Outside any host, only the shell is there. */
  terminal: {
    ...all('native', 'script tool choice'),
    ...all('partial', 'agent skill command rule prompt mcp subagent'),
    ...all('unsupported', 'hook plugin permission sandbox stop_gate'),
  },
};

export const OS_MATRIX: Matrix = {
  claude: all('native', 'macos linux wsl2 windows'),
  codex: { ...all('native', 'macos linux wsl2'), windows: 'partial' },
  cursor: { ...all('native', 'macos linux windows'), wsl2: 'partial' },
  openclaw: { ...all('native', 'macos linux wsl2'), windows: 'partial' },
  terminal: all('native', 'macos linux wsl2 windows'),
};
