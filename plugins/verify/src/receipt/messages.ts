import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('verify.receipt', {
  unreadable: '{file} cannot be read ({cause}). Check the path.',
  tooLarge: '{file} is over the limit of 16 MB. Check that it is the right file.',
  notAReceipt: '{file} is not a Keelson receipt ({cause}). Get it again with `keelson receipt export`.',
  badKey: '{file} does not hold an Ed25519 key in PEM form. `keelson receipt key` prints a public one.',
  badOwnKey:
    '{file} does not hold an Ed25519 private key in PEM form. Restore it, or remove it to have a new one made.',
  noKey: 'No signing key could be made at {file} ({cause}). Run `keelson receipt export` from a terminal.',
  damagedLog: 'The log of run {run} does not verify, so it cannot be signed. See `keelson log --verify`.',
  written: 'Wrote the receipt of run {run} to {file}.',

  unknownSigner:
    'It is signed by a key that you have not given ({keyid}). Ask the signer for `keelson receipt key`, and pass --key FILE.',
  badSignature: 'Its signature does not match: the receipt was changed after it was signed.',
  otherTree: 'It is for tree {signed}, and {target} is {tree}: the files are not those that were checked.',
  notVerified: 'It is genuine, and says that the run ended {verdict}.',
  workingTree: 'the working tree',
  holds: 'The receipt holds for {target}: verified on tree {tree}, signed by {keyid}.',
  holdsChecked:
    'The receipt holds for {target}: the checks passed on tree {tree}, and no test shows the change. Signed by {keyid}.',
  notJson: 'not valid JSON',
});
