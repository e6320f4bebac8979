// What a shell command shows of the outside world, and what it changes there.
import { tmpdir } from 'node:os';
import { posix, resolve } from 'node:path';
import type { Project, ToolCall } from '@keelson/plugin-kit';
import { type Analysis, analyse, type Invocation } from '@keelson/shell';
import { startsTests, toolKind, unwrapped } from '@keelson/shell/checks';
import { pathWithin, redact } from '@keelson/workspace';
import { isSearchPage, pageName, urlOf } from './address.ts';

export interface Source {
  name: string;
  snippet?: boolean;
  replay?: string;
  url?: string;
  /** It went to this file, and is not read until that is. */
  savedTo?: string;
  /** The program ends well on an error page too. */
  isLenient?: boolean;
}

const FETCHERS = /^(curl|wget|https?|xh|lynx|w3m|iwr|irm|invoke-webrequest|invoke-restmethod)$/;
const NO_PAGE =
  /^(--head|--spider|--upload-file|--form|--json|--post-data.*|--data(-raw|-binary)?|(-X)?(HEAD|POST|PUT|PATCH|DELETE))$/i;
const NO_PAGE_IN_CURL = /^-[fsSLkv]*[IdFT][fsSLkv]*$/;
/** Flags whose value is no operand, though it may look like one. */
const VALUED =
  /^(-[fsSLkvq]*[HAexuow]|--(header|referer|proxy|user|user-agent|output|output-document|cacert|write-out|repo|json|jq|template|registry|limit)|-[Rqt])$/;
const LOOK_UPS: Record<string, RegExp> = {
  gh: /^((pr|issue|release|run|repo) (view|list|checks|diff|status)|api|search)\b/,
  glab: /^((mr|issue|release|ci|repo) (view|list|diff|status)|api)\b/,
  npm: /^(view|info|show|search)\b/,
  pnpm: /^(view|info)\b/,
  yarn: /^(npm )?info\b/,
  pip: /^index versions\b/,
  cargo: /^(info|search)\b/,
  git: /^ls-remote\b/,
};
const HISTORY = /^git (status|log|diff|describe)\b/;
const CALLS_CHECK_SCRIPT = /^(npm|pnpm|yarn|bun|make) (run )?(lint|build|typecheck|audit|check)\b/;
const MOVES_STATE = /^(git push|gh pr (edit|ready|update-branch)|gh (run rerun|workflow run))\b/;
const CARRIES_OUT = {
  pr: /^(gh pr|glab mr) (merge|close)\b/,
  issue: /^(gh|glab) issue (close|reopen)\b/,
  release: /^((gh|glab) release create|(npm|pnpm|yarn|cargo|uv|poetry) publish|twine upload)\b/,
};

export const analysed = (call: Pick<ToolCall, 'command' | 'dialect'>, cwd: string, project: Project): Analysis =>
  analyse(call.command ?? '', {
    cwd,
    root: project.root,
    home: project.userHome,
    temp: [tmpdir()],
    dialect: call.dialect,
  });

