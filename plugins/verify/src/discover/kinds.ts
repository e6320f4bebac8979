// What a step is for: a kind of check, or something that a check must never do.
import { join, posix, resolve } from 'node:path';
import { CHECK_KINDS, type CheckKind } from '@keelson/contracts/verify';
import { anyOf, delegationOf, everyStep, lineOf, readSteps, type ShellStep, toolKind } from '@keelson/shell/checks';
import { scriptFileOf } from '../script/steps.ts';
import { smallFile } from './manifests.ts';

const tokens = (words: string): RegExp => new RegExp(`(?:^|[^a-z])(?:${words})(?:$|[^a-z])`);
const spaced = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();

const HARMFUL_NAME = tokens('deploy|publish|release|install|upload|bump|upgrade|push|bootstrap');
const REWRITING_NAME = tokens('fix|write|update|gen|generate|codegen|sync|format|fmt|prettify|tidy');
const NO_CHECK_NAME = tokens(
  'watch|dev|serve|start|bench|benchmarks?|perf|fuzz|docker|image|clean|setup|prepare|deps|report|package|pack|dist|changed',
);
const SAYS_CHECK = tokens('check|verify|lint|tests?');
const NAMES: [CheckKind, RegExp][] = [
  ['types', tokens('type-?check(?:s|ing)?|types?|typings?|tsc|mypy|pyright')],
  ['format', tokens('format|fmt|prettier')],
  ['lint', tokens('lint(?:ers?|ing)?|eslint|vet|clippy|style')],
  ['build', /^(?:build|compile)(?:$|[^a-z])/],
  ['test', tokens('(?:run|unit)?tests?|unit|specs?|e2e')],
  ['build', tokens('build|compile')],
  ['lint', /^checks?(?:$|[^a-z])|[^a-z]check$/],
];

const baseOf = (name: string): string => spaced(/\.\w+$|^\.?\.?\//.test(name) ? posix.basename(name) : name);

/** A task that ships or installs something is not looked into. */
export const isHarmfulName = (name: string): boolean =>
  HARMFUL_NAME.test(baseOf(name)) && !/^(?:build|test)/.test(baseOf(name));
const rewritesByName = (name: string): boolean =>
  REWRITING_NAME.test(baseOf(name)) &&
  (!SAYS_CHECK.test(baseOf(name)) || tokens('fix|write|update').test(baseOf(name)));

/** What the name of a script, target or file says that it checks. */
export function kindOfName(name: string): CheckKind | undefined {
  const base = baseOf(name);
  if (HARMFUL_NAME.test(base) || NO_CHECK_NAME.test(base) || rewritesByName(name)) return undefined;
  return /^build[^a-z]/.test(base) ? 'build' : NAMES.find(([, pattern]) => pattern.test(base))?.[0];
}

/** The project's own program that a step starts: `node scripts/lint.js`, `./tools/check`. */
export function ownFileOf({ words }: Pick<ShellStep, 'words'>): string | undefined {
  const [program = '', first, second] = words;
  if (/^(?:bun|deno)$/.test(program)) return [first, second].find((word) => /\.[cm]?[jt]s$/.test(word ?? ''));
  return scriptFileOf(words) ?? (/^[^/].*\//.test(program) ? program : undefined);
}

/** Of a step that calls no script. */
export function kindOfStep({ words, folder }: Pick<ShellStep, 'words' | 'folder'>): CheckKind | undefined {
  const kind = toolKind(words);
  if (kind !== 'build' || !/^(?:vue-)?ts(?:c|go)\b/.test(lineOf(words))) return kind;
  const named = words.find((_, at) => /^(?:-p|--project|-b|--build)$/.test(words[at - 1] ?? '')) ?? '.';
  const config = resolve(folder, named.endsWith('.json') ? named : join(named, 'tsconfig.json'));
  return /"noEmit"\s*:\s*true/.test(smallFile(config) ?? '') ? 'types' : 'build';
}

/** For a command that a person configured. One that cannot be told counts as a test. */
export function kindOfCommand(command: string, folder: string): CheckKind {
  const steps = everyStep(readSteps({ text: command, folder }, (step) => delegationOf(step, smallFile)));
  const latest = (kinds: (CheckKind | undefined)[]) => CHECK_KINDS.findLast((kind) => kinds.includes(kind));
  return latest(steps.map((step) => (step.call ? kindOfName(step.call.name ?? '') : kindOfStep(step)))) ?? 'test';
}

const FLAGS = '(?: [-+]\\S+)*';
const HARMS = anyOf(
  // Installing.
  `(?:npm|pnpm|yarn|bun|deno)${FLAGS} (?:install|i|ci|add|update|up|upgrade|link|remove|dedupe|prune|rebuild|set|config)|yarn(?: --\\S+)*$`,
  `(?:pip[\\d.]*|pipx|poetry|pdm|pipenv|gem|bundle|composer|cargo|brew|mise|asdf|conda|mamba|playwright|cypress|pre-commit|dotnet tool)${FLAGS} (?:install|install-deps|add|sync|update|lock|require|binstall)`,
  'build|uv (?:sync|add|pip|lock|venv|tool|python|build)|go (?:get|install|mod (?:tidy|vendor|download|edit)|work|generate|fix)',
  'sudo|apt|apt-get|apk|dnf|yum|choco|rustup (?!run)\\S+|corepack|husky|curl|wget|ssh|scp|rsync',
  // Shipping.
  '\\S+(?: \\S+){0,2} (?:publish|deploy|release|upload|push|login)',
  'np|semantic-release|release-it|changelogen|goreleaser|gh|gh-pages|codecov|coveralls|goveralls|vercel|netlify|wrangler|kubectl|helm|aws|gcloud|az',
  '(?:terraform|pulumi) (?:apply|destroy|up)|(?:npm|changeset|lerna) version|(?:mvnw?|gradlew?) (?:\\S+ )*(?:deploy|install|publish\\w*)',
  // Rewriting.
  'git(?: -\\S+)* (?:add|commit|checkout|reset|clean|stash|restore|tag|apply|config|submodule|pull|merge|switch|clone|fetch)',
  '(?:sed|perl)(?: \\S+)* -\\w*i\\S*|automd|doctoc|lint-staged|pyupgrade|autoflake|sort-package-json|cargo fix|patch-package',
);
const REWRITING_FLAG = /^(?:--fix|--write|--update|--in-place|--apply)(?:$|[=-])/;

/** It installs, ships or rewrites. A known formatter does not count, as it has a checking form. */
export function doesHarm(step: Pick<ShellStep, 'words' | 'call'>): boolean {
  const { words, call } = step;
  if (call) return isHarmfulName(call.name ?? '');
  const line = lineOf(words);
  if (toolKind(words)) return /^(?:mvn|gradle)/.test(line) && HARMS.test(line);
  if (/^(?:echo|printf|rm|mkdir|cp|mv|cd|test|\[) /.test(line)) return false;
  const file = ownFileOf(step);
  const byName = file !== undefined && (isHarmfulName(file) || rewritesByName(file)) && !words.includes('--check');
  return byName || HARMS.test(line) || words.some((word) => REWRITING_FLAG.test(word));
}
