// Sorts the statements given to a database client by their first words. MongoDB's calls are here too.
import { hasGap } from './marks.ts';
import { type Call, lose, raise } from './scope.ts';
import { runScript } from './scripts.ts';

const TEXT_AND_COMMENTS = /'[^']*'|\$\$[\s\S]{0,100000}?\$\$|--.*|\/\*[\s\S]{0,10000}?\*\//g;
const READS =
  /^\(*(select|with|show|describe|desc|explain|values|table|use|begin|commit|rollback|pragma (table_|index_|foreign_key_(list|check)|database_list|integrity_check|\w+$))|^\\(d|l|x|c|q|z|sf|timing|pset|echo)|^\.(tables|schema|indexes|databases|headers?|mode|dump|width|show|dbinfo|quit|exit)\b|^db\.[\w.]*(find|count|stats|get|distinct|version)\w*\(/;
const CHANGES =
  /\b(insert|update|delete|merge|into|nextval|setval|pg_terminate_backend|pg_cancel_backend|lo_\w+|writefile|load_extension)\b|\.(insert|update|delete|remove|drop|save|create|rename|bulk|replace)\w*\(|\.find\w*and|\bfs\b|require\(/;
const WRITES =
  /^(insert|update|delete|merge|replace|create|alter|drop|grant|revoke|comment|analyze|reindex|refresh|set|pragma|vacuum$)\b/;
const LOSES =
  /^drop (table|database|schema|keyspace|owned)\b|^truncate\b|^alter table .* drop (?!constraint|index|default|not null|foreign|primary|key)|^(delete from|update) (?!.*\bwhere (?!(1 ?= ?1|true)$))|\.(dropdatabase|drop)\(|\.(deletemany|remove)\( ?(\{ ?\})? ?\)/;

export const isTestDatabase = (name: string): boolean =>
  /(^|[-_.\s"`])(test|tmp|temp|scratch)([-_.\d"`]|$)/i.test(name);

/** `isThrowaway`: the database holds nothing worth keeping. */
export function scanQuery(call: Call, query: string, isThrowaway = false): void {
  const { scope } = call;
  const statements = query.replace(TEXT_AND_COMMENTS, (text) => (text[0] === "'" || text[0] === '$' ? "''" : ' '));
  for (const written of statements.split(/;|^[ \t]*([.\\].*)/m)) {
    const statement = written?.trim().replace(/\s+/g, ' ').slice(0, 2000).toLowerCase();
    if (!statement) continue;
    const included = /^\s*(?:\.read|\\ir?|\\include|\\\.|source) +([^\s']+)/i.exec(written)?.[1];
    if (included && !isThrowaway) runScript(call, included, 'sql');
    const dropped = /^drop (?:database|schema|table) (?:if exists )?([^\s,]+)( cascade)?$/.exec(statement)?.[1];
    if (LOSES.test(statement) && !isThrowaway && !isTestDatabase(dropped ?? '')) lose(call, 'data', statement);
    else if (READS.test(statement) && !CHANGES.test(statement) && !/.\\/.test(statement)) continue;
    else raise(scope, WRITES.test(statement) && !hasGap(statement) ? 'write' : 'unknown');
  }
}
