// The steps that GitHub Actions would run for a pull request.
import { join, relative, resolve } from 'node:path';
import { causeOf, textOf } from '@keelson/plugin-kit';
import type { Variables } from '@keelson/shell/checks';
import { globPattern } from '@keelson/workspace/glob';
import { smallFile } from '../manifests.ts';
import { messages } from '../messages.ts';
import { listOf, type Site, settingsAt, type Table, tableOf, textsOf, yamlIn } from '../site.ts';
import { commandOfAction } from './actions.ts';
import { interpolated, truthOf } from './expressions.ts';
import { type Ci, type CiStep, isShipping, OF_THE_TOOLCHAIN, passedOn, STARTS_SERVICES } from './job.ts';

const MAX_ROWS = 48;
const MAX_NESTING = 4;
const HERE = { darwin: 'macOS', win32: 'Windows' }[process.platform as string] ?? 'Linux';
const NEEDS_SECRET = /secrets\.(?!GITHUB_TOKEN|\w*(?:CODECOV|COVERALLS|TURBO|NX_))/;
const ONLY_FETCHES = /checkout|cache|\/setup-(?!env)|install|docker\/login/i;
const SERVICE_ACTION = /postgres|mysql|maria|mongo|redis|elasticsearch|kind-action|minikube|compose/i;

function triggersOf({ on }: Table): Table {
  return typeof on === 'string' || Array.isArray(on)
    ? Object.fromEntries(textsOf(on).map((name) => [name, {}]))
    : tableOf(on);
}

export function githubSteps(site: Site): Ci {
  const { changed } = site;
  const ci: Ci = { steps: [], partly: false, unreadable: [] };
  const workflows = site.files
    .filter((file) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(file))
    .flatMap((source) => {
      const text = smallFile(join(site.root, source)) ?? '';
      try {
        return /\b(?:pull_request|push|merge_group)\b/.test(text) ? { source, workflow: yamlIn(text) } : [];
      } catch (error) {
        ci.unreadable.push({ source, cause: causeOf(error) });
        return [];
      }
    });
  // A workflow for some branches only is the project's gate when no other is.
  for (const isGate of [true, false]) {
    let hasAny = false;
    for (const { source, workflow } of workflows.toSorted((a, b) => rankOf(a.source) - rankOf(b.source))) {
      const on = triggersOf(workflow);
      const event = ['pull_request', 'merge_group', 'push'].find((name) => name in on);
      const { branches, tags, paths, types } = tableOf(on[event ?? '']);
      const isEveryChange = event !== 'push' || !branches || textsOf(branches).some((name) => /^\*+$/.test(name));
      const isOccasional =
        event === 'pull_request' && types && !textsOf(types).some((type) => /opened|synchronize/.test(type));
      if (
        !event ||
        (tags && !branches) ||
        isOccasional ||
        isEveryChange !== isGate ||
        isShipping(`${source} ${workflow.name}`)
      )
        continue;
      const ref = event === 'push' ? 'refs/heads/main' : 'refs/pull/1/merge';
      const steps = workflowSteps({ site, ci, source, depth: 0 }, workflow, {
        github: { event_name: event, ref, workspace: '.' },
      });
      hasAny ||= steps.some(({ script }) => /test|lint|check|build/.test(script.text));
      if (!paths || changed.length === 0 || changed.some((file) => isListed(file, textsOf(paths))))
        ci.steps.push(...steps);
    }
    if (hasAny) break;
  }
  return ci;
}

/** Of two steps that do the same, that of the main workflow is kept. */
const rankOf = (source: string): number => (/\/(?:ci|tests?|main|build)\.ya?ml$/i.test(source) ? 0 : 1);

const isListed = (file: string, globs: string[]): boolean =>
  new RegExp(globPattern(globs.map((glob) => glob.replace(/\*\*(?=[^/])/, '**/*')))).test(file);

interface Reading {
  site: Site;
  ci: Ci;
  source: string;
  depth: number;
}

const filled = (table: unknown, context: Table): Variables =>
  Object.fromEntries(Object.entries(tableOf(table)).map(([name, value]) => [name, interpolated(value, context)]));

function inputsOf(declared: unknown, given: unknown, context: Table): Table {
  const presets = Object.entries(tableOf(declared)).map(([name, input]) => [name, tableOf(input).default ?? '']);
  const all = { ...Object.fromEntries(presets), ...tableOf(given) };
  return Object.fromEntries(
    Object.entries(all).map(([name, value]) => [
      name,
      typeof value === 'string' ? interpolated(value, context) : value,
    ]),
  );
}

function rowsOf(matrix: unknown): Table[] {
  const { include, exclude, ...axes } = tableOf(matrix);
  const product = Object.entries(axes).reduce<Table[]>(
    (rows, [key, values]) =>
      Array.isArray(values)
        ? values.flatMap((value) => rows.map((row) => ({ ...row, [key]: value }))).slice(0, 256)
        : rows,
    [{}],
  );
  const fits = (row: Table, part: unknown): boolean =>
    Object.entries(tableOf(part)).every(([key, value]) => !(key in axes) || row[key] === value);
  const extras = listOf(include).map((extra) => tableOf(extra));
  const rows =
    Object.keys(axes).length === 0 ? [] : product.filter((row) => !listOf(exclude).some((part) => fits(row, part)));
  const all = [
    ...rows.map((row) => Object.assign({}, row, ...extras.filter((extra) => fits(row, extra)))),
    ...extras.filter((extra) => !rows.some((row) => fits(row, extra))),
  ];
  return all.length > 0 ? all.slice(0, MAX_ROWS) : [{}];
}

