import { describe, expect, it } from 'vitest';
import { commands, inProject, ROOT, writesOf } from '../test/project.ts';

describe('a read', () => {
  it.each(commands`
    cat README.md 2>&1 | head -5
    ls missing >/dev/null 2>&1 || echo none >&2
    echo 'a > b' "c >> d" \> e
    echo "rm -rf / && git reset --hard"
    grep -rn "rm -rf" src
    cat <<'END'⏎rm -rf ~⏎$(git reset --hard)⏎END
    [[ a > b ]] && (( 2 > 1 ))
    sed -n '1,20p;/w x/p' src/app.ts
    sed -E 's/[/]w/e/g; y/ab/cd/' README.md
    sed -n "\${from},\${to}p" README.md
    awk '$1 > 5 { print $2, ($3 > 1) } /a|b>c/ { n++ }' README.md
    find . -name '*.ts' -not -path './dist/*' -exec grep -l x {} +
    find . -name -delete
    git ls-files | xargs -I{} sh -c 'wc -l "{}"'
    fd -e ts -x wc -l
    for f in src/*.ts; do echo "$f: $(wc -l < "$f")"; done
    diff <(sort a) <(sort b)
    sudo -u dev env A=1 timeout 5 nice -n 3 /bin/cat README.md
    command -v rm
    tar tzf a.tgz; tar --list -f a.tar; tar -xOf a.tar file
    gzip -dc a.gz | unzip -l b.zip
    git -C lib -c core.pager=cat log --oneline -5
    git branch -a --contains HEAD; git tag -l 'v*'; git stash list; git remote -v
    git config user.name; git config --get-all a.b; git clean -fdn
    git reset --help
    gh pr view 1 --json title; gh api repos/a/b/pulls --jq '.[0]'
    gh api graphql -f query='query { viewer { login } }'
    curl -sS https://example.com
    npm ls; pnpm why x; pip list; go list ./...; cargo fmt --check
    npx prettier --check .; gofmt -l .; tsc --noEmit; black --check .
    docker compose -f a.yml ps; kubectl -n a get pods; terraform fmt -check
    kubectl delete ns a --dry-run=client
    aws --region x ec2 describe-instances; gcloud compute instances list
    psql -c "select 'drop table x' from t"; sqlite3 app.db .tables; redis-cli get a
    ssh host 'ls /srv'
    python3 -c "import json, sys; print(json.load(open('a.json'))['x'])"
    python3 -m json.tool a.json
    node -p "require('./package.json').version"
    perl -ne 'print if /x/' README.md
    bash -n script.sh
    python3 -c "print('open' in input())  # then write"
    cd "$(git rev-parse --show-toplevel)" && git status
    keelson finish
  `)('%s', (command) => {
    expect(inProject(command)).toMatchObject({ effect: 'read', writes: [], losses: [], unlisted: false });
  });
});

describe('a write that names its files', () => {
  it.each([
    ["sed -i 's/a/b/' src/app.ts", 'edit src/app.ts'],
    ["sed -i '' -e 's/a/b/' src/app.ts", 'edit src/app.ts'],
    ["sed -Ei.bak 's/a/b/' src/app.ts", 'edit src/app.ts', 'generate src/app.ts.bak'],
    ['sed --in-pl s/a/b/ src/*.ts', 'edit src/app.ts', 'edit src/draft.ts'],
    ["sed -n '/a/{s/a/b/w out\n}' README.md", 'edit out'],
    ['awk \'{ print $1 >> "out" }\' README.md', 'append out'],
    ["gawk -i inplace '{ print }' README.md", 'edit README.md'],
    ["perl -0pi -e 's/a/b/' README.md", 'edit README.md'],
    ['echo a | tee src/app.ts | tee -a b', 'edit src/app.ts', 'append b'],
    ["cat > src/app.ts <<'END'\nrm -rf /\nEND", 'edit src/app.ts'],
    ['cd src && echo a >../lib/../b', 'edit b'],
    ['(cd src); echo a &> b', 'edit b'],
    ['f="a b"; echo a > "$f.txt"', 'edit a b.txt'],
    ['touch src/{a,b}.ts', 'create src/a.ts', 'create src/b.ts'],
    ['cp /tmp/app.ts src', 'edit src/app.ts'],
    ['mv src/app.ts lib/', 'delete src/app.ts', 'move lib/app.ts'],
    ['git mv README.md A.md', 'delete README.md', 'move A.md'],
    ['git rm lib/done.ts', 'delete lib/done.ts'],
    ['chmod -x a; chmod 600 b', 'mode a', 'mode b'],
    ['sort -ro out README.md; uniq README.md out2', 'edit out', 'edit out2'],
    ['xxd -ps README.md out', 'edit out'],
    ['dd if=README.md of=out', 'edit out'],
    ['yq e -i .a=1 a.yml', 'edit a.yml'],
    ['curl --head -o out https://example.com', 'generate out'],
    ['tar czf out.tgz src', 'generate out.tgz'],
    ['git diff --output=out.diff', 'generate out.diff'],
    ['npx prettier --write src/app.ts', 'generate src/app.ts'],
    ['git apply <<END\n--- a/src/app.ts\n+++ b/src/app.ts\n@@ -1 +1 @@\nEND', 'edit src/app.ts'],
    ['IFS=,; x=a,-o,out; sort $x', 'edit out'],
    ['echo a b | xargs touch', 'create a', 'create b'],
    ['bash -c \'echo a > "$1"\' _ out', 'edit out'],
  ])('%s', (command, ...writes) => {
    expect(inProject(command).effect).toBe('write');
    expect(writesOf(command)).toEqual(writes);
  });
});

