// Ending processes by a name also ends the user's other programs of that name, and often the agent's own host.
import { pathOf } from './files.ts';
import { parseFlags } from './flags.ts';
import { groundOf } from './glob.ts';
import { hasGap, plain } from './marks.ts';
import { baseName } from './paths.ts';
import { lists } from './program.ts';
import { type Call, lose, type Scope } from './scope.ts';

const VALUED = '-u -U -g -G -P -s -t -F --signal --parent --pidfile --user';
const SEARCHES = 'grep egrep fgrep rg';

/** A path, a file, a port or several words single out one job. So does the name of one of the project's own programs. */
function isOnlyAName(scope: Scope, pattern: string): boolean {
  if (hasGap(pattern)) return false;
  return pattern.split(/\\?\|/).some((choice) => {
    const name = choice.replace(/[[\]^$()]|\.\*|\.(exe|app)$|^(\/usr)?(\/local)?\/s?bin\//gi, '').trim();
    if (!/^([a-z_-]*[\d.]{0,4}|Google Chrome)$/i.test(name)) return false;
    const isOwn = (folder: string): boolean => groundOf(scope)?.kindOf(pathOf(scope, folder + name)) === 'file';
    return !['', 'bin/', 'target/debug/'].some(isOwn) && name !== baseName(scope.trace.places.root);
  });
}

const isContainers = ({ program, args }: Pick<Call, 'program' | 'args'>, verbs: string): boolean =>
  lists('docker podman', program) && lists(verbs, args[args[0] === 'container' ? 1 : 0] ?? '');

/** The names by which a command picks processes. Undefined when it picks none, and empty when it picks them otherwise. */
function namesPicked({ program, args }: Call): string[] | undefined {
  const after = (flag: RegExp): string[] => args.filter((_, at) => flag.test(args[at - 1] ?? ''));
  if (lists('lsof fuser jobs', program)) return after(/^-\w*c$/);
  if (program === 'ps') return args.some((arg) => /^(-p|--p?pid)/.test(arg)) ? [] : [after(/^-C$/)[0] ?? ''];
  if (isContainers({ program, args }, 'ps ls'))
    return args.some((arg) => /^(-\w*[fln]|--(filter|la))/.test(arg)) ? [] : [''];
  if (program === 'taskkill') return after(/^\/+im$/i);
  if (lists('stop-process spps', program)) return after(/^-(process)?n/i);
  if (lists('get-process gps', program)) return /^-id/i.test(args[0] ?? '') ? [] : [args.at(-1) ?? ''];
  if (!lists('pgrep pidof pkill fkill killall', program)) return undefined;
  const { operands, flags } = parseFlags(
    args.filter((arg) => !/^-([A-Z]{3,}|\d+)$/.test(arg)),
    { valued: VALUED },
  );
  if (flags.some(([flag]) => lists('-P -F -g --parent --pidfile', flag)) || args.includes('-0')) return [];
  return operands.length > 0 || flags.some(([flag]) => /^-[uU]/.test(flag))
    ? [...operands, ''].slice(0, operands.length || 1)
    : [];
}

export function watchProcesses(call: Call): void {
  const { program, args, scope } = call;
  const { trace } = scope;
  if (scope.remote) return;
  if (trace.picked?.[0] === '' && lists(SEARCHES, program) && !args.includes('-v')) {
    trace.picked = args.filter((arg) => arg[0] !== '-').slice(0, 1);
    return;
  }
  if (program === 'awk' && trace.picked?.[0] === '') trace.picked = [/\/([^/]+)\//.exec(args.join(' '))?.[1] ?? ''];
  const named = namesPicked(call);
  const ends = lists('pkill fkill killall taskkill stop-process spps', program);
  const isPiped = lists('stop-process spps', program) && args.every((arg) => arg[0] === '-');
  const isFed =
    (program === 'kill' || isContainers(call, 'kill stop rm')) &&
    !args.includes('-0') &&
    args.some((arg) => hasGap(arg) && !/\$!|\bcat /.test(plain(arg)));
  if (named && !ends) trace.picked = named;
  const names = isFed || isPiped ? trace.picked : ends ? named : undefined;
  const name = names?.find((each) => isOnlyAName(scope, each));
  const endsAll = program === 'kill' && args.length > 1 && args.at(-1) === '-1';
  if (name !== undefined || endsAll) lose(call, 'processes', name || '*');
}
