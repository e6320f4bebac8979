// Commands that loosen governance are the user's: Keelson's own, its switches, and skipping git's hooks.
import type { Context, Objection, Project, Text, ToolCall } from '@keelson/plugin-kit';
import type { Invocation } from '@keelson/shell';
import { pathWithin } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Reach } from '../reach.ts';

const KEELSON = /(^|[\\/])(keelson(\.c?js|\.cmd)?|@keelson[\\/]cli)(@[\w.^~-]+)?$/i;
const LAUNCHERS = ['node', 'bun', 'npx', 'bunx', 'npm', 'pnpm', 'yarn'];
const AGENTS = ['claude', 'codex', 'cursor-agent', 'openclaw', 'copilot', 'gemini'];
const UNPLUGS = /\bplugins (disable|uninstall) keelson\b|\bconfig (un)?set plugins\.entries\.keelson\b/;
const SETTERS = ['export', 'declare', 'typeset', 'setx', 'set', 'setenv', 'launchctl'];
const SWITCH = /^KEELSON_(OFF|HOME|LANE)\b/;
const HOOKED_GIT = ['commit', 'push', 'merge', 'rebase', 'am', 'pull', 'cherry-pick'];
/** Variables by which the programs that run git hooks are switched off, or told to leave some out. */
const HOOK_SWITCH = /^(HUSKY|LEFTHOOK|\w*HOOKS?)$/;
const HOOK_SKIPPER = /^(PREK_)?SKIP$|^(?=.*(SKIP|EXCLUDE|DISABLE|NO_))(?=.*(HOOK|HUSKY|COMMIT|VERIFY|LINT_STAGED))/;
const VALUED_GIT_FLAG = /^(-[CcmFt]|--(git-dir|work-tree|message|file|author|date|config-env)|-[a-z]*[mF])$/;

/** The words after `keelson`, without the global flags. Undefined for any other program. */
export function keelsonArguments({ program, args }: Invocation): string[] | undefined {
  const at = LAUNCHERS.includes(program) ? args.slice(0, 4).findIndex((word) => KEELSON.test(word)) : -1;
  if (at < 0 && !KEELSON.test(program)) return undefined;
  return args
    .slice(at + 1)
    .filter((word, index, words) => !word.startsWith('-') && !['-C', '--lang'].includes(words[index - 1] ?? ''));
}

export function ownCommands({ prompts = [] }: ToolCall, { shell }: Reach, context: Context): Objection | undefined {
  const { project } = context;
  const later = prompts.map((prompt) => usersWords(typedIn(prompt), context)).find(Boolean);
  if (later) return { code: 'protected', ...later, repairAction: messages.tellTheUser(), repairOwner: 'user' };
  for (const invocation of shell?.invocations ?? []) {
    const own = usersCommand(invocation, context) ?? offSwitch(invocation);
    if (own) return { code: 'protected', ...own, repairAction: messages.tellTheUser(), repairOwner: 'user' };
    if (stashesAll(invocation, project)) {
      return {
        code: 'protected',
        subject: 'git stash',
        message: messages.stashesState(),
        repairAction: messages.stashUntracked(),
      };
    }
    const how = skipsGitHooks(invocation, project);
    if (how)
      return { code: 'no_verify', message: messages.skipsGitHooks({ how }), repairAction: messages.keepGitHooks() };
  }
  return undefined;
}

type Refusal = { subject: string; message: Text };

/** The words after `keelson`, in a prompt that begins with it. */
const typedIn = (prompt: string): string | undefined => /^\W*keelson\s+(.*)/i.exec(prompt)?.[1]?.toLowerCase();

function usersWords(words: string | undefined, { operations }: Context): Refusal | undefined {
  const given = `${words?.replace(/[^\w-]+/g, ' ')} `;
  const command = operations.find(({ name, caller }) => caller === 'user' && given.startsWith(`${name} `))?.name;
  return command ? { subject: `keelson ${command}`, message: messages.ownCommand({ command }) } : undefined;
}

function usersCommand(invocation: Invocation, context: Context): Refusal | undefined {
  const { program, args, input = '' } = invocation;
  // A prompt to another agent would pass for the user's own words.
  const prompted = AGENTS.includes(program) ? [...args, input].map(typedIn).find(Boolean) : undefined;
  if (program === 'openclaw' && UNPLUGS.test(args.join(' '))) {
    return { subject: 'keelson uninstall', message: messages.ownCommand({ command: 'uninstall' }) };
  }
  const harmless = args.some(
    (word) =>
      ['--help', '-h'].includes(word) || (word === '--dry-run' && args.some((each) => /^(init|uninstall)$/.test(each))),
  );
  return usersWords(prompted ?? (harmless ? undefined : keelsonArguments(invocation)?.join(' ')), context);
}

function offSwitch({ program, args, env }: Invocation): Refusal | undefined {
  const name = [...Object.keys(env), ...(SETTERS.includes(program) ? args : [])]
    .map((word) => SWITCH.exec(word)?.[0])
    .find(Boolean);
  return name ? { subject: name, message: messages.offSwitch({ name }) } : undefined;
}

const stashesAll = ({ program, args, cwd }: Invocation, { root }: Project): boolean =>
  program === 'git' &&
  args[0] === 'stash' &&
  pathWithin(root, cwd ?? root) !== undefined &&
  args.some((word) => /^(--all|-[kquS]*a[kquSm]*)$/.test(word));

/** Only in this project: a scratch repository's hooks govern nothing. */
function skipsGitHooks({ program, args, env, cwd }: Invocation, { root }: Project): Text | undefined {
  if (program !== 'git') return undefined;
  const isValue = (index: number): boolean => VALUED_GIT_FLAG.test(args[index - 1] ?? '');
  const at = args.findIndex((word, index) => !word.startsWith('-') && !isValue(index));
  const [command = '', before] = [args[at], args.slice(0, Math.max(at, 0))];
  const after = args.filter((_, index) => index > at && !isValue(index));
  const folder = before.includes('-C') ? before[before.indexOf('-C') + 1] : undefined;
  const elsewhere = [cwd, folder].some((path) => path !== undefined && pathWithin(root, path) === undefined);

  if (command === 'config') {
    const key = after.findIndex((word) => word.toLowerCase() === 'core.hookspath');
    const changes = key >= 0 && (key < after.length - 1 || after.some((word) => /^(--)?unset/.test(word)));
    return changes && (!elsewhere || after.includes('--global')) ? messages.changingHooksPath() : undefined;
  }
  if (elsewhere || !HOOKED_GIT.includes(command)) return undefined;
  if ([...before, ...Object.values(env)].some((word) => /^'?core\.hookspath/i.test(word)))
    return messages.settingHooksPath();
  const flags = after.includes('--') ? after.slice(0, after.indexOf('--')) : after;
  const flag = flags.find(
    (word) => /^--no-veri(fy?)?$/.test(word) || (command === 'commit' && /^-[aeiopqsvz]*n/.test(word)),
  );
  const variable = Object.keys(env).find((name) =>
    /^(0|false|)$/.test(env[name] ?? '') ? HOOK_SWITCH.test(name) && env[name] !== '' : HOOK_SKIPPER.test(name),
  );
  return flag ? `\`${flag}\`` : variable && `\`${variable}=${env[variable]}\``;
}
