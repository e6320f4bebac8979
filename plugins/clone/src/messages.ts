import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('clone', {
  doesNotParse: 'It does not parse: {cause}',
  syntaxError: 'syntax error near `{text}`',
  unbound: 'It uses `{name}`, which nothing defines or imports, so this line would fail when it runs.',
  notInModule: 'It imports `{name}`, which {module} does not have, so this file would fail to load.',
  wrongArguments:
    'It calls `{name}` with arguments that its definition in {module} does not take, so this line would fail.',
  needsIgnored:
    'It needs {file}, which git ignores, so a clone would not have it. Move that file, or narrow the ignore rule.',
  leftOut: 'It needs {file}, which is not in the commit. Add that file with `git add`, and commit again.',
  undeclared: 'It imports {name}, which {manifest} does not list, so a fresh install may lack it. Add the dependency.',
  staleLockfile: '{lockfile} does not agree with it about {names}. Run `{command}`, and keep the result.',
  editedInstalled:
    "This is an installed package's file, so the edit is lost at the next install. Make the fix in the project's own code or in a committed patch, and install the package again.",
  editedBuild: 'A build writes this file, so the edit is lost at the next one. Edit the source, and build again.',
  at: '{file}: {why}',
  repair: 'Put that right and run `keelson finish`, or tell the user that the work holds only on this machine.',
});
