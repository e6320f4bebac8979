import { Scars } from '../evolution.ts';
import type { Context } from '../kernel/plugin.ts';
import { Rules, type Work } from '../rules.ts';

/** The rules and scars for a worker's brief. Empty when there are none. */
export async function guidanceFor({ service }: Pick<Context, 'service'>, work: Work): Promise<string> {
  const sources = [await service(Rules), await service(Scars)];
  const advice = await Promise.all(sources.map((source) => source?.forWork(work) ?? []));
  return advice.flatMap((pieces) => pieces.map(({ text }) => text)).join('\n\n');
}
