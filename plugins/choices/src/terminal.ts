import { textOf } from '@keelson/plugin-kit';
import type { Choice, ChoiceOption } from '@keelson/protocol';
import { messages } from './messages.ts';
import { optionLines, optionNamed } from './wording.ts';

/** Undefined where there is no terminal, or its input ends. It writes to stderr, which keeps `--json` clean. */
export async function askAtTerminal(choice: Choice, signal: AbortSignal): Promise<ChoiceOption | undefined> {
  const { stdin: input, stderr: output } = process;
  if (!input.isTTY || !output.isTTY) return undefined;
  const { createInterface } = await import('node:readline');
  const prompt = textOf(messages.terminalPrompt({ count: choice.options.length }));
  // The terminal keeps its own line editing, so Ctrl-C stays the signal that the command listens for.
  const lines = createInterface({ input, terminal: false, signal });
  try {
    output.write(`\n${textOf(choice.question)}\n${optionLines(choice)}\n${prompt}`);
    for await (const line of lines) {
      const option = optionNamed(choice, line.trim() || '1');
      if (option) return option;
      output.write(prompt);
    }
    return undefined;
  } finally {
    lines.close();
  }
}
