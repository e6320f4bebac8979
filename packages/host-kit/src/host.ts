import type { ModelRequest, Reply, Script } from './model.ts';
import type { Session } from './session.ts';

/** How to drive one host, and its tools in the words of its model. */
export interface RealHost {
  /** The words that start Keelson, with which a scenario reads a run's status and log. */
  command: string[];
  /** A folder from `exampleProject`, with Keelson installed and that committed. */
  project(prefix?: string): string;
  /** Runs the host on one prompt, against `startModel(script)`. `resumed` is the id of a session to go on with. */
  drive(root: string, prompt: string, script: Script, resumed?: string): Promise<Session>;
  /** Has the host compact that session, and then goes on with it. */
  driveCompacted(root: string, prompt: string, script: Script, resumed: string): Promise<Session>;
  shell(command: string): Reply;
  read(root: string, path: string): Reply;
  write(root: string, path: string, content: string): Reply;
  /** The calls that hand `task` to a subagent and wait for it. */
  delegate(task: string): (Reply | ((request: ModelRequest) => Reply))[];
  /** How a subagent ends, if not with words. */
  subagentEnd?: Reply;
  /** What the agent types for `keelson`. */
  keelson: string;
  refusesStops: boolean;
}

/** The `test` of node:test, Vitest or Jest. */
export type Test = (name: string, run: () => Promise<void>) => unknown;
