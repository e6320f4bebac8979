// The sides of the product that a run's work has. The agent states them in its plan, by a task's id or by its files.
import { TaskClassification } from '@keelson/contracts/intake';
import { WorkerTaskPackets } from '@keelson/contracts/route';
import { PlanPacket } from '@keelson/contracts/spine';
import { BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import { type RunView, type Text, textOf } from '@keelson/plugin-kit';
import { plannedFiles } from '../cards/risks.ts';
import { named } from '../lists.ts';
import { type names, reasons } from './messages.ts';

export type Role = keyof typeof names;

const BUILT: Role[] = ['backend', 'integration', 'frontend'];

/** Those of `after` that the work has come first. */
const ROLES: [role: Role, after: Role[], paths?: RegExp][] = [
  ['product', []],
  ['research', ['product']],
  ['content', ['product'], /(^|\/)(docs?|content|locales?|i18n)\//],
  ['ux', ['product', 'research']],
  ['ui', ['ux'], /\.(css|s[ac]ss|less)$/],
  ['database', ['product'], /\.(sql|prisma)$|(^|\/)(db|database|migrations?)(\/|\.\w+$)/],
  ['backend', ['database'], /(^|\/)(api|backend|server|controllers|handlers)(\/|\.\w+$)/],
  ['integration', ['backend'], /(^|\/)(integrations?|webhooks?)(\/|\.\w+$)/],
  ['frontend', ['ui', 'content', 'backend'], /\.([jt]sx|vue|svelte|html)$|(^|\/)(frontend|components|pages)\//],
  ['motion', ['frontend']],
  ['security', BUILT, /(^|\/)(auth[nz]?|security|oauth2?|jwt|rbac)(\/|\.\w+$)/],
  ['accessibility', ['frontend']],
  ['browser_qa', ['frontend', 'motion', 'accessibility'], /(^|\/)(e2e|cypress|playwright)(\/|\.)/],
  ['performance', BUILT, /(^|\/)bench(marks?)?\//],
  [
    'release',
    [...BUILT, 'security', 'browser_qa', 'performance'],
    /^\.github\/workflows\/|(^|\/)(dockerfile|(docker-)?compose\.ya?ml)$/,
  ],
  ['feedback', ['release']],
  ['evolution', ['feedback'], /(^|\/)(agents|claude|skill)\.md$/],
];

export const ROLE_IDS = ROLES.map(([role]) => role);

function requestedIn(run: RunView): string[] {
  const { tiers = [], topics = [], researchRequired } = run.packet(TaskClassification) ?? {};
  const ofTopics = topics.map((topic) => (topic === 'auth' || topic === 'secrets' ? 'security' : topic));
  return [...tiers, ...ofTopics, ...(researchRequired ? ['research'] : [])];
}

export interface Selected {
  lane: Role;
  reason: string;
  dependsOn: Role[];
  files: string[];
  tasks: string[];
}

function selectedIn(run: RunView): Selected[] {
  const [plan, requested] = [run.packet(PlanPacket), requestedIn(run)];
  const selected: Selected[] = [];
  const has = (role: Role): boolean => selected.some(({ lane }) => lane === role);
  /** A role that is left out hands its own predecessors on. */
  const before = (role: Role): Role[] =>
    ROLES.find(([each]) => each === role)?.[1].flatMap((earlier) => (has(earlier) ? earlier : before(earlier))) ?? [];
  for (const [lane, , paths] of ROLES) {
    const files = plannedFiles(plan).filter((path) => paths?.test(path.toLowerCase()));
    const tasks = (plan?.tasks ?? []).filter(
      (task) => task.id === lane || task.files.some((path) => files.includes(path)),
    );
    const candidates: (Text | false)[] = [
      files.length > 0 && reasons.planned({ files: named(files) }),
      tasks.length > 0 && reasons.hasTask(),
      requested.includes(lane) && reasons.requested(),
      lane === 'browser_qa' && has('frontend') && has('backend') && reasons.meet(),
    ];
    const reason = candidates.find(Boolean);
    if (reason)
      selected.push({
        lane,
        reason: textOf(reason),
        dependsOn: [...new Set(before(lane))],
        files,
        tasks: tasks.map(({ id }) => id),
      });
  }
  return selected;
}

/** Undefined for work that has no such sides. */
export function rolesOf(run: RunView) {
  const isJudgment = run.packet(BusinessFlowBlueprintPacket)?.planFirst !== undefined;
  const selected: Selected[] = isJudgment
    ? [{ lane: 'decision_protocol', reason: textOf(reasons.judging()), dependsOn: [], files: [], tasks: [] }]
    : selectedIn(run);
  if (selected.length === 0) return undefined;
  const chosen = selected.map(({ lane }) => lane);
  const reason = textOf(isJudgment ? reasons.routeFirst() : reasons.unsigned());
  const omitted = ROLE_IDS.flatMap((lane) => (chosen.includes(lane) ? [] : { lane, reason }));
  const mergeOwner = chosen.length < 2 ? null : (BUILT.findLast((role) => chosen.includes(role)) ?? chosen.at(-1));
  return { selected, omitted, mergeOwner };
}

/** A role is equipped with the owners that routing gave its tasks. */
export function profileOf({ lane, tasks }: Selected, run: RunView) {
  const owners = run.packet(WorkerTaskPackets)?.flatMap(({ id, owner }) => (owner && tasks.includes(id) ? owner : []));
  const distinct = new Map(owners?.map(({ name, path }) => [name, { kind: 'agent', name, path }]));
  return { lane, capabilityLoadout: [...distinct.values()] };
}
