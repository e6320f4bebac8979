import { TaskClassification } from '@keelson/contracts/intake';
import type { Plan } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import { fileKind, sensitivity } from '@keelson/workspace';

/** Topics that call for the same care are one risk. */
const RISK_OF_TOPIC = {
  security: 'access',
  auth: 'access',
  secrets: 'secrets',
  dependencies: 'supply',
  release: 'delivery',
  install: 'delivery',
  ci: 'delivery',
  hooks: 'delivery',
  runtime: 'platform',
  'cross-platform': 'platform',
  governance: 'governance',
} as const;

export type Risk = (typeof RISK_OF_TOPIC)[keyof typeof RISK_OF_TOPIC] | 'data';

const MIGRATION = /(^|\/)(migrations?|db\/migrate|alembic\/versions)(\/|$)/i;

export function riskOfFile(path: string): Risk | undefined {
  const topic = sensitivity(path);
  if (topic) return RISK_OF_TOPIC[topic];
  return MIGRATION.test(path) && fileKind(path) === 'code' ? 'data' : undefined;
}

export const plannedFiles = (plan: Plan | undefined): string[] => [
  ...new Set([...(plan?.files.map(({ path }) => path) ?? []), ...(plan?.tasks?.flatMap(({ files }) => files) ?? [])]),
];

/** Each risk with the files that carry it. One that only the request names has none. */
export function risksOf(run: RunView, files: string[]): Map<Risk, string[]> {
  const topics = run.packet(TaskClassification)?.topics ?? [];
  const risks = new Map<Risk, string[]>(topics.map((topic) => [RISK_OF_TOPIC[topic], []]));
  for (const path of files) {
    const risk = riskOfFile(path);
    if (risk) risks.set(risk, [...(risks.get(risk) ?? []), path]);
  }
  return risks;
}
