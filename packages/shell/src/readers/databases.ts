import { isTemp, pathOf } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { groundOf } from '../glob.ts';
import { isLiteral } from '../marks.ts';
import { baseName } from '../paths.ts';
import { lists, type Program } from '../program.ts';
import { type Call, lose, raise } from '../scope.ts';
import { runUnseenInput } from '../scripts.ts';
import { isTestDatabase, scanQuery } from '../sql.ts';

/** A client whose row names the flag for a query. Without that flag the queries come on standard input. */
export function database(call: Call, parsed: Parsed, _: string[], row: Program): undefined {
  const queryFlags = Object.keys(row.options ?? {})[0] ?? '';
  if (valuesOf(parsed, queryFlags).length > 0) return;
  if (call.input === undefined) runUnseenInput(call, 'sql');
  else scanQuery(call, call.input);
}

export function sqlite(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  const [file = ':memory:', ...operands] = parsed.operands;
  const path = pathOf(scope, file);
  const isThrowaway = file === ':memory:' || isTemp(scope, path) || isTestDatabase(baseName(path));
  const queries = [...valuesOf(parsed, '-cmd -c -s'), ...operands];
  if (operands.length === 0 && !has(parsed, '-c -s -version')) {
    if (call.input === undefined && isThrowaway) raise(scope, 'unknown');
    else if (call.input === undefined) runUnseenInput(call, 'sql');
    else queries.push(call.input);
  }
  if (has(parsed, '-init -A')) raise(scope, 'unknown');
  for (const query of queries) scanQuery(call, query, isThrowaway);
  // Opening a database that is not there makes it.
  const isNew = file !== ':memory:' && isLiteral(path) && groundOf(scope)?.kindOf(path) === 'missing';
  if (isNew && !has(parsed, '-readonly --readonly')) raise(scope, 'write');
}

const REDIS_READS =
  'get mget keys scan type ttl pttl exists info ping dbsize strlen hget hmget hgetall hkeys hlen lrange llen lindex smembers scard sismember zrange zcard zscore xrange xlen xinfo monitor time';

export function redis(call: Call, parsed: Parsed): undefined {
  if (has(parsed, '--eval --rdb --pipe --cluster')) return void raise(call.scope, 'unknown');
  if (has(parsed, '--scan')) return;
  const lines = parsed.operands.length > 0 ? [parsed.operands.join(' ')] : call.input?.trim().split('\n');
  if (!lines) raise(call.scope, 'unknown');
  for (const line of lines ?? []) {
    const command = line.trim().split(' ')[0]?.toLowerCase() ?? '';
    if (lists('flushall flushdb', command)) lose(call, 'data', line);
    else if (!lists(REDIS_READS, command)) raise(call.scope, 'write');
  }
}
