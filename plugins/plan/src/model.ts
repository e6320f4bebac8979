// What an entry means, under the other names and status words that real files use.
import type { Entry } from './file/sheet.ts';

export type Authorization = 'none' | 'weak_prior' | 'witnessed';

export interface Item {
  id: string;
  line: number;
  subject: string;
  status: 'pending' | 'in_progress' | 'blocked' | 'completed';
  load: number;
  authorization: Authorization;
  evidence: string;
  acceptance: string[];
  blockedBy: string[];
  blocking: string[];
  mutables: string[];
  files: string[];
  fields: Entry['fields'];
}

export interface Mutable {
  id: string;
  line: number;
  claim: string;
  evidence: string;
  /** What the file says, which is not yet what Keelson believes. */
  saysWitnessed: boolean;
  fields: Entry['fields'];
}

/** Any other word is `pending`: an item is never taken for finished on a guess. */
const STATUSES: [Item['status'], RegExp][] = [
  ['completed', /^(completed?|done|finished|resolved|closed|fixed|shipped|cancell?ed|wont_?fix|superseded|dropped)$/],
  ['in_progress', /^(in_?progress|doing|active|started|running|wip)$/],
  ['blocked', /^(blocked|waiting|on_hold|paused|deferred)$/],
];
const WITNESSED = /^(witnessed|resolved|verified|confirmed|known|done|completed?)$/;

/** `- retries: at most two` is a mapping to YAML, and a sentence to its author. */
export function wordsOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsOf).join('\n');
  if (typeof value !== 'object' || value === null) return String(value ?? '').trim();
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${wordsOf(inner)}`)
    .join('\n');
}

const comparable = (name: string): string => name.toLowerCase().replace(/[_\s-]/g, '');

function pick(fields: Entry['fields'], ...names: string[]): unknown {
  const keys = Object.keys(fields);
  return names
    .map((name) => fields[name] ?? fields[keys.find((key) => comparable(key) === comparable(name)) ?? ''])
    .find((value) => value !== undefined && value !== null && value !== '');
}

/** The spelling of a field that this entry uses, so that an edit replaces it and adds no twin. */
export const spelling = (fields: Entry['fields'], name: string): string =>
  Object.keys(fields).find((key) => comparable(key) === comparable(name)) ?? name;

const listOf = (value: unknown): string[] => [value].flat().map(wordsOf).filter(Boolean);
const namesOf = (value: unknown): string[] =>
  (Array.isArray(value) ? listOf(value) : wordsOf(value).split(/\s*[,[\]]\s*/)).filter(
    (name) => name !== '' && !/^(none|n\/a|-)$/i.test(name),
  );
const wordOf = (value: unknown): string =>
  wordsOf(value)
    .toLowerCase()
    .replace(/[\s-]+/g, '_')
    .replace(/^[^a-z]+|[^a-z]+$/g, '');

export function itemOf({ id, first, fields, group }: Entry): Item {
  const status = wordOf(pick(fields, 'status', 'state') ?? group);
  const authorization = wordOf(pick(fields, 'authorization'));
  const load = wordsOf(pick(fields, 'load')).replace(',', '.');
  return {
    id,
    line: first + 1,
    subject: wordsOf(pick(fields, 'subject', 'title', 'task', 'text', 'description', 'body')),
    status: STATUSES.find(([, words]) => words.test(status))?.[0] ?? 'pending',
    load: Math.min(Math.max(Number.parseFloat(load) / (load.endsWith('%') ? 100 : 1) || 0, 0), 1),
    authorization: authorization === 'witnessed' || authorization === 'weak_prior' ? authorization : 'none',
    evidence: wordsOf(pick(fields, 'witness_evidence', 'witness')),
    acceptance: listOf(pick(fields, 'acceptance', 'acceptance_criteria')),
    blockedBy: namesOf(pick(fields, 'blockedBy', 'dependsOn')),
    blocking: namesOf(pick(fields, 'blocking', 'blocks')),
    mutables: namesOf(pick(fields, 'mutables')),
    files: namesOf(pick(fields, 'files')),
    fields,
  };
}

export const mutableOf = ({ id, first, fields }: Entry): Mutable => ({
  id,
  line: first + 1,
  claim: wordsOf(pick(fields, 'claim', 'statement', 'subject', 'title', 'description', 'body')),
  evidence: wordsOf(pick(fields, 'witness_evidence', 'evidence', 'witness')),
  saysWitnessed: WITNESSED.test(wordOf(pick(fields, 'status'))),
  fields,
});

/** All that an item says of itself. What it rests on may be any part of that. */
export const aboutOf = ({ subject, acceptance, files }: Item): string => [subject, ...acceptance, ...files].join('\n');
