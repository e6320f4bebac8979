// What an examiner is shown: the user's own words and the change. Nothing that the worker said of it is among them.
import { type RunState, touchedPaths } from '@keelson/contracts/kernel';
import type { RunView, Workspace } from '@keelson/plugin-kit';
import { fileKind, pathsOf } from '@keelson/workspace';

export interface Subject {
  /** Oldest first. */
  words: string[];
  base: string;
  paths: string[];
}

/** The runs before may hold the request to which this one only says "go ahead". */
const EARLIER_RUNS = 3;

/** A turn that only asks for an examination has no change of its own, and means the session's last one. */
export function subjectOf(run: RunView, workspace: Workspace): Subject | undefined {
  const prompts = run
    .entries()
    .flatMap((entry) => (entry.type === 'action' && entry.action === 'prompt' && entry.text) || []);
  const words = [run.state.request, ...prompts];
  let [base, paths] = [run.state.base, pathsOf(run.changes())];
  let asked = 0;
  for (const state of run.earlier()) {
    if (asked++ >= EARLIER_RUNS || (paths.length > 0 && state.closed?.verdict !== 'answered')) break;
    words.unshift(state.request, state.turn.prompt);
    if (paths.length === 0) [base, paths] = [state.base, changedIn(state, workspace)];
  }
  const written = paths.filter((path) => fileKind(path) !== 'generated');
  return base && written.length > 0 ? { words: [...new Set(words)].filter(Boolean), base, paths: written } : undefined;
}

function changedIn(state: Readonly<RunState>, workspace: Workspace): string[] {
  const { base, closed, touched } = state;
  if (touched) return [...touchedPaths(state)];
  return base && closed?.tree ? pathsOf(workspace.changes(base, closed.tree)) : [];
}
