// A request is a read only when its method is.
import { writeUnder } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { type Call, lose, raise } from '../scope.ts';

const isSafe = (method: string): boolean => /^(get|head|options)$/i.test(method);

export function curl({ scope }: Call, parsed: Parsed): undefined {
  const sends = parsed.flags.some(([name]) => /^(-[dFT]|--(data.*|json|form.*|upload-file))$/.test(name));
  const method = valuesOf(parsed, '-X --request').at(-1) ?? (sends && !has(parsed, '-G --get') ? 'POST' : 'GET');
  if (!isSafe(method)) raise(scope, 'write');
  if (has(parsed, '-O --remote-name --remote-name-all --output-dir')) writeUnder(scope, scope.cwd);
  if (
    has(parsed, '-K -Q --config --quote') ||
    valuesOf(parsed, '-w --write-out').some((format) => format.includes('%output'))
  ) {
    raise(scope, 'unknown');
  }
}

/** `gh api` posts as soon as it has a field, but a GraphQL query still only reads. */
export function forgeApi(call: Call, parsed: Parsed): undefined {
  const [endpoint = ''] = parsed.operands;
  const fields = valuesOf(parsed, '-f -F --field --raw-field');
  const query = fields.find((field) => field.startsWith('query='));
  const isQuery =
    endpoint === 'graphql' &&
    query !== undefined &&
    /^query=\s*(query\b|\{)/.test(query) &&
    !/\bmutation\b/.test(query);
  const sends = fields.length > 0 || has(parsed, '--input');
  const method = valuesOf(parsed, '-X --method').at(-1) ?? (sends ? 'POST' : 'GET');
  if (!isSafe(method) && !isQuery) raise(call.scope, 'write');
  const isWhole =
    /^\/?(repos\/[^/]+\/[^/]+(\/(git\/refs|releases|branches)\/.*)?|(orgs|projects|gists)\/[^/]+)\/?$/.test(endpoint);
  if (method.toUpperCase() === 'DELETE' && isWhole) lose(call, 'remote', endpoint);
}
