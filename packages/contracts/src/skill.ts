import type { Text } from '@keelson/protocol';
import type { Service } from './kernel/plugin.ts';

export interface SlashCommand {
  name: string;
  description: string;
  /** What the agent is to do. `$ARGUMENTS` stands for what the user typed after the name. */
  body: string;
  argumentHint?: string;
}

/** What an agent has to know of one plugin. Each line is a whole instruction. */
export interface InstructionsApi {
  /** For the block in `AGENTS.md` or `CLAUDE.md`. Every request pays for these, and a team shares them, so they are English. */
  always?: string[];
  /** These `always` lines are about every change, so they open the block. */
  leads?: boolean;
  /** Details that `keelson guide` prints on request. */
  guide?: string[];
  /** What this project's settings demand beyond the defaults, as in strict mode. A session hears them once. */
  duties?: Text[];
  commands?: SlashCommand[];
}
/** Any number of plugins may provide it. A session's first prompt asks all of them, so keep it cheap. */
export const Instructions: Service<InstructionsApi> = { id: 'keelson.dev/instructions/v1' };
