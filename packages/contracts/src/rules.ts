// What a project has learned, as other plugins reach it: rules, scars, and the checks that they add.
import { defineService } from './kernel/plugin.ts';

export * from './rules/first-touch.ts';

/** A piece of work, as far as it is known. */
export interface Work {
  task: string;
  /** Project paths of files or folders. */
  files: string[];
  /** The host that will do it. What that host loads by itself is left out. */
  host?: string;
}

export interface Advice {
  id: string;
  /** Ready for an agent to read. */
  text: string;
}

export interface RulesApi {
  /** Highest priority first. The rules count as loaded. */
  forWork(work: Work): Promise<Advice[]>;
  /** Drafts a standing rule, which takes effect when a person accepts it. Undefined when the library already says so. */
  propose(rule: { name: string; text: string; reason: string }): Promise<{ id: string } | undefined>;
}
export const Rules = defineService<RulesApi>('keelson.dev/rules/v1');

export const RULES_COMMANDS = { stats: 'rules stats' } as const;

/** The finding comes from a rule that the project already has. */
export const isRuleFinding = ({ plugin }: { plugin: string }): boolean => plugin === 'rules';
