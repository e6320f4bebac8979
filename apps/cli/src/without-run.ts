import { decideWithoutRun } from '@keelson/kernel';
import type { ActionOf, Decision } from '@keelson/protocol';
import { kernelOf } from './invocation.ts';
import type { Loader } from './loader.ts';
import { settingsOf } from './settings.ts';

export async function withoutRun(
  { call }: ActionOf<'tool.before'>,
  root: string,
  why: string,
  loader: Loader,
): Promise<Decision | undefined> {
  const settings = await settingsOf(root, 'nobody', loader);
  return decideWithoutRun(call, why, settings.project, kernelOf({ ...settings, broken: undefined }));
}
