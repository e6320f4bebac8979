import { resolve } from 'node:path';

/** Codex puts its own notices into the conversation as the user's messages. They open no run and grant nothing. */
export const isUsersOwn = (text: string): boolean =>
  !/^\s*(<(environment_context|user_instructions|subagent_notification|hook_prompt|turn_aborted|user_shell_command|skill|goal_context|codex_\w+)\b|# AGENTS\.md instructions)/.test(
    text,
  );

/** Codex shows these to the model with no tool call. */
export const instructionFiles = (cwd: string): string[] =>
  ['AGENTS.md', 'AGENTS.override.md'].map((name) => resolve(cwd, name));
