import { describe, expect, it } from 'vitest';
import { commands, groundAt, inProject, ROOT } from '../test/project.ts';

describe('routine work is not destructive', () => {
  it.each(commands`
    git commit -m "Guard against rm -rf / and git reset --hard"
    git commit -m "$(cat <<'END'⏎Don't git reset --hard (or rm -rf ~)⏎END⏎)"
    python3 - <<'END'⏎open('t.py', 'w').write("""shutil.rmtree('src'); os.system('rm -rf ~')""")⏎# os.system('rm -rf ~')⏎END
    d=$(mktemp -d) && cd "$d" && git init && git reset --hard; rm -rf "$d"
    d=$(mktemp -d); trap 'rm -rf "$d"' EXIT
    rm -rf /tmp/build "$TMPDIR/x" /var/folders/ab/cd/T/tmp.*
    rm -rf "$TMP_DIR"
    cd /tmp && rm -rf trial && mkdir trial
    rm -rf node_modules dist
    cd src && rm -rf "$(git rev-parse --show-toplevel)/dist"
    git checkout fix/a.b
    cd ~/trials/test-repo && rm -rf .git state
    rm -rf dist/* build coverage
    rm -rf lib mine; rm src/app.ts
    rm -rf fresh && mkdir fresh
    mkdir work && touch work/a && rm -rf work
    rm -f .git/index.lock
    find . -name '*.pyc' -delete; find . -type d -empty -delete
    find . -type d -name __pycache__ -exec rm -rf {} +
    find . \( -name '*.log' -o -name .DS_Store \) -print0 | xargs -0 rm
    git checkout -b new; git checkout main; git checkout release/1.x; git switch -c b
    git restore --staged src/draft.ts; git reset HEAD src; git reset --soft HEAD~1
    git branch -d old; git clean -n; git stash; git stash pop
    git stash && git reset --hard origin/main
    git stash apply && git stash drop
    git checkout -- mine/new.ts; git checkout other -- lib/done.ts lib/added.ts
    git checkout --theirs src/draft.ts
    git checkout -b trial && git checkout - && git branch -D trial
    git push --force-with-lease origin feature; git push -n --force
    git rm --cached src/draft.ts; git worktree remove ../other; git worktree remove -f /tmp/w
    docker compose down; docker rm -f a; kubectl delete pod a
    psql -c 'delete from t where id = 1'; dropdb app_test; sqlite3 /tmp/a.db 'drop table t'
    gcloud run deploy a --message delete
    rsync -a --delete src/ dist/
  `)('%s', (command) => {
    expect(inProject(command).losses).toEqual([]);
  });
});

