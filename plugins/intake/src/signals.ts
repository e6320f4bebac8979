import type { DataOf, TaskClassification } from '@keelson/plugin-kit';

type Flow = DataOf<typeof TaskClassification>['flow'];

/** The first row that matches decides. */
const FLOWS: [flow: Flow, about: string, pattern: RegExp][] = [
  [
    'B',
    'an agent or a skill is made or upgraded',
    /\b(?:create|add|write|build|make|upgrade|improve) (?:[\w-]+ ){0,3}(?<!user[ -])(?:(?:sub-?)?agent|skill)\b|(?:创建|新建|新增|写|升级).{0,12}(?:智能体|技能|agent|skill)/i,
  ],
  [
    'A',
    'a prompt, reference or contract is hardened',
    /\b(?:system prompt|prompt template|(?:claude|agents|skill|soul)\.md|cursor rules?|(?:api|output) contract)\b|提示词|契约/i,
  ],
  [
    'D',
    'existing work is reviewed, verified or rolled back',
    /\b(?:review|audit|verify|roll ?back|revert|public-ready)\b|审查|评审|审计|验证一下|回滚/i,
  ],
  [
    'C',
    'an outside tool, dependency or fact is needed',
    /\b(?:mcp|research|search the web|dependenc(?:y|ies)|third-party|(?:which|find an?) (?:library|tool|package))\b|调研|依赖|第三方/i,
  ],
];

export function flowOf(text: string, works: boolean): { flow: Flow; about: string } {
  const [flow, about] = FLOWS.find(([, , pattern]) => pattern.test(text)) ?? [];
  if (flow && about) return { flow, about };
  return works ? { flow: 'E', about: 'work is planned and carried out' } : { flow: 'C', about: 'facts are gathered' };
}

const FORCED = /(?:^|\s)\/(?:keelson|meta-theory)(?![\w/.-])|元理论/i;
const PARALLEL =
  /\b(?:in parallel|(?:multiple|several|parallel) (?:sub-?)?agents|fan[- ]out)\b|并行|多个\s*(?:agent|智能体)/i;
const FILE = /(?<![\w./-])[\w./-]+\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|c|cpp|h|swift|vue|sql|sh)\b/g;

/** The word with which the user demands a governed run, if any. */
export const forcingWord = (text: string): string | undefined => FORCED.exec(text)?.[0].trim();

/** Why the work could be shared among lanes, if it could. */
export function fanOutSignal(text: string, changes: number): string | undefined {
  const asked = PARALLEL.exec(text)?.[0] ?? forcingWord(text);
  if (asked) return `"${asked}"`;
  const files = new Set(text.match(FILE)?.filter((name) => !/^(?:node|next|vue)\.js$/i.test(name))).size;
  if (files >= 2) return `${files} files are named`;
  return changes >= 3 ? `${changes} changes are asked for` : undefined;
}
