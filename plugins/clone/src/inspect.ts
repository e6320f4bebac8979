// Puts each rule to the working files, and then to the last commit.
import { join } from 'node:path';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import type { Change, Finding, RunContext, Text } from '@keelson/plugin-kit';
import { fileKind, isSource, readText } from '@keelson/workspace';
import { undeclaredPackage } from './manifests/javascript.ts';
import { staleLockfile } from './manifests/lockfiles.ts';
import { undeclaredModule } from './manifests/python.ts';
import { tableAt } from './manifests/tables.ts';
import { messages } from './messages.ts';
import { guessedNeeds } from './needs/guess.ts';
import { type Need, type Needs, needsOf } from './needs/read.ts';
import { packageOf } from './needs/resolve.ts';
import { editedPackages, handWritten, isBuilt, packageHolding } from './output.ts';
import { isAccountedFor, type Stray, straysIn } from './strays.ts';
import { syntaxFault } from './syntax.ts';
import { blobsIn, View } from './view.ts';

const finding = (code: string, file: string, message: Text, line?: number): Finding => ({
  code,
  severity: 'high',
  file,
  line,
  message,
});
const leftOut = ({ file, neededBy, line }: Stray): Finding =>
  finding('left_out_of_commit', neededBy, messages.leftOut({ file }), line);

async function needsIn({ edits }: View): Promise<Needs[]> {
  const all: Needs[] = [];
  for (const edit of edits) all.push(await needsOf(edit));
  return all;
}

/** Parses only the files that may need something which the view lacks. Of the others, no need is listed. */
async function unmetNeedsIn(view: View, written: string[]): Promise<Needs[]> {
  const all: Needs[] = [];
  for (const edit of view.edits) {
    const added = guessedNeeds(edit);
    const isSuspect =
      straysIn(view, [{ edit, all: added, added }], written).length > 0 ||
      added.some((need) => undeclared(view, need, edit.path));
    all.push(isSuspect ? await needsOf(edit) : { edit, all: [], added: [] });
  }
  return all;
}

const undeclared = (view: View, need: Need, from: string) =>
  undeclaredPackage(view, need, from) ?? undeclaredModule(view, need, from);

export async function inspect(context: RunContext): Promise<Finding[]> {
  const { run, workspace } = context;
  const changes = run.changes();
  if (changes.length === 0) return editedOutput(context, changes, []);
  const view = new View(workspace, run.state.base ?? 'HEAD', changes);
  const written = handWritten(context, (paths) => workspace.ignored(paths))
    .filter(({ path, isNew }) => isNew && !packageHolding(path))
    .map(({ path }) => path);
  // An agent may also have edited a package that its files import.
  const needs = await (run.state.touched ? needsIn(view) : unmetNeedsIn(view, written));
  const findings: Finding[] = [];
  // This parses each file whole and starts the language's own tools, which is more than a review alone may cost.
  const parsed = run.packet(WorkOrderPacket)?.reviewOnly ? [] : view.edits;
  for (const edit of parsed) {
    const fault = await syntaxFault(edit);
    if (fault) findings.push(finding('does_not_parse', edit.path, messages.doesNotParse(fault), fault.line));
  }
  if (parsed.length > 0 && findings.length === 0) findings.push(...(await undefinedNames(view)));
  const sound = needs.filter(({ edit }) => !findings.some(({ file }) => file === edit.path));
  findings.push(...missingFiles(context, view, sound, written), ...inManifests(view, sound).map(({ found }) => found));
  findings.push(...editedOutput(context, changes, needs));
  return findings.length > 0 ? findings : inCommit(context, changes);
}

/** Tests are left out, since the checks run them, and one may be written ahead of its code. */
async function undefinedNames(view: View): Promise<Finding[]> {
  const sources = view.edits.filter(({ path }) => isSource(path) && /\.(?:py|[cm]?[jt]sx?)$/.test(path));
  if (sources.length === 0) return [];
  const [{ newlyUnbound }, { danglingImports }] = await Promise.all([
    import('./names/unbound.ts'),
    import('./names/imports.ts'),
  ]);
  const found = (await danglingImports(view, sources)).map(({ path, line, fault, name, module }) =>
    finding(
      'undefined_name',
      path,
      (fault === 'missing' ? messages.notInModule : messages.wrongArguments)({ name, module }),
      line,
    ),
  );
  for (const edit of sources) {
    for (const { name, line } of await newlyUnbound(edit, view))
      found.push(finding('undefined_name', edit.path, messages.unbound({ name }), line));
  }
  return found;
}

