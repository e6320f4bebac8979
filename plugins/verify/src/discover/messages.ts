import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('verify', {
  // Why a check cannot run here.
  notInstalled: '{program} is not installed',
  needsServices: 'CI starts services for it',
  needsSecrets: 'CI gives it secrets',
  needsBrowsers: 'its browsers are not installed',
  otherSystem: 'CI runs it on {system}',
  onlyCiKnows: 'it needs a value that only CI has',
  doesHarm: 'it also runs `{step}`, which installs, publishes or rewrites files',
  rewritesBuild: 'it would rewrite the committed files in {folder}',
  hooksLeftOut: 'pre-commit would install these hooks, and they may rewrite files',
  unreadableCi: 'the file does not parse: {cause}',

  // The list.
  checksThatRun: 'Checks that will run:',
  checksThatCannot: 'Checks that cannot run here:',
  noneFound: 'No check was found. Name some under "checks" in .keelson/config.jsonc.',
});
