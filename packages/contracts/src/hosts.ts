// An agent host with nobody at the keyboard. Its own plugin knows how to start it; any plugin may ask it something.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  type Command,
  type CommandResult,
  readOutput,
  runCommand,
  shellWords,
  type Workspace,
} from '@keelson/workspace';
import type { Usage } from './dispatch.ts';
import { defineService, type Service } from './kernel/plugin.ts';

export interface HeadlessSession {
  /** With `read` it changes nothing, and none of its hooks fire. */
  access: 'read' | 'write';
  /** The shell command that starts Keelson. When given, Keelson's hooks are active, installed or not. */
  keelson?: string;
  model?: string;
  /** More arguments, from the user's config. */
  args?: string[];
  /** The start of a path for any file that the host needs. */
  scratch: string;
}

export interface AgentReply {
  /** Its last message, or the host's word on why it failed. */
  answer: string;
  failed: boolean;
  usage?: Usage;
}

export interface HeadlessAgent {
  /** The program and its arguments. The prompt comes on stdin. */
  start(session: HeadlessSession): { words: string[]; env?: NodeJS.ProcessEnv };
  /** From all that it printed, which may have been cut short. */
  reply(output: string): AgentReply;
}

export const headlessAgent = (host: string): Service<HeadlessAgent> => defineService(`keelson.dev/headless/${host}/v1`);

const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

/** One session, from its prompt to its reply. A reply that the host calls a failure has an exit code other than 0. */
export async function askAgent(
  agent: HeadlessAgent,
  workspace: Workspace,
  { access, keelson, model, args, ...call }: Omit<HeadlessSession, 'scratch'> & Omit<Command, 'command'>,
): Promise<CommandResult & AgentReply> {
  mkdirSync(dirname(call.outputFile), { recursive: true });
  const { words, env } = agent.start({ scratch: call.outputFile, access, keelson, model, args });
  const ended = await runCommand(workspace, { ...call, command: shellWords(words), env: { ...call.env, ...env } });
  const reply = agent.reply(readOutput(call.outputFile, MAX_OUTPUT_BYTES));
  return { ...ended, ...reply, exitCode: ended.exitCode === 0 && reply.failed ? 1 : ended.exitCode };
}
