// What Review found that keeps a test, even one that fails without the change, from showing the request done.
import { join } from 'node:path';
import type { Proof } from '@keelson/contracts/proof';
import { EQUALITY_LOOSENED, HARD_CODED, MADE_UP_DATA, NOT_WIRED } from '@keelson/contracts/review';
import { type Finding, textOf, type Workspace } from '@keelson/plugin-kit';
import { waiverFor } from '@keelson/protocol';
import { filesMentioning, isSource, readText, stemOf } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Brief } from './brief.ts';

export const openAmong = (findings: Finding[], wanted: string, { waivers }: Brief): Finding[] =>
  findings.filter(({ code, file, accepted }) => code === wanted && !accepted && !waiverFor(waivers, code, file));

export function doubtOf(brief: Brief, proof: Proof | undefined, workspace: Workspace): string | undefined {
  const findings = brief.run?.state.findings.map(({ finding }) => finding) ?? [];
  const [doubt] = [HARD_CODED, MADE_UP_DATA, EQUALITY_LOOSENED].flatMap((code) => openAmong(findings, code, brief));
  if (doubt) return textOf(doubt.message);
  const place = proof && placeLeftOut(openAmong(findings, NOT_WIRED, brief), proof, brief, workspace);
  return place && textOf(messages.notUsedThere({ place }));
}

/** The change is only new code that nothing calls, and the request names not that code, but a place that lacks it. */
function placeLeftOut(unwired: Finding[], { lines }: Proof, brief: Brief, workspace: Workspace): string | undefined {
  const { request = '', changes } = brief;
  const isUnwired = ({ path, from }: Proof['lines'][number]): boolean =>
    unwired.some(({ file, line = 0 }) => file === path && from >= line);
  if (unwired.length === 0 || !lines.every(isUnwired)) return undefined;
  const words: string[] = request.match(/[\p{L}\p{N}_$]+/gu) ?? [];
  const defined = unwired.map(({ file = '', line = 0 }) => {
    const head = readText(join(workspace.root, file))?.split('\n')[line - 1] ?? '';
    return /([\w$]+)\s*[(=:<{]/.exec(head)?.[1] ?? '';
  });
  if (defined.some((name) => words.includes(name))) return undefined;
  const isLeft = (path: string): boolean => isSource(path) && !changes.some((change) => change.path === path);
  const called = [...request.matchAll(/([\w$]{3,})\(\)/g)].map(([, name = '']) => name);
  const holders = filesMentioning(workspace, called).filter(isSource);
  if (holders.length > 0) return holders.every(isLeft) ? holders[0] : undefined;
  const named = new Set(words.map((word) => word.toLowerCase()));
  const isNamed = (path: string): boolean => isSource(path) && named.has(stemOf(path).toLowerCase());
  const places = workspace.files().filter(isNamed);
  return places.find((path) => isLeft(path) && !defined.some((name) => name.toLowerCase().includes(stemOf(path))));
}
