// Which tasks can run side by side.
import type { WorkerTask } from '../route.ts';

const BROWSER = /\b(playwright|cypress|puppeteer|selenium|wdio|testcafe)\b/i;

/** A folder stands for all that is in it, and a pattern for all that starts as it does. Some disks ignore case. */
function stemOf(entry: string): string {
  const path = entry.toLowerCase().replace(/^\.(\/|$)|\/$/g, '');
  const wild = path.search(/[*?{]/);
  return wild >= 0 ? path.slice(0, wild) : path && `${path}/`;
}

/** All that a task waits for. */
export const waitsFor = ({ dependsOn, sharesFilesWith = [] }: WorkerTask): string[] => [
  ...dependsOn,
  ...sharesFilesWith,
];

/** `tasks` has each after its dependencies. Of two that share a file, the later waits for the earlier. */
export function layOut(tasks: WorkerTask[]): WorkerTask[] {
  if (tasks.length < 2) return tasks;
  const mergeOwner = tasks.at(-1)?.id;
  const placed = new Map<string, { stems: string[]; group: number; ancestors: Set<string> }>();
  return tasks.map((task) => {
    const stems = task.files.map(stemOf);
    const ancestors = new Set<string>();
    const follow = (id: string): void => {
      for (const earlier of [id, ...(placed.get(id)?.ancestors ?? [])]) ancestors.add(earlier);
    };
    task.dependsOn.forEach(follow);
    const sharesFilesWith: string[] = [];
    for (const [id, other] of [...placed].reverse()) {
      if (ancestors.has(id) || !stems.some((a) => other.stems.some((b) => a.startsWith(b) || b.startsWith(a))))
        continue;
      sharesFilesWith.push(id);
      follow(id);
    }
    const group = 1 + Math.max(0, ...[...task.dependsOn, ...sharesFilesWith].map((id) => placed.get(id)?.group ?? 0));
    placed.set(task.id, { stems, group, ancestors });
    const browser = task.browser ?? (BROWSER.test(`${task.exec} ${task.check}`) || undefined);
    return { ...task, browser, sharesFilesWith, parallelGroup: group, mergeOwner };
  });
}
