import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { causeOf, KeelsonError, type OperationContext } from '@keelson/plugin-kit';
import { requireInside } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Report } from '../report.ts';
import { branchStoryOf } from './branch.ts';
import { markdownOf } from './markdown.ts';
import { storyOf } from './story.ts';

function write(file: string, text: string): string {
  requireInside(resolve(file));
  try {
    mkdirSync(dirname(resolve(file)), { recursive: true });
    writeFileSync(file, text);
    return file;
  } catch (error) {
    throw new KeelsonError(messages.unwritable({ file, cause: causeOf(error) }));
  }
}

export async function writeReport(
  input: { run?: string; base?: string; html?: string; markdown?: string },
  context: OperationContext,
): Promise<Report> {
  if (input.run && input.base) throw new KeelsonError(messages.runOrBase());
  const id = input.run ?? context.runs.latest();
  if (!id && input.base) throw new KeelsonError(messages.noRunsOnBranch({ ref: input.base }));
  if (!id && (input.html || input.markdown)) throw new KeelsonError(messages.noRuns());
  if (!id) return { run: null };
  const story = input.base
    ? await branchStoryOf(input.base, context)
    : await storyOf(context.runs.get(id), context, context.runs.verify(id).ok);
  const markdown = markdownOf(story);
  const written = [
    ...(input.html ? [write(input.html, (await import('../page/page.ts')).pageOf(story))] : []),
    ...(input.markdown ? [write(input.markdown, `${markdown}\n`)] : []),
  ];
  return { ...story, markdown, written };
}