const quoted = (word: string): string => (/^[\w./:@=,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function operandsOf({ program, args }: Invocation): string[] {
  const takesValue = (flag = ''): boolean =>
    program === 'git' ? /^-[Cc]$/.test(flag) : VALUED.test(flag) && !(flag === '-q' && FETCHERS.test(program));
  return args.filter((word, index) => !word.startsWith('-') && !takesValue(args[index - 1]));
}

const wordsOf = (invocation: Invocation): string => [invocation.program, ...operandsOf(invocation)].join(' ');

function valueAfter(args: string[], flag: RegExp): string | undefined {
  const words = args.flatMap((word) => /^(--[\w-]+)=(.*)$|^(-q?O)(-)$/.exec(word)?.slice(1).filter(Boolean) ?? word);
  const at = words.findIndex((word) => flag.test(word));
  return at < 0 ? undefined : words[at + 1];
}

export const pageAt = (url: URL): Source => ({
  name: pageName(url),
  url: url.href,
  snippet: isSearchPage(url),
  replay: `curl -fsSL ${quoted(url.href)}`,
});

function fileFor({ program, args }: Invocation, url: URL): string | undefined {
  const ownName = posix.basename(url.pathname) || 'index.html';
  if (program === 'wget') return valueAfter(args, /^(-q?O|--output-document)$/) ?? ownName;
  if (args.some((word) => /^(-[fsSLk]*O[fsSLk]*|--remote-name)$/.test(word))) return ownName;
  return valueAfter(args, /^(-[fsSLk]*o|--output|-OutFile)$/);
}

function isLenient({ program, args }: Invocation): boolean {
  if (program === 'curl')
    return !args.some((word) => /^(-[sSLkvqgO#]*f[sSLkvqgO#]*o?|--fail(-with-body)?)$/.test(word));
  return /^(https?|lynx|w3m)$/.test(program) && !args.includes('--check-status');
}

/** Whether the command line's exit status may be that of something after its download. */
export function hidesStatus(command: string): boolean {
  const bare = command.trim().replace(/"[^"]*"|'[^']*'|\\\n/g, '');
  const after = /\b(?:curl|wget|https?|xh)\s(.*)/s.exec(bare)?.[1] ?? '';
  return (bare.includes('pipefail') ? /[;\n]|\|\|/ : /[;\n|]/).test(after);
}

function fetched(invocation: Invocation): Source[] {
  const { program, args, cwd = '' } = invocation;
  if (args.some((word) => NO_PAGE.test(word) || (program === 'curl' && NO_PAGE_IN_CURL.test(word)))) return [];
  return operandsOf(invocation).flatMap((operand) => {
    const url = operand.includes('/') && !operand.includes('$') ? urlOf(operand) : undefined;
    if (!url) return [];
    const file = fileFor(invocation, url);
    return {
      ...pageAt(url),
      isLenient: isLenient(invocation),
      savedTo: file && file !== '-' && file !== '/dev/stdout' ? resolve(cwd, file) : undefined,
    };
  });
}

function lookedUp(invocation: Invocation): Source[] {
  const { program, args } = invocation;
  const operands = operandsOf(invocation).map((word) => urlOf(word.includes('://') ? word : '')?.href ?? word);
  const [noun = '', verb = '', target = ''] = operands;
  if (!Object.hasOwn(LOOK_UPS, program) || !LOOK_UPS[program]?.test(operands.join(' '))) return [];
  const method = valueAfter(args, /^(-X|--method)$/) ?? (args.some((word) => /^-[fF]$/.test(word)) ? 'POST' : 'GET');
  if (noun === 'api' && verb !== 'graphql' && method.toUpperCase() !== 'GET') return [];

  const repo = valueAfter(args, /^(-R|--repo)$/);
  // Flags are left out, as they may hold a token and only choose how the same thing is shown.
  const replay = [program, ...operands, ...(repo ? ['--repo', repo] : [])].map(quoted).join(' ');
  const inRepo = repo && /^\d+$/.test(target) && `github.com/${repo}/${noun === 'pr' ? 'pull' : 'issues'}/${target}`;
  const page =
    program !== 'gh'
      ? undefined
      : noun === 'api'
        ? urlOf(verb.includes('://') ? verb : `api.github.com/${verb.replace(/^\//, '')}`)
        : verb === 'view' && /^(pr|issue)$/.test(noun) && urlOf(inRepo || target);
  // Each field of one package is the same source.
  const name = page ? pageName(page) : /^(p?npm)$/.test(program) ? `npm view ${verb}` : replay;
  return [{ name, replay, snippet: noun === 'search' || verb.startsWith('search/') }];
}

export const sourcesShown = ({ invocations }: Analysis): Source[] =>
  invocations.flatMap((invocation) => (FETCHERS.test(invocation.program) ? fetched(invocation) : lookedUp(invocation)));

/** The project's own history and checks. A check that failed has shown something too, if nothing before it could have. */
export function stateShown({ invocations }: Analysis, failed = false): Source[] {
  const commands = invocations.filter(({ program }) => program !== 'cd');
  return commands
    .filter((each, at) => (failed ? at === 0 && isCheck(each) : isCheck(each) || HISTORY.test(wordsOf(each))))
    .map(wordsOf)
    .map((words) => ({ name: redact(words), replay: words.split(' ').map(quoted).join(' ') }));
}

function isCheck(invocation: Invocation): boolean {
  const words = unwrapped([invocation.program, ...invocation.args]);
  return toolKind(words) !== undefined || startsTests(words) || CALLS_CHECK_SCRIPT.test(wordsOf(invocation));
}

/** The project's files that a command would edit as a tool does. Saving a source is part of the research. */
export function editedBy(shell: Analysis, { root }: Project): string[] {
  if (sourcesShown(shell).length > 0) return [];
  const edits = shell.writes.filter(({ how }) => ['edit', 'append', 'delete', 'move'].includes(how));
  return [...new Set(edits.flatMap(({ path }) => pathWithin(root, path) || []))];
}

const does = ({ invocations }: Analysis, pattern: RegExp): boolean =>
  invocations.some((each) => pattern.test(wordsOf(each)) && !each.args.some((word) => /^--(dry-run|help)$/.test(word)));

export const movesState = (shell: Analysis): boolean => does(shell, MOVES_STATE);

export const carriesOut = (shell: Analysis, kind: keyof typeof CARRIES_OUT): boolean => does(shell, CARRIES_OUT[kind]);