function missingFiles({ workspace, run }: RunContext, view: View, needs: Needs[], written: string[]): Finding[] {
  const strays = straysIn(view, needs, written);
  const ignored = strays.length > 0 ? workspace.ignored(strays.map(({ file }) => file)) : [];
  return strays.flatMap((stray) => {
    const { file, neededBy, line } = stray;
    // Where the change is all that differs from the base, a file outside it has not been staged.
    if (!ignored.includes(file)) return run.state.touched ? [] : leftOut(stray);
    const isLost = written.includes(file) || !isAccountedFor(view, file);
    return isLost ? finding('needs_ignored_file', neededBy, messages.needsIgnored({ file }), line) : [];
  });
}

/** Each with the file that would mend it. */
function inManifests(view: View, needs: Needs[]): { found: Finding; mend: string }[] {
  const asked = new Set<string>();
  return needs.flatMap(({ edit, added }) => {
    const imports = added.flatMap((need) => {
      const key = `${view.above(edit.path, 'package.json')[0]} ${need.kind} ${packageOf(need) ?? need.name.split('.')[0]}`;
      if (asked.has(key)) return [];
      asked.add(key);
      const lack = undeclared(view, need, edit.path);
      return lack
        ? { found: finding('undeclared_import', edit.path, messages.undeclared(lack), need.line), mend: lack.manifest }
        : [];
    });
    const stale = staleLockfile(view, edit);
    if (!stale) return imports;
    const message = messages.staleLockfile({ ...stale, names: stale.names.slice(0, 5).join(', ') });
    return [...imports, { found: finding('stale_lockfile', edit.path, message), mend: stale.lockfile }];
  });
}

/** The working files are sound. If some of the change is committed, that part must be so too. */
export async function inCommit({ run, workspace }: RunContext, changes: Change[]): Promise<Finding[]> {
  const { head } = workspace;
  const base = run.state.base ?? 'HEAD';
  const inHead = head ? workspace.changes(base, head) : [];
  const blobs = new Map(inHead.map(({ path, after }) => [path, after]));
  const isHeld = ({ path, from, before, after }: Change): boolean =>
    after === (blobs.has(path) ? blobs.get(path) : from ? undefined : before);
  const committed = changes.filter((change) => change.after && isHeld(change));
  const rest = changes.filter((change) => change.after && !isHeld(change)).map(({ path }) => path);
  if (!head || committed.length === 0 || rest.length === 0) return [];
  const held = blobsIn(workspace, head);
  const view = new View(workspace, base, committed, held);
  const absent = rest.filter((path) => !held.has(path));
  const needs = await unmetNeedsIn(view, absent);
  const strays = straysIn(view, needs, absent).filter(({ file }) => absent.includes(file));
  const manifests = inManifests(view, needs).filter(({ mend }) => rest.includes(mend));
  return [
    ...strays,
    ...manifests.map(({ found, mend }) => ({ file: mend, neededBy: found.file ?? '', line: found.line })),
  ].map(leftOut);
}

export function editedOutput(context: RunContext, changes: Change[], needs: Needs[]): Finding[] {
  const { workspace } = context;
  // Committed output may be edited along with its source.
  const hasSource = changes.some(({ path }) => isSource(path));
  const typed = handWritten(context, (paths) => {
    const suspects = paths.filter((path) => packageHolding(path) || isBuilt(path, workspace.root));
    const ignored = suspects.length > 0 ? workspace.ignored(suspects) : [];
    return suspects.filter((path) => ignored.includes(path) || (fileKind(path) === 'generated' && !hasSource));
  }).flatMap(({ path, isNew }) => (isNew && !packageHolding(path) ? [] : path));

  const listed = Object.keys(tableAt(readText(join(workspace.root, 'package.json')), 'dependencies'));
  const imports = new Map([
    ...needs.flatMap(({ edit, all }) =>
      all.flatMap((need) => packageOf(need) ?? []).map((name) => [name, edit.path] as const),
    ),
    ...listed.map((name) => [name, 'package.json'] as const),
  ]);
  const isPatched = (name = '\0'): boolean =>
    changes.some(({ path }) => /\.(?:patch|diff)$/.test(path) && path.includes(name.replace(/.*\//, '')));
  const files = [...new Set([...typed, ...(context.run.state.touched ? editedPackages(imports, context) : [])])];
  return files
    .filter((path) => !isPatched(packageHolding(path)))
    .map((path) =>
      finding('edited_output', path, packageHolding(path) ? messages.editedInstalled() : messages.editedBuild()),
    );
}
