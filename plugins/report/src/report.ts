import { defineOperation, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { runField } from './run-input.ts';
import type { Story } from './story/story.ts';

export type Report = (Story & { markdown: string; written: string[] }) | { run: null };

const file = (description: string) => z.optional(z.string().check(z.minLength(1))).check(z.describe(description));

export const report = defineOperation({
  name: 'report',
  summary: 'Tell a reviewer about a run or a branch: Markdown for a pull request, or one offline page',
  input: () =>
    z.object({
      run: runField(),
      base: z
        .optional(z.string().check(z.minLength(1)))
        .check(z.describe('cover every run since the branch parted from this one')),
      html: file('write the page to this file'),
      markdown: file('write the Markdown to this file, and not to stdout'),
    }),
  args: ['run'],
  // It writes where it is told, so the host's own approvals have to apply.
  caller: 'shell',
  run: async (input, context): Promise<Report> => (await import('./story/write.ts')).writeReport(input, context),
  present(found) {
    if (found.run === null) return textOf(messages.noRuns());
    return found.written.length > 0
      ? found.written.map((path) => textOf(messages.written({ file: path }))).join('\n')
      : found.markdown;
  },
});
