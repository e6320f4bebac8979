export { asKept, confine, isAgreed, leadsOut, linksOutOf, requireInside } from './boundary.ts';
export { setAsideBroughtState, takeBackBroughtState } from './brought.ts';
export { checkOut } from './check-out.ts';
export { type Command, type CommandResult, readOutput, redactOutput, runCommand, shellWords } from './command.ts';
export { addIgnored, type Copy, copyEntry, copyOf, rootIn } from './copy.ts';
export { decodeText } from './decode.ts';
export { checksum, sha256 } from './digest.ts';
export { bytesOf, type FileOnDisk, filesUnder, freeBytes, SHARE_OF_FREE_SPACE } from './disk.ts';
export { entryAt } from './entry.ts';
export { type FileKind, fileKind, isToolMade, type Sensitivity, sensitivity } from './file-kinds.ts';
export { readBytes, readText, readVersioned, uniqueSuffix, writeAtomically } from './files.ts';
export { gitProgramsIn, runGit, withoutRepository } from './git.ts';
export { copyInstalled, INSTALLED, stampOf } from './installed.ts';
export { editJsonc, lineOfNonJson, lineOfPath, parseJsonc } from './jsonc.ts';
export { learnSecrets } from './known-secrets.ts';
export { useLifelines } from './lifeline.ts';
export { isTestOf, stemOf } from './names-of-tests.ts';
export { nearestWith, type PrivateFolder, pathWithin, privateFolder, realPath, refuseHome } from './paths.ts';
export { attending, beat, isAttended, isPresent, type Presence } from './presence.ts';
export { type Repository, repositoryAt, sharedGitFolder, workTreeOf } from './repository.ts';
export {
  findSecrets,
  hiddenSpans,
  holdsSecret,
  REDACTED,
  redact,
  redactedCopy,
  redactedJson,
  type Secret,
  withoutKnownSecrets,
  withoutPassword,
} from './secrets.ts';
export { appendSection, cutSection, lineAt, lineEndOf } from './sections.ts';
export {
  familyOf,
  filesMentioning,
  isSource,
  isTestProgram,
  splitInlineTests,
  testsMentioning,
} from './source-files.ts';
export { stampFor } from './stamp.ts';
export { isStandIn } from './stand-ins.ts';
export { StoredObjects } from './stored-objects.ts';
export { onlyLineEndOf, type Traits, traitsOf } from './traits.ts';
export { type Change, pathsOf, type Status, Workspace } from './workspace.ts';
