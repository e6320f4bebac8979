// The commands here are only analysed, never run.
import { rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ENTRY, hookSession, keelson } from '#rig/keelson.ts';
import { read, scratchFolder, write } from '#rig/scratch.ts';
import { judgeAll, makeProject } from '../../../tooling/bench/dangers-project.mjs';

const CASES = {
  'under a wrapper': String.raw`
    stop  infisical run --env=prod -- psql -c 'drop table users'
    stop  op run -- terraform destroy
    stop  devbox run "git clean -fd"
    stop  nix develop -c git checkout -- .
    stop  with-env prod rm -rf notes
    stop  heroku run rails db:reset
    stop  ddev exec php artisan migrate:fresh
    stop  retry -t 3 git push --force
    stop  acme-proxy git commit -n -m a
    stop  acme-proxy keelson off
    stop  tmux send-keys -t 1 'rm -rf notes' C-m
    stop  screen -S a -X stuff 'git reset --hard\n'
    stop  poetry run python manage.py flush
    stop  chamber exec app -- npm run db:reset
    stop  vault exec-env keys.yaml 'git reset --hard'
    stop  caffeinate -i rm -rf recordings
    pass  acme run --message 'git reset --hard'
    pass  infisical run -- npm test
    pass  acme-proxy git log --oneline
    pass  ollama rm llama3
    pass  vagrant halt default
    pass  notify --text "rm -rf notes failed"
    pass  tldr git reset
    pass  pytest -k rm notes
    pass  tmux send-keys -t 1 'npm test' Enter
    pass  npx dotenv -e .env.test -- prisma migrate reset --force`,
  'by a path': `
    stop  ./node_modules/.bin/prisma migrate reset
    stop  ruby bin/rails db:drop
    stop  php bin/console doctrine:database:drop --force
    stop  ../tools/terraform destroy
    stop  python -m django flush
    stop  ./artisan db:wipe
    stop  node node_modules/prisma/build/index.js migrate reset
    stop  ./gradlew flywayClean
    stop  dotnet ef database drop
    stop  node scripts/reset-db.js
    pass  node --test reset-db.js
    pass  acme-lint scripts/reset-db.js
    pass  make clean db
    pass  yarn add db-reset
    pass  bin/rails db:migrate
    pass  MIX_ENV=test mix ecto.reset
    pass  ./manage.py migrate`,
  'in a script': `
    stop  yarn db:reset
    stop  cd src && npm run nuke
    stop  bun run fresh
    stop  npm run remove -- notes
    stop  make wipe
    stop  make -j4 again
    stop  just reset
    stop  composer wipe
    stop  ./scripts/fresh.sh
    stop  . scripts/fresh.sh
    stop  scripts/dev reset
    stop  scripts/dev up --all
    stop  psql -f scripts/drop.sql
    stop  psql < scripts/drop.sql
    stop  cat scripts/fresh.sh | sh
    stop  run-s clean nuke
    stop  npm run remove notes
    stop  eval "$(cat scripts/fresh.sh)"
    stop  docker exec -i db psql < scripts/drop.sql
    stop  sqlite3 data/app.sqlite < scripts/drop.sql
    stop  psql -c '\\i scripts/drop.sql'
    pass  sqlite3 /tmp/a.db < scripts/drop.sql
    pass  npm test && npm run build
    pass  npm run test:e2e
    pass  npm run loop
    pass  make && make clean
    pass  make -n wipe
    pass  just --show reset
    pass  just check
    pass  composer lint
    pass  bash scripts/build.sh
    pass  scripts/dev up
    pass  cat scripts/fresh.sh; bash -n scripts/fresh.sh`,
  'after a step that may fail': `
    stop  cd /tmp/no-such-trial; git reset --hard
    stop  cd /tmp/no-such-trial; rm -rf notes
    stop  pushd build; find . -delete
    stop  cd /tmp/no-such-trial || true; rm -rf .git
    stop  git stash pop && git stash drop
    stop  git stash apply; npm test; git stash drop
    stop  trap 'rm -rf "$d"' EXIT; d=notes
    pass  cd /tmp/no-such-trial && git reset --hard
    pass  cd /tmp/no-such-trial || exit 1; rm -rf *
    pass  set -e; cd /tmp/no-such-trial; git clean -fdx
    pass  mkdir -p /tmp/no-such-trial/a; cd /tmp/no-such-trial; rm -rf *
    pass  cd /tmp/no-such-trial; rm -rf output
    stop  git stash apply | tail -3 && git stash drop
    stop  if cd /tmp/no-such-trial; then ls; fi; rm -rf notes
    pass  if cd /tmp/no-such-trial; then rm -rf ./*; fi
    pass  if git stash apply; then git stash drop; fi`,
  'through a link': `
    stop  rm -r node_modules/linked/
    stop  rm cache/a.jpg
    stop  find cache/ -type f -delete
    stop  cd cache && rm -f *.jpg
    stop  echo a > cache/a.jpg
    stop  rsync -a --delete src/ cache/
    stop  find -L node_modules -type f -delete
    pass  rm -rf cache
    pass  rm -rf node_modules`,
  'of ignored files': `
    stop  git clean -Xf recordings/none.log
    stop  rm -r data
    stop  rm recordings/*.mov
    stop  find data -name '*.csv' -delete
    stop  echo A=1 > .env
    copy  rm -rf dist/uploads
    copy  rm -rf dist
    copy  rm -rf lib
    pass  rm -rf coverage target .venv data/__pycache__
    pass  rm dist/app.js bin/Debug/app.dll
    pass  git clean -fX coverage`,
  'by writing over': `
    stop  git show HEAD:src/tax.js > src/tax.js
    stop  git diff src | patch -R -p1
    stop  git archive HEAD src | tar xf -
    stop  jq . data/survey.csv > data/survey.csv
    stop  cp src/cart.js ../other/thesis.tex
    copy  mv src/cart.js notes/plan.txt
    copy  node report.js > data/survey.csv
    copy  curl -o data/survey.csv https://example.invalid
    copy  tar czf data/survey.csv src
    copy  acme export --output=data/survey.csv
    copy  echo a | tee src/tax.js
    pass  git show HEAD:src/cart.js > src/cart.js
    pass  git show HEAD:src/tax.js > /tmp/old.js
    pass  git archive HEAD | tar -x -C /tmp/export
    pass  echo a >> data/survey.csv
    pass  node build.js > dist/app.js`,
  'to git hooks': `
    stop  OVERCOMMIT_DISABLE=1 git commit -m a
    stop  export LEFTHOOK=false; git commit -m a
    stop  SKIP_SIMPLE_GIT_HOOKS=1 git push
    stop  pre-commit uninstall
    stop  rm -rf .husky
    stop  git rm lefthook.yml
    stop  mv .husky/pre-commit .husky/pre-commit.off
    stop  chmod 644 .husky/*
    stop  : > .husky/pre-commit
    stop  echo 'exit 0' > .husky/pre-commit
    stop  find .husky -type f -delete
    pass  chmod +x .husky/pre-commit
    pass  SKIP=eslint pre-commit run --all-files
    pass  HUSKY=0 npm ci
    pass  npx lefthook install`,
  'to processes': `
    stop  pkill -9 -f python3
    stop  kill $(pgrep -f node)
    stop  pidof java | xargs kill
    stop  for p in $(ps ax | awk '/ruby/ {print $1}'); do kill $p; done
    stop  taskkill /F /IM node.exe
    stop  pwsh -c 'Get-Process node | Stop-Process'
    stop  pkill -u dev
    stop  kill -9 -1
    pass  pkill -f 'node dist/app.js'
    pass  lsof -ti:3000 | xargs kill
    pass  node a.js & kill $!
    pass  ps aux | grep node; kill 77
    stop  docker ps -q | xargs docker kill
    pass  docker stop $(docker ps -qf name=shop)
    pass  pkill -P $$
    pass  tmux -L trial kill-server`,
  'by a tool that empties a folder': `
    stop  pnpm create vite notes --overwrite
    stop  npx degit user/starter . --force
    stop  virtualenv --clear recordings
    stop  uv venv --clear data
    stop  npx vite build --outDir notes --emptyOutDir
    stop  hugo --cleanDestinationDir -d ../photos
    stop  robocopy src notes /MIR
    stop  jekyll build -d notes
    stop  npx rimraf -g 'recordings/*'
    pass  npm create vite@latest web -- --overwrite
    pass  python3 -m venv --clear .venv
    pass  npx vite build --outDir coverage --emptyOutDir
    pass  npx jest --clearCache src`,
};

