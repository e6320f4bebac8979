// Clients of code hosts, and version control other than git.
import type { Program } from '../program.ts';
import { CHANGE, DRY, loses, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

const SYNC: Program = { ...CHANGE, syncs: true };
const topic = (more: Table = {}): Program => ({
  ...WRITE,
  bare: READ,
  commands: {
    ...more,
    'list ls view status diff checks watch get check verify trace item-list field-list': READ,
    download: CHANGE,
  },
});

export const forges = (): Table => ({
  'gh glab': {
    helps: true,
    bare: READ,
    valued: '-R --repo',
    commands: {
      'search status version help completion': READ,
      api: {
        reader: 'forge-api',
        valued: '-X -f -F -H -q -t -p --method --field --raw-field --header --jq --template --input --hostname --cache',
      },
      'pr mr': topic({
        'checkout co': { ...SYNC, when: { '-f --force': { loses: 'history' } } },
        'merge close': {
          ...WRITE,
          valued: '-b -t -c --body --subject --comment',
          when: { '-d --delete-branch': SYNC },
        },
      }),
      repo: topic({
        delete: loses('remote'),
        'clone fork create': CHANGE,
        sync: { ...SYNC, when: { '--force': { loses: 'remote' } } },
      }),
      'issue release gist secret variable project codespace': topic({
        'delete delete-asset remove': loses('remote'),
        'clone develop cp': CHANGE,
        ssh: UNKNOWN,
      }),
      auth: topic({ token: READ }),
      'run workflow ci label cache config alias ssh-key gpg-key ruleset org attestation': topic(),
      extension: topic({ 'exec create': UNKNOWN }),
    },
  },
  'hg sl': {
    commands: {
      'status st log diff cat annotate blame id identify summary root files heads parents paths': {
        ...READ,
        options: { '-o --output': 'generate' },
      },
      'purge strip': loses('uncommitted'),
      revert: { ...SYNC, when: { '-C --no-backup': { loses: 'uncommitted' } } },
      'update up': { ...SYNC, when: { '-C --clean': { loses: 'uncommitted' } } },
    },
  },
  svn: {
    commands: {
      'status st log diff di info list ls cat blame propget proplist': READ,
      revert: { ...SYNC, loses: 'uncommitted' },
      'update up switch merge': SYNC,
    },
  },
  jj: { commands: { 'status st log diff show': WRITE, 'new edit rebase undo abandon restore': SYNC } },
  'git-filter-repo bfg': { ...UNKNOWN, loses: 'history', when: { '--analyze': { ...DRY, effect: 'write' } } },
});