function workflowSteps(reading: Reading, workflow: Table, outer: Table): CiStep[] {
  const { site, ci, depth } = reading;
  return Object.entries(tableOf(workflow.jobs)).flatMap(([id, value]) => {
    const job = tableOf(value);
    if (job.environment || isShipping(`${id} ${job.name}`)) return [];
    const { matrix } = tableOf(job.strategy);
    const hasOpenMatrix = JSON.stringify(matrix ?? '').includes('fromJ');
    const seen = new Set<string>();
    return rowsOf(matrix)
      .flatMap((row) => {
        const given = { ...outer, matrix: row, hasOpenMatrix };
        if (truthOf(job.if, given) === false || truthOf(job['continue-on-error'], given)) return [];
        const [uses] = textsOf(job.uses);
        if (uses && !uses.startsWith('./')) ci.partly = true;
        if (!uses) return jobSteps(reading, workflow, job, given);
        const called = uses.startsWith('./') && depth < MAX_NESTING ? settingsAt(join(site.root, uses)) : {};
        const inputs = inputsOf(tableOf(called, 'on', 'workflow_call').inputs, job.with, given);
        return workflowSteps({ ...reading, source: uses.slice(2), depth: depth + 1 }, called, {
          github: outer.github,
          inputs,
        });
      })
      .filter(({ script: { text, folder, env }, cannotRun }) => {
        const key = JSON.stringify([text, folder, env, cannotRun]);
        return !seen.has(key) && seen.add(key);
      });
  });
}

function jobSteps(reading: Reading, workflow: Table, job: Table, given: Table): CiStep[] {
  const { site, source } = reading;
  const machine = interpolated(JSON.stringify(job['runs-on']), given);
  const system = /windows/i.test(machine) ? 'Windows' : /macos/i.test(machine) ? 'macOS' : 'Linux';
  const shared = filled(workflow.env, given);
  const own = filled(job.env, { ...given, env: shared });
  const context = { ...given, runner: { os: system }, env: { ...shared, ...own } };
  const inherited = {
    ...Object.fromEntries(Object.entries(shared).filter(([name]) => OF_THE_TOOLCHAIN.test(name))),
    ...own,
  };
  const defaults = { ...tableOf(workflow, 'defaults', 'run'), ...tableOf(job, 'defaults', 'run') };
  const cannotRun = system === 'Linux' || system === HERE ? undefined : textOf(messages.otherSystem({ system }));
  let hasServices = job.services !== undefined;
  let hasSecrets = NEEDS_SECRET.test(JSON.stringify(job.env ?? ''));
  let isElsewhere = false;
  /** Where the job puts this project. */
  let top = site.root;

  const read = (steps: unknown, scope: Table, depth: number): CiStep[] =>
    listOf(steps).flatMap((value) => {
      const step = tableOf(value);
      if (isElsewhere || truthOf(step.if, scope) === false || truthOf(step['continue-on-error'], scope)) return [];
      const [uses = ''] = textsOf(step.uses);
      if (uses.startsWith('./') && depth < MAX_NESTING) {
        const action = {
          ...settingsAt(join(site.root, uses, 'action.yml')),
          ...settingsAt(join(site.root, uses, 'action.yaml')),
        };
        return read(
          tableOf(action.runs).steps,
          { ...scope, inputs: inputsOf(action.inputs, step.with, scope) },
          depth + 1,
        );
      }
      const inputs = filled(step.with, scope);
      // From here on, the job's folder holds another project.
      const [checksOut, isOther] = [
        uses.startsWith('actions/checkout'),
        /^[\w.-]+\/[\w.-]+$/.test(inputs.repository ?? ''),
      ];
      isElsewhere = checksOut && isOther && !inputs.path;
      if (checksOut && !isOther && inputs.path) top = resolve(site.root, inputs.path);
      // An action that is given secrets signs the job in somewhere.
      hasSecrets ||= !ONLY_FETCHES.test(uses) && NEEDS_SECRET.test(JSON.stringify(step.with ?? ''));
      const env = filled(step.env, scope);
      const text = uses
        ? commandOfAction(uses, inputs)
        : interpolated(step.run, { ...scope, env: { ...context.env, ...env } });
      hasServices ||= SERVICE_ACTION.test(uses) || STARTS_SERVICES.test(text ?? '');
      if (!text || /^(?:python|node)/.test(String(step.shell ?? defaults.shell))) return [];
      const folder = uses ? inputs['working-directory'] : (step['working-directory'] ?? defaults['working-directory']);
      const variables = { GITHUB_WORKSPACE: '.', ...context.env, ...env };
      const script = {
        text,
        flags: '-eo pipefail',
        variables,
        env: passedOn({ ...inherited, ...env }),
        folder: resolve(site.root, relative(top, resolve(site.root, interpolated(folder, scope)))),
      };
      const lacks = hasServices
        ? messages.needsServices()
        : (hasSecrets || NEEDS_SECRET.test(JSON.stringify(step.env ?? ''))) && messages.needsSecrets();
      return { script, source, step, job, cannotRun, cannotTest: lacks ? textOf(lacks) : undefined };
    });
  return read(job.steps, context, 0);
}