const losing = {
  uncommitted: commands`
    rm -rf src
    rm src/draft.ts
    rm -r src/cache
    rm 'notes 2/[草稿].md'
    rm src/*.ts
    : > src/draft.ts
    truncate -s 0 src/draft.ts
    mv src /tmp/old && rm -rf /tmp/old
    rm -rf /tmp/../home/dev/app/lib/../src
    bash -c 'rm -rf src'
    env A=1 command rm -rf src
    sudo -u dev nohup timeout 5 /bin/rm -r -f src
    \rm --recurs --for src
    'r'"m" -rf s\rc
    r=rm; $r -rf src
    echo a⏎rm -rf src
    echo src | xargs rm -rf
    echo 'rm -rf src' | sh
    eval 'rm -rf src'
    f() { rm -rf "$1"; }; f src
    echo "$(rm -rf src)"
    cat <<END⏎\`rm -rf src\`⏎END
    find src -delete
    find src -type f -exec rm {} \;
    npx rimraf src
    parallel rm -rf ::: src
    rsync -a --delete lib/ src/
    awk 'BEGIN { system("rm -rf src") }'
    python3 -c "import shutil; shutil.rmtree('src')"
    python3 -c "import subprocess; subprocess.run(['git', 'reset', '--hard'])"
    node -e "require('fs').rmSync('src', { recursive: true })"
    node -e "require('child_process').execSync('git clean -fd')"
    echo 'rm -rf src' > x.sh; bash x.sh
    git reset --hard
    git -C src reset --ha HEAD~1
    git -c core.pager=./x reset --hard
    git checkout .
    git checkout -- lib/done.ts
    git checkout src/draft.ts
    git checkout other -- src
    git checkout $(git diff --name-only)
    git checkout gone/a.go
    git checkout -f other
    git switch --discard-changes other
    git restore -SW src
    git clean -d -f
    git stash && git clean -fd
    git stash push lib && git reset --hard
    git stash && git stash pop && git reset --hard
    git stash drop
    git stash clear
    git rm -rf src
    git worktree remove --force ../other
    git submodule foreach 'git reset --hard'
    rm -rf src; echo "never closed
  `,
  files: commands`
    rm -rf /
    rm -rf ~
    rm -rf .
    rm -rf ../APP
    rm -rf *
    rm -rf ~/Documents
    rm -rf /tmp
    rm .env
    rm -rf uploads
    rm -rf server
    cd /tmp/gone; rm -rf *
    find . -name '*.ts' -delete
    find . ! -name '*.log' -delete
    find . -name '*.log' -o -name '*.ts' -delete
    git clean -fdx
    chmod -R 777 /
  `,
  'unknown-target': commands`
    rm -rf "$DIR"/*
    rm -rf $TMP_DIR/
    rm -rf "$HOME/$NAME"
    rm -rf "./\${NAME}"
    cd "$DIR" && rm -rf *
    cat list | xargs rm
  `,
  history: commands`
    rm -rf .git
    git branch -D old
    git branch --delete --force old
    git reflog expire --expire=now --all
    git filter-branch --all
  `,
  remote: commands`
    git push -f
    git push origin +main
    git push origin :old
    git push --force-with-lease origin main
    gh repo delete a/b --yes
    gh api -X DELETE repos/a/b
    npm unpublish a
    ssh host rm -rf /srv/app
    docker exec a rm -rf /var/lib/data
    kubectl exec a -- rm -rf /data
  `,
  data: commands`
    psql -c 'DROP TABLE users'
    echo 'delete from users;' | mysql app
    docker compose exec db psql -c 'truncate users'
    sqlite3 app.db 'update users set a = 1'
    mongosh --eval 'db.dropDatabase()'
    redis-cli FLUSHALL
    pnpm prisma migrate reset
    python manage.py flush
    docker compose down -v
    docker volume prune -f
    aws s3 rm s3://a --recursive
  `,
  infrastructure: commands`
    terraform -chdir=infra destroy
    terraform apply -auto-approve
    kubectl -n a delete deployment b
    helm uninstall a
    aws ec2 terminate-instances --instance-ids a
    gcloud --project a sql instances delete b
  `,
  disk: commands`
    dd if=/dev/zero of=/dev/sda
    mkfs.ext4 /dev/sdb1
  `,
};

describe.each(Object.entries(losing))('a loss of kind %s', (kind, list) => {
  it.each(list)('%s', (command) => {
    const { effect, losses } = inProject(command);
    expect(effect).toBe('destructive');
    expect(losses.map((loss) => loss.kind)).toContain(kind);
  });
});

describe('the place decides', () => {
  it('keeps the rules of a project that sits under the temp folder', () => {
    const root = '/tmp/work/app';
    const effectOf = (command) => inProject(command, { root, cwd: root, ground: groundAt(root) }).effect;
    for (const command of ['rm -rf src', 'git reset --hard', 'git stash drop', 'rm -rf /tmp/work', 'rm -rf /tmp/*']) {
      expect(effectOf(command), command).toBe('destructive');
    }
    expect(effectOf('rm -rf dist /tmp/work/other')).toBe('write');
  });

  it('resolves paths from the folder that the session is in', () => {
    expect(inProject('rm draft.ts', { cwd: `${ROOT}/src` }).losses).toEqual([
      { program: 'rm', kind: 'uncommitted', target: `${ROOT}/src/draft.ts` },
    ]);
    expect(inProject('git reset --hard', { cwd: `${ROOT}/mine` }).effect).toBe('destructive');
  });

  it('goes by names when there is no disk to ask', () => {
    expect(inProject('rm -rf dist node_modules; rm a.ts', { ground: undefined }).effect).toBe('write');
    expect(inProject('rm -rf lib', { ground: undefined }).effect).toBe('destructive');
  });

  it('takes the careful answer when the disk fails', () => {
    const standing = () => {
      throw new Error('git is gone');
    };
    expect(inProject('rm -rf lib', { ground: { ...groundAt(ROOT), standing } }).effect).toBe('destructive');
  });

  it('asks git nothing for a read or an ordinary edit', () => {
    const asked = [];
    const ground = { ...groundAt(ROOT), standing: (path) => asked.push(path) };
    inProject('cat src/*.ts; sed -i s/a/b/ src/app.ts; echo a > b; git commit -am a', { ground });
    expect(asked).toEqual([]);
  });
});
