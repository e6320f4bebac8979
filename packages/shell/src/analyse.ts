import { placesOf, resolve } from './paths.ts';
import { runPowerShell } from './powershell.ts';
import { emptyAnalysis, type Scope } from './scope.ts';
import { scanQuery } from './sql.ts';
import { sweep } from './sweep.ts';
import type { Analysis, Setting } from './types.ts';
import { runText, runTraps } from './walk.ts';

const LONGEST_COMMAND = 2_000_000;
/** Enough for some thousands of commands. */
const FUEL = 20_000;
const LOOKUPS = 400;

function startScope(setting: Setting, found: Analysis): Scope {
  const places = placesOf(setting);
  return {
    trace: {
      setting,
      places,
      found,
      seen: new Set(),
      made: new Map(),
      moved: new Map(),
      facts: new Set(),
      program: 'sh',
      traps: [],
      probing: false,
      fuel: FUEL,
      lookups: LOOKUPS,
      depth: 0,
      cutShort: false,
    },
    cwd: resolve(places, places.root, setting.cwd),
    folderStack: [],
    variables: new Map(),
    exported: {},
    functions: new Map(),
    guessed: false,
    remote: false,
  };
}

function completes(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** Says what a command would do, without running it. Never throws: what cannot be analysed is `unknown`. */
export function analyse(command: string, setting: Setting): Analysis {
  const found = emptyAnalysis();
  let isWhole = false;
  completes(() => {
    if (command.length > LONGEST_COMMAND) return;
    const scope = startScope(setting, found);
    // Text saved on Windows reads like any other, and nobody may bring marks of their own.
    const text = command.replace(/^\uFEFF|\r(?=\n)|[\uFDD0-\uFDD9]/g, '');
    if (setting.dialect === 'powershell') runPowerShell(text, scope);
    else if (setting.dialect === 'sql') scanQuery({ program: 'SQL', args: [], input: undefined, scope }, text);
    else runText(text, scope);
    runTraps(scope.trace);
    isWhole = !scope.trace.cutShort;
  });
  if (!isWhole) {
    Object.assign(found, { effect: 'unknown', unlisted: true });
    const half = LONGEST_COMMAND / 2;
    const ends = command.length > LONGEST_COMMAND ? `${command.slice(0, half)}\n${command.slice(-half)}` : command;
    completes(() => sweep(ends, startScope(setting, found)));
  }
  return found.losses.length > 0 ? { ...found, effect: 'destructive' } : found;
}
