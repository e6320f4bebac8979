// The jobs that GitLab CI would run for a merge request.
import { join } from 'node:path';
import { causeOf, textOf } from '@keelson/plugin-kit';
import { smallFile } from '../manifests.ts';
import { messages } from '../messages.ts';
import { listOf, type Site, type Table, tableOf, textsOf, yamlIn } from '../site.ts';
import { type Ci, isShipping, OF_THE_TOOLCHAIN, passedOn, STARTS_SERVICES } from './job.ts';

const MAX_NESTING = 6;
const OCCASIONAL = /CI_COMMIT_TAG(?! *== *null)|== *["'](?:schedule|web|trigger)/;

export function gitlabSteps(site: Site): Ci {
  const ci: Ci = { steps: [], partly: false, unreadable: [] };
  const sources = new Map<string, string>();
  const seen = new Set<string>();
  const load = (source: string): Table => {
    if (seen.has(source)) return {};
    seen.add(source);
    try {
      const { include, ...own } = yamlIn(smallFile(join(site.root, source)) ?? '');
      const included = listOf(include).map((item) => textsOf(tableOf(item).local ?? item)[0]);
      ci.partly ||= included.some((path) => !path || path.includes('://'));
      const outer = textsOf(included).map((path) => load(path.replace(/^\//, '')));
      for (const name of Object.keys(own)) sources.set(name, source);
      return Object.assign({}, ...outer, own);
    } catch (error) {
      ci.unreadable.push({ source, cause: causeOf(error) });
      return {};
    }
  };
  const all = load('.gitlab-ci.yml');

  const extended = (name: string, depth = 0): Table => {
    const job = tableOf(all[name]);
    const layers = [...(depth < MAX_NESTING ? textsOf(job.extends).map((base) => extended(base, depth + 1)) : []), job];
    return Object.assign({}, ...layers, { variables: Object.assign({}, ...layers.map(({ variables }) => variables)) });
  };
  const lines = (value: unknown, depth = 0): string[] =>
    listOf(value).flatMap((item) => {
      const [name = '', key = ''] = textsOf(tableOf(item).reference);
      return name && depth < MAX_NESTING ? lines(extended(name)[key], depth + 1) : textsOf(item);
    });
  const plain = (table: unknown) =>
    Object.fromEntries(
      Object.entries(tableOf(table)).map(([name, value]) => [
        name,
        String(tableOf(value).value ?? listOf(value)[0] ?? ''),
      ]),
    );

  for (const name of Object.keys(all).filter((key) => !key.startsWith('.'))) {
    const job: Table = {
      before_script: all.before_script,
      services: all.services,
      ...tableOf(all.default),
      ...extended(name),
    };
    if (
      !job.script ||
      name === 'pages' ||
      !runsForChanges(job) ||
      isShipping(`${name} ${job.stage === 'test' ? '' : job.stage}`)
    )
      continue;
    const text = [...lines(job.before_script), ...lines(job.script)].join('\n');
    const shared = plain(all.variables);
    const own = { ...plain(job.variables), ...plain(listOf(tableOf(job.parallel).matrix)[0]) };
    const env = passedOn({
      ...Object.fromEntries(Object.entries(shared).filter(([key]) => OF_THE_TOOLCHAIN.test(key))),
      ...own,
    });
    const hasServices = listOf(job.services).length > 0 || STARTS_SERVICES.test(text);
    ci.steps.push({
      script: {
        text,
        flags: '-eo pipefail',
        folder: site.root,
        variables: { CI_PROJECT_DIR: '.', CI_JOB_NAME: name, ...shared, ...own },
        env,
      },
      ...{ source: sources.get(name) ?? '', step: job, job },
      cannotTest: hasServices ? textOf(messages.needsServices()) : undefined,
    });
  }
  return ci;
}

function runsForChanges({ environment, when, allow_failure, only, rules }: Table): boolean {
  if (environment || when === 'manual' || when === 'never' || allow_failure === true) return false;
  const refs = textsOf(tableOf(only).refs ?? only);
  if (refs.length > 0 && refs.every((ref) => /^(?:tags|schedules|web|triggers)$/.test(ref))) return false;
  const isUsual = (rule: Table): boolean =>
    !/never|manual/.test(String(rule.when)) && !OCCASIONAL.test(String(rule.if));
  return !rules || listOf(rules).some((rule) => isUsual(tableOf(rule)));
}
