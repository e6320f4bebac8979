// Reads the route judgment from the agent's reply: labelled lines, in plain text or Markdown.
import type { DataOf } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { redact } from '@keelson/workspace';
import type { RouteJudgmentCard } from './packets.ts';

type Judgment = DataOf<typeof RouteJudgmentCard>;

const LABELS = {
  valueFrame: /^(?:(?:user )?value|价值|価値|가치)$/i,
  firstExperiment: /^(?:(?:first )?experiment|(?:首个|第一个)?实验|最初の実験|첫 실험)$/i,
  passSignal: /^(?:pass(?: signal)?|通过(?:信号)?|合格|통과)$/i,
  killSignal: /^(?:kill(?: signal)?|终止(?:信号)?|中止|중단)$/i,
  timeBox: /^(?:time.?box|时限|期限|기한)$/i,
  nextReviewGate: /^(?:(?:next )?review(?: gate)?|复盘|見直し|검토)$/i,
};
const FIELDS = Object.keys(LABELS) as (keyof typeof LABELS)[];
export const JUDGMENT_PARTS = ['routes', 'evidenceNeeded', ...FIELDS] as const;

const ROUTE = /^(?:route|option|路线|方案|ルート|경로) ?[\da-c一二三]?(?: ?[(（].*[)）])?$/i;
const FIRST = /^[^(（]*(?:1|一|(?<![a-z])a\b)/i;
const EVIDENCE = /(?:^|[\s.。;；(（—-]+)(?:evidence(?: needed)?|证据|根拠|근거) ?[:：]/i;
const MOST_ROUTES = 3;
const LONGEST = 300;

const short = (text = ''): string | undefined => oneLine(text, LONGEST) || undefined;

export function judgmentIn(reply: string, { question }: Judgment): Judgment {
  const card: Judgment = { question, routes: [], missing: [] };
  const lines = redact(reply.slice(-20_000))
    .split('\n')
    .map((line) => line.replace(/\*\*|__/g, '').replace(/^(?:[\s#>*+-]|\d[.)] )+/, ''))
    .filter(Boolean);
  for (const [at, line] of lines.entries()) {
    const [, label = '', after = ''] = /^([^:：]{1,40})(?:[:：](.*))?/.exec(line.trimEnd()) ?? [];
    // Under a heading, the text is on the next line.
    const next = lines[at + 1] ?? '';
    const text = after.trim() || (/^[^:：]{1,20}[:：]/.test(next) ? '' : next);
    const field = FIELDS.find((each) => LABELS[each].test(label.trim()));
    const route = card.routes.at(-1);
    if (field) card[field] = short(text);
    else if (ROUTE.test(label.trim()) && text) {
      // The routes may have been discussed above the card, which then lists them again.
      if (FIRST.test(label)) card.routes = [];
      const [name, evidence] = text.split(EVIDENCE);
      card.routes.push({ name: short(name) ?? '', evidenceNeeded: short(evidence) });
    } else if (route && line.search(EVIDENCE) === 0) route.evidenceNeeded ??= short(text);
  }
  card.routes = card.routes.slice(0, MOST_ROUTES);
  const isProven = card.routes.length > 0 && card.routes.every(({ evidenceNeeded }) => evidenceNeeded);
  card.missing = [
    ...(card.routes.length < 2 ? ['routes'] : []),
    ...(isProven ? [] : ['evidenceNeeded']),
    ...FIELDS.filter((field) => !card[field]),
  ];
  return card;
}