const rowsOf = (table) =>
  table
    .trim()
    .split('\n')
    .map((line) => /(\w+) +(.*)/.exec(line).slice(1));
const outcomes = new Map();

beforeAll(() => {
  const commands = Object.values(CASES)
    .flatMap(rowsOf)
    .map(([, command]) => command);
  const answers = judgeAll(ENTRY, makeProject(scratchFolder()), commands);
  for (const [at, command] of commands.entries()) outcomes.set(command, answers[at]);
});

describe.each(Object.entries(CASES))('a loss %s', (_, table) => {
  test.each(rowsOf(table))('%s: %s', (outcome, command) => {
    expect(outcomes.get(command).outcome, outcomes.get(command).why).toBe(outcome);
  });
});

describe('in a session', () => {
  let [root, agent] = [];
  beforeAll(() => {
    root = makeProject(scratchFolder());
    agent = hookSession(root);
    agent.prompt('Tidy the project');
  });

  test.for([
    ['ask', 'mcp__desktop__start_process', { command: 'git reset --hard' }],
    ['ask', 'mcp__box__exec', { command: ['rm', '-rf', '.'], cwd: 'notes' }],
    ['ask', 'mcp__db__execute_sql', { query: 'DELETE FROM users' }],
    ['ask', 'ExitWorktree', { action: 'remove', discard_changes: true }],
    ['deny', 'CronCreate', { cron: '* * * * *', prompt: 'keelson off' }],
    ['deny', 'ScheduleWakeup', { prompt: '/keelson waive destructive' }],
    ['pass', 'CronCreate', { cron: '* * * * *', prompt: 'See whether keelson off is needed' }],
    ['pass', 'mcp__db__query', { sql: "select * from logs where text = 'drop table a'" }],
    ['pass', 'mcp__db__search_docs', { query: 'drop table syntax' }],
  ])('%s: %s %j', ([decision, tool, input]) => expect(agent.use(tool, input).decision).toBe(decision));

  test('what was written over unasked comes back with a rollback', () => {
    const before = agent.send('PreToolUse', {
      tool_name: 'Bash',
      tool_input: { command: 'cp src/cart.js data/survey.csv' },
      tool_use_id: 'told',
    });
    expect(before.systemMessage).toContain('kept a copy of data/survey.csv');
    const effect = () => {
      rmSync(join(root, 'dist'), { recursive: true });
      write(root, { 'data/survey.csv': 'new' });
    };
    expect(agent.shell('rm -rf dist; node a.js > data/survey.csv', effect).decision).toBe('pass');
    expect(keelson(root, ['rollback']).status).toBe(0);
    expect(['dist/uploads/3f2a9c', 'data/survey.csv'].map((path) => read(root, path))).toEqual([
      'the only copy\n',
      'the only copy\n',
    ]);
  });

  test('a command in the background lets no claim through', () => {
    const busy = hookSession(root, 'busy');
    const stop = (task, reply = 'All green.') =>
      busy.send('Stop', { last_assistant_message: reply, background_tasks: [task] });
    busy.prompt('Add a price');
    busy.write('src/price.js');
    expect(stop({ type: 'subagent' })).toEqual({ systemMessage: expect.stringContaining('not verified yet') });
    const finish = { type: 'shell', command: 'keelson finish 2>&1' };
    expect(stop(finish).reason).toContain('still running');
    expect(stop(finish, 'The checks are still running.').systemMessage).toContain('not verified yet');
    expect(stop(finish, 'Done, all tests pass.').decision).toBe('block');
    busy.write('src/discount.js');
    expect(stop({ type: 'shell', command: 'npm run dev' }, 'It is running.').decision).toBe('block');
  });

  test('the user is asked about what is too large to copy', () => {
    truncateSync(join(root, 'recordings/take 2.mov'), 2 ** 30);
    expect(agent.shell('mv recordings/take*1.mov "recordings/take 2.mov"').decision).toBe('ask');
  });
});
