// An agent's identity describes a class of work. What belongs to one run goes into that run's task.

import { findSecrets } from '@keelson/workspace';
import type { AgentSpec } from '../packets.ts';

const EXTENSIONS = '[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|cpp|swift|sh|sql|json|ya?ml|toml|md|css|html|csv';

const ONE_RUN: Record<string, RegExp> = {
  link: /\bhttps?:\/\/\S+/,
  path: new RegExp(
    [
      String.raw`(?<![\w/])(?:~|\.{1,2}|[A-Z]:)?[/\\][\w.-]+[/\\][\w./\\-]*`,
      String.raw`(?<![\w/])(?:~|\.{1,2})[/\\][\w.-]+`,
      String.raw`(?<![\w/])(?:src|lib|apps|packages|docs|tests?|scripts)[/\\][\w./\\-]*`,
      // Node.js and its like are products.
      String.raw`(?<![\w./-])(?!(?:[Nn]ode|[Nn]ext|[Nn]uxt|[Vv]ue|[Tt]hree|[Dd]3|Chart|Express|React)\.js\b)[\w./-]+\.(?:${EXTENSIONS})\b`,
    ].join('|'),
  ),
  // So are standards, such as ISO-8601.
  ticket:
    /\b(?!(?:ISO|RFC|UTF|SHA|AES|RSA|PEP|IEEE|IEC|WCAG|SOC|GPT|CWE|NIST|FIPS|ERC|EIP|TLS|COVID)-)[A-Z]{2,10}-\d+\b|(?<![\w&])#\d+\b|\b(?:[Ii]ssue|[Tt]icket|PR) \d+\b/,
  commit: /\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b/,
  date: /\b\d{4}-\d\d-\d\d\b|\b(?:today|tonight|tomorrow|yesterday)\b|今天|明天/i,
  oneRunWork:
    /\b(?:this|the current) (?:run|task|ticket|sprint|session|pull request|PR|bug)\b|\b(?:one-off|just this once|todayTask|scopeFiles|deliverableLink|verifySteps)\b|本次|这次/i,
};
const THROWAWAY_NAME = /(?:^|-)(?:te?mp|temporary|shard|oneoff|\d+)(?:-|$)/;

export interface Blemish {
  field: string;
  kind: string;
  found: string;
}

/** The reasons for the agent may speak of this project. Its identity may not. */
export function blemishOf({ recurrence: _, projectNeed: __, hosts: ___, ...identity }: AgentSpec): Blemish | undefined {
  if (THROWAWAY_NAME.test(identity.name)) return { field: 'name', kind: 'throwawayName', found: identity.name };
  const { handoff, ...rest } = identity;
  for (const [field, value] of Object.entries({ ...rest, ...handoff })) {
    const text = [value ?? []].flat().join('\n');
    if (findSecrets(text).length > 0) return { field, kind: 'secret', found: '…' };
    for (const [kind, pattern] of Object.entries(ONE_RUN)) {
      const found = pattern.exec(text)?.[0];
      if (found) return { field, kind, found };
    }
  }
  return undefined;
}
