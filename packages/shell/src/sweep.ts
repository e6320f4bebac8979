// The last resort for text that is broken or past a limit: look at each piece that starts like a dangerous command.
import { runPowerShell } from './powershell.ts';
import { type Scope, subshell } from './scope.ts';
import { runText } from './walk.ts';

const MOST_PIECES = 200;

export function sweep(text: string, scope: Scope): void {
  const { trace } = scope;
  if (trace.facts.has('sweeping')) return;
  trace.facts.add('sweeping');
  const pieces = new Set<string>();
  const starts =
    /(?:^|[;&|(`\n{]|\b(?:then|do|else|sudo|eval) )[ \t]{0,16}((?:\/[\w/]{1,24}\/)?(?:rm|Remove-Item|mv|cp|tee|sed|git|keelson|find|dd|shred|mkfs[.\w]{0,8}|terraform|kubectl|docker|psql|mysql|dropdb) [^;&|)`\n]{1,400})/g;
  for (const match of text.matchAll(starts)) {
    // Both ends are kept: padding comes before a danger as often as after it.
    if (pieces.size >= MOST_PIECES) pieces.delete([...pieces][MOST_PIECES / 2] as string);
    pieces.add(match[1] as string);
  }
  const run = trace.setting.dialect === 'powershell' ? runPowerShell : runText;
  for (const piece of pieces) {
    trace.fuel = Math.max(trace.fuel, 200);
    run(piece, subshell(scope));
  }
  trace.facts.delete('sweeping');
}
