// Nothing is checked twice: not for each row of a matrix, nor by a script and by another that calls it.
import { lineOf, type ShellStep, toolKind } from '@keelson/shell/checks';

/** What one run of a tool looks at. */
export interface Cover {
  /** With its folder and subcommand. */
  tool: string;
  /** Settings that make it look at other files. */
  variant: string;
  /** Empty for everything. */
  scope: string[];
}

const SUBCOMMAND = /^(?:(?:go|cargo|deno|bun|ruff|biome|golangci-lint|playwright|dotnet|mix|next|vite) [a-z-]+|\S+)/;
const PICKS_FILES = /^(?:--config|--?tags|--manifest-path|--settings|--env|--environment|--target)$/;
const NARROWS = /^(?:--project|--filter|--package|--test|--grep|--?run|--testPathPatterns?|-[kmtpg])$/;
const IS_PATH = /^[^-].*[/*]|^[a-z_][\w-]*(?:\.\w+)?$/i;
/** Flags that stand alone, so that a bare word after one is an operand. */
const SWITCHES =
  /^(?:-\w*[vqxsl]|--(?:check\S*|diff|run|no-\S+|verbose|quiet|coverage|strict|all\S*|cache|ci)|-race|--)$|=/;

export function coverOf({ words, folder }: Pick<ShellStep, 'words' | 'folder'>): Cover {
  const line = lineOf(words)
    .replace(/ \+\S+/, '')
    .replace(/^(?:richgo test|gotestsum)/, 'go test')
    .replace(/^cargo (?:nextest run|llvm-cov(?: nextest)?|tarpaulin)/, 'cargo test')
    .replace(/^vitest (?:--)?run\b/, 'vitest')
    .replace(/^biome ci/, 'biome check')
    .replace(/^go fmt/, 'gofmt');
  const tool = SUBCOMMAND.exec(line)?.[0] ?? '';
  const args = line.slice(tool.length).split(' ').filter(Boolean);
  const [variant, scope]: [string[], string[]] = [[], []];
  for (const [at, arg] of args.entries()) {
    const [flag = '', value = args[at + 1]] = arg.split(/=(.*)/);
    const before = args[at - 1] ?? '';
    const isConfig = /tsc$/.test(tool)
      ? /^(?:-p|--project)$/.test(flag)
      : flag === '-c' && /^(?:vitest|jest|deno|eslint|playwright)/.test(tool);
    if (PICKS_FILES.test(flag) || isConfig)
      variant.push(/^(?:\.\/?|(?:\.\/)?tsconfig\.json)$/.test(value ?? '') ? '' : `${value}`);
    else if (NARROWS.test(flag) && flag !== '--run') scope.push(`${flag}=${value}`);
    else if ((!before.startsWith('-') || SWITCHES.test(before)) && IS_PATH.test(arg) && arg !== './...')
      scope.push(arg.replace(/^\.\/|\/$/g, ''));
  }
  // Go looks at one folder unless it is told otherwise.
  if (/^go (?:test|vet|build)/.test(tool) && scope.length === 0 && !args.includes('./...')) scope.push('.');
  // A build and a check of types may be one program.
  if (/^(?:mvn|gradle)|tsc$/.test(tool)) variant.push(`${toolKind(words)}`);
  return { tool: `${folder} ${tool}`, variant: variant.join(''), scope: scope.filter(Boolean) };
}

/** Without operands these run everything. Others then run a default folder, or nothing. */
const RUNS_ALL =
  / (?:vitest|jest|pytest|prettier|eslint|mypy|black|flake8|gofmt|(?:go|cargo|ruff|biome|playwright|golangci-lint) \S+)$/;

function includes(wide: Cover, narrow: Cover, anyVariant: boolean): boolean {
  if (wide.tool !== narrow.tool) return false;
  // Build tags add files to those that have none.
  const addsFiles = narrow.variant === '' && / go \S+$/.test(wide.tool);
  if (wide.variant !== narrow.variant && !anyVariant && !addsFiles) return false;
  if (wide.scope.length === 0) return narrow.scope.length === 0 || RUNS_ALL.test(wide.tool);
  const isWithin = (path: string): boolean =>
    wide.scope.some((outer) => path === outer || path.startsWith(`${outer}/`));
  return narrow.scope.length > 0 && narrow.scope.every(isWithin);
}

interface Covering {
  command: string;
  covers: Cover[];
  cannotRun?: string;
  /** The step of a matrix that it came from. */
  step?: object;
  /** That step, as one row fills it in. */
  script?: object;
}

/** Of two that do the same, the earlier stays, unless only the later can run. */
export function distinct<Check extends Covering>(checks: Check[]): Check[] {
  const kept = new Set(checks);
  for (const check of checks.toReversed()) {
    const rivals = [...kept].filter((other) => other !== check && (!other.cannotRun || check.cannotRun));
    // Rows that only fill in other settings repeat a check. Rows that name other scripts do not.
    const isOtherRow = (other: Check): boolean => other.step === check.step && other.script !== check.script;
    const isDone = (cover: Cover): boolean =>
      rivals.some((other) =>
        other.covers.some((wide) => includes(wide, cover, isOtherRow(other) && check.command.includes(cover.variant))),
      );
    const isRepeat = rivals.some(({ command }) => command === check.command);
    if (isRepeat || (check.covers.length > 0 && check.covers.every(isDone))) kept.delete(check);
  }
  return [...kept];
}
