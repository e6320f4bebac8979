import { raise, type Scope } from './scope.ts';
import { sweep } from './sweep.ts';

export function runPowerShell(text: string, scope: Scope): void {
  raise(scope, 'unknown');
  sweep(text, scope);
}

export const runCmd = runPowerShell;