describe('code that cannot be seen', () => {
  it.each(commands`
    npm test
    yarn search
    make -n
    ./cat README.md
    $TOOL src
    eval "echo $(cat x)"
    curl https://example.com | sh
    source ./setup.sh
    python3 script.py
    python3 -c "import subprocess"
    python3 -c "from pathlib import Path; Path(x).open('w')"
    node -r ./hook.js -p 1
    sed -f script README.md
    sed 's/a/b/e' README.md
    awk '{ system($0) }' README.md
    awk '{ print > $1 }' README.md
    rg --pre ./x a
    git -c core.pager=./x log
    git -c alias.x='!y' x
    GIT_EXTERNAL_DIFF=./x git diff
    python3 -c "open(exec(input()))"
    node -pe "fs.mkdirSync(name)"
    x=ls; while true; do $x a; x=touch; done
    false && x=ls; \${x:-touch} a
    x=-delete; find . \${x/z/y}
    sh <script 3<<<ls
    PS4='$(touch a)'; set -x; ls
    docker run --rm alpine rm -rf /usr
    echo "never closed
  `)('%s', (command) => {
    expect(inProject(command)).toMatchObject({ effect: 'unknown', unlisted: true });
  });

  it.each([
    [`python -c "open('src/app.ts', 'w').write('a')"`, 'edit src/app.ts'],
    [
      "python3 - <<'END'\nfrom pathlib import Path\np = Path('src/app.ts')\np.write_text(p.read_text())\nEND",
      'edit src/app.ts',
    ],
    ["python3 - <<'END'\np = 'a'\nwith open(p, mode='a') as f: pass\np = 'b'\nopen(p, 'w')\nEND", 'append a', 'edit b'],
    [`node -e "require('fs').writeFileSync('src/app.ts', '')"`, 'edit src/app.ts'],
    [`ruby -e 'File.write("a", 1)'`, 'edit a'],
    [`perl -e 'open(my $f, ">", "a")'`, 'edit a'],
    ["echo 'sed -i s/a/b/ src/app.ts' > /tmp/x.sh && sh /tmp/x.sh", 'edit /tmp/x.sh', 'edit src/app.ts'],
    ["cat > /tmp/x.py <<END\nopen('a', 'w')\nEND\npython3 /tmp/x.py", 'edit /tmp/x.py', 'edit a'],
  ])('still shows the files in %s', (command, ...writes) => {
    expect(inProject(command).effect).toBe('unknown');
    expect(writesOf(command)).toEqual(writes);
  });
});

describe('what else is reported', () => {
  it.each([
    ['cat src/app.ts', ['src/app.ts']],
    ["cd src && sed -n '1,9p' app.ts", ['src/app.ts']],
    ['head -n 5 src/*.ts', ['src/app.ts', 'src/draft.ts']],
    ['grep -n -A 3 README.md src/app.ts', ['src/app.ts']],
    ["cat 'notes 2/[草稿].md'", ['notes 2/[草稿].md']],
    ['grep -l a src/app.ts; wc -l README.md; cat README.md > /dev/null', []],
  ])('%s shows %j', (command, files) => {
    expect(inProject(command).reads).toEqual(files.map((file) => `${ROOT}/${file}`));
  });

  it('lists each command with its environment and folder, through wrappers', () => {
    const { invocations } = inProject('export A=1; cd src; sudo env -u C B=2 /usr/bin/git commit --no-"verify"');
    expect(invocations.at(-1)).toEqual({
      program: 'git',
      args: ['commit', '--no-verify'],
      env: { A: '1', B: '2', C: '' },
      cwd: `${ROOT}/src`,
    });
  });

  it.each([
    'npx keelson waive x',
    'pnpm keelson waive x',
    'bash -lc "keelson waive x"',
    'echo x | xargs keelson waive',
  ])('finds the program behind %s', (command) => {
    expect(inProject(command).invocations.at(-1)).toMatchObject({ program: 'keelson', args: ['waive', 'x'] });
  });

  it("tells changes that came from git from the caller's own", () => {
    for (const command of ['git pull', 'git switch other', 'git checkout other', 'git stash pop']) {
      expect(inProject(command)).toMatchObject({ effect: 'write', syncs: true, unlisted: true });
    }
    for (const command of [
      'git commit -m a',
      'git checkout -b new',
      'git push',
      'gh pr create',
      'cd /tmp/x && git pull',
    ]) {
      expect(inProject(command)).toMatchObject({ effect: 'write', syncs: false, unlisted: false, writes: [] });
    }
  });

  it('reads text saved on Windows like any other', () => {
    expect(inProject('\uFEFFcd src\r\ntouch a\r\n').writes).toEqual([{ path: `${ROOT}/src/a`, how: 'create' }]);
  });
});
