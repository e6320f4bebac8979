// A scar as a file that a team can review and edit: frontmatter, and below it whatever people want to add.
import { KeelsonError } from '@keelson/plugin-kit';
import { exactText, listOf, quotedText, splitFrontmatter } from '@keelson/workspace/frontmatter';
import { messages } from '../messages.ts';
import { SCARS } from '../records.ts';

const VERSION = 1;

export interface Scar {
  id: string;
  failurePattern: string;
  preventionRule: string;
  test: string | null;
  nextRunReuseKey: string;
  /** Globs. Work on such a file matches. */
  paths: string[];
  /** What was asked for. Work that is asked for in like words matches too. */
  task?: string;
  type?: string;
  impact?: string;
}

export const fileOf = (id: string): string => `${SCARS}/${id}.md`;

export function formatScar({ paths, ...scar }: Scar): string {
  const names = ['failurePattern', 'preventionRule', 'test', 'nextRunReuseKey', 'task', 'type', 'impact'] as const;
  const fields = names.flatMap((name) => (scar[name] ? `${name}: ${quotedText(scar[name])}` : []));
  const globs = paths.length > 0 ? ['paths:', ...paths.map((glob) => `  - ${JSON.stringify(glob)}`)] : [];
  return ['---', `version: ${VERSION}`, ...fields, ...globs, '---', ''].join('\n');
}

export function parseScar(id: string, text: string): Scar {
  const { written } = splitFrontmatter(text);
  const file = fileOf(id);
  const field = (name: string): string | undefined => {
    const value = exactText(written.get(name.toLowerCase()));
    return value === '' || value === 'null' ? undefined : value;
  };
  const version = field('version') ?? '1';
  if (Number(version) > VERSION) throw new KeelsonError(messages.newerScar({ file, version }));
  const required = (name: string): string => {
    const value = field(name);
    if (!value) throw new KeelsonError(messages.missingField({ file, field: name }));
    return value;
  };
  return {
    id,
    failurePattern: required('failurePattern'),
    preventionRule: required('preventionRule'),
    test: field('test') ?? null,
    nextRunReuseKey: field('nextRunReuseKey') ?? id,
    paths: listOf(written.get('paths')),
    task: field('task'),
    type: field('type'),
    impact: field('impact'),
  };
}
