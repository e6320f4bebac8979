// Database clients, and the tools that reset a schema.
import type { Program } from '../program.ts';
import { loses, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

const client = (query: string, valued: string, more: Program['options'] = {}): Program => ({
  reader: 'database',
  valued,
  options: { [query]: 'sql', ...more },
});
/** Runs the project's code, and empties a database when its arguments match. */
const resets = (pattern: string): Program => ({ ...UNKNOWN, matching: { [pattern]: { loses: 'data' } } });

export const databases = (): Table => ({
  'psql pgcli': {
    ...client('-c --command', '-h -p -U -d -v -F -P --host --port --username --dbname --set', {
      '-f --file': 'script',
      '-o -L --output --log-file': 'generate',
    }),
    when: { '-l --list': { reader: 'none' } },
  },
  'mysql mariadb': client('-e --execute', '-h -P -u -D -S --host --port --user --database', { '--tee': 'generate' }),
  'mongo mongosh': client('--eval', '-u -p --host --port', { '-f --file': 'script' }),
  'clickhouse-client sqlcmd cqlsh': client('-q -Q -e --query --execute', '-h -S -U -P -d -u -p', {
    '-i -f': 'script',
    '-o': 'generate',
  }),
  'sqlite3 sqlite duckdb': {
    reader: 'sqlite',
    longFlags: true,
    valued: '-cmd -c -s -init -separator -nullvalue -newline',
  },
  'redis-cli valkey-cli': { reader: 'redis', ordered: true, valued: '-h -p -a -n -u -s -r -i --user --pass --pattern' },
  'pg_dump pg_dumpall mysqldump': {
    ...READ,
    options: { '--file --result-file': 'generate' },
    when: { '-f -r -T --tab': UNKNOWN },
  },
  pg_isready: READ,
  'createdb createuser': WRITE,
  dropdb: { ...loses('data'), matching: { '(^|[ _-])(test|tmp|temp)([_-]\\w*|\\d*)$': { loses: '' } } },
  pg_restore: { ...UNKNOWN, when: { '-c --clean': { loses: 'data' } } },
  mongorestore: { ...WRITE, when: { '--drop': { loses: 'data' } } },
  mysqladmin: {
    ...WRITE,
    matching: { '(^| )(status|ping|version|processlist)$': READ, '(^| )drop ': { loses: 'data' } },
  },
  prisma: resets('^migrate reset|--force-reset|--accept-data-loss'),
  'drizzle-kit': resets('^push\\b.*--force'),
  console: resets('^(?!.*--env[= ]test)doctrine:((database|schema):drop|fixtures:load(?!.*--append))'),
  'rails rake': resets('^(?!.*RAILS_ENV=test).*\\bdb:(drop|reset|purge|truncate_all|schema:load|migrate:reset)\\b'),
  'django django-admin manage.py': resets('^(flush|reset_db)\\b|^migrate \\w+ zero'),
  artisan: resets('^(?!.*--env[= ]testing)(migrate:(fresh|reset|refresh)|db:wipe)'),
  'alembic flask': resets('^(db )?downgrade base'),
  'flyway liquibase': resets('(^| )(clean|drop-?[aA]ll)$'),
  'sequelize sequelize-cli typeorm knex mikro-orm ace': resets(
    'db:(drop|wipe)|schema:(drop|fresh)|migration:(fresh|reset)|undo:all|rollback --all',
  ),
  'diesel sqlx dbmate mix': resets('^(database |db |ecto\\.)?(drop|reset)\\b'),
  supabase: resets('^db reset|^projects delete|^stop .*--no-backup'),
});
