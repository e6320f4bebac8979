// What a project has learned, as other plugins reach it: rules, scars, and the checks that they add.
import type { Context } from '@keelson/kernel';
import type { Text } from '@keelson/protocol';
import { defineService } from './define.ts';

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

export interface ScarsApi {
  /** The approved scars that match. */
  forWork(work: Work): Promise<Advice[]>;
  /** Whether `scar propose` was called in that run, and the user has not rejected its scar. */
  wasProposedIn?(run: string): Promise<boolean>;
}
export const Scars = defineService<ScarsApi>('keelson.dev/scars/v1');

/** The rules and scars for a worker's brief. Empty when there are none. */
export async function guidanceFor({ service }: Pick<Context, 'service'>, work: Work): Promise<string> {
  const sources = [await service(Rules), await service(Scars)];
  const advice = await Promise.all(sources.map((source) => source?.forWork(work) ?? []));
  return advice.flatMap((pieces) => pieces.map(({ text }) => text)).join('\n\n');
}

export interface AddedCheck {
  /** A shell command. It is judged like the project's own checks: a failure that the base had is not the change's. */
  command: string;
  /** Whose check it is and what it guards. The agent reads this when the check fails. */
  why: Text;
}

export interface AddedChecksApi {
  /** For a change to `files`, measured from the tree `base`. Only an agent's own session has a `host`. */
  checksFor(change: Work & { base: string }): AddedCheck[] | Promise<AddedCheck[]>;
}
/** Any number of plugins may provide it, and Verification runs the checks of all. */
export const AddedChecks = defineService<AddedChecksApi>('keelson.dev/addedChecks/v1');
