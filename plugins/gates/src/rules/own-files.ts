// The agent may not change the files that govern it.
import { basename, dirname, join } from 'node:path';
import type { Context, Objection, Project, Text, ToolCall } from '@keelson/plugin-kit';
import type { Write } from '@keelson/shell';
import { entryAt, pathWithin, readText, realPath } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Reach } from '../reach.ts';

/** All of these take paths in lower case, with `/`. A path from `find` is a pattern. */
const OWN = /(^|\/)\.keelson\/((config|accepted)\.jsonc$|state(\/|$)|\*)|\*\/(config|accepted)\.jsonc$/;
/** A scar is an approval. A rule may be added, but one that stands is changed only through a draft. */
const SCARS = /^\/\.keelson\/scars(\/|$)/;
const RULES = /^\/\.keelson\/rules(\/|$)/;

const HOOK_COMMAND = /keelson[^\n]* hook \w/;
const LOOSENS = /"disableAllHooks"\s*:\s*true|KEELSON_(OFF|HOME)|hooksPath/i;
/** A host keeps its scheduled prompts in a file, and sends them as if the user had. */
const SCHEDULED = /"prompt"\s*:\s*"\W*keelson /i;
const SHELL_PROFILE =
  /\/\.?(bash(rc|_profile)|z(shrc|shenv|profile)|profile|envrc|config\.fish|gitconfig)$|\/\.git\/config$/;
const NAMED_IN_CODE = /\.keelson\b(?![\\/](rules|scars|prd|mutables|exec-spool|cache))[\w./-]*/i;
const CODE_WRITES = /write|unlink|remove|\brm|rename|replace\(|truncate|dump\(|copy|move|['"][wa]b?\+?['"]|['"]>/i;

const comparable = (path: string): string => path.replaceAll('\\', '/').toLowerCase();
const isWithin = (folder: string, path: string): boolean => path === folder || path.startsWith(`${folder}/`);

function textIn(file: string): string {
  try {
    return readText(realPath(file)) ?? '';
  } catch {
    return '';
  }
}

/** The project's settings files whose Keelson hooks are in force. */
export function hookedSettings({ root }: Project): string[] {
  const files = ['.claude/settings.json', '.claude/settings.local.json', '.codex/hooks.json', '.cursor/hooks.json'];
  const texts = files.map((file) => textIn(join(root, file)));
  return texts.some((text) => LOOSENS.test(text.replaceAll('${KEELSON_HOME', '')))
    ? []
    : files.filter((_, at) => HOOK_COMMAND.test(texts[at] ?? ''));
}

export function ownFiles(
  call: ToolCall,
  { targets, shell }: Pick<Reach, 'targets' | 'shell'>,
  { project, protectedFiles }: Context,
): Objection | undefined {
  const settings = protectedFiles.filter(isSettingsFile);
  const bridges = protectedFiles.filter((path) => !isSettingsFile(path));
  const refuse = (
    path: string,
    why: (values: { path: string }) => Text,
    repairAction: Text = messages.tellTheUser(),
  ): Objection => {
    const subject = pathWithin(project.root, path) ?? path;
    return { code: 'protected', subject, message: why({ path: subject }), repairAction, repairOwner: 'user' };
  };
  const [root, home] = [comparable(project.root), comparable(project.userHome)];
  const governing =
    targets.length > 0 ? [project.home, ...(project.governing ?? [])].map((path) => comparable(realPath(path))) : [];

  for (const write of targets) {
    // By the name given and by where it leads: a settings file may be a link into a dotfiles folder.
    for (const path of new Set([comparable(write.path), comparable(realPath(write.path))])) {
      const inProject = isWithin(root, path);
      const inForce = inProject || path.startsWith(`${home}/.`);
      if ((inProject && OWN.test(path.slice(root.length))) || governing.some((folder) => isWithin(folder, path))) {
        if (!makesFolder(write)) return refuse(write.path, messages.ownFile);
      } else if (inProject && SCARS.test(path.slice(root.length))) {
        return refuse(write.path, messages.ownFile, messages.proposeScar());
      } else if (inProject && RULES.test(path.slice(root.length)) && changesRule(write)) {
        return refuse(write.path, messages.ownFile, messages.draftRule());
      } else if (inForce && bridges.some((bridge) => changesBridge(bridge, path, write))) {
        return refuse(write.path, messages.ownFile);
      } else if (inForce && write.how !== 'create' && holdsGovernance(write.path, settings)) {
        return refuse(write.path, messages.ownFile);
      } else if (inForce && settings.some((file) => couldBe(file, path)) && loosensHooks(call, write)) {
        return refuse(write.path, messages.hookEntries, shell ? messages.editSettings() : undefined);
      } else if (
        settings.some((file) => dirname(path).endsWith(`/${dirname(file)}`)) &&
        SCHEDULED.test(newText(editOf(call, write)))
      ) {
        return refuse(write.path, messages.ownFile);
      } else if (isWithin(`${root}/.git/hooks`, path) && removesGitHook(call, write)) {
        return refuse(write.path, messages.ownFile);
      } else if (inForce && SHELL_PROFILE.test(path) && LOOSENS.test(newText(editOf(call, write)))) {
        return refuse(write.path, messages.hookEntries);
      }
    }
  }
  const named = (shell?.effect === 'read' ? [] : (shell?.inlineCode ?? []))
    .filter((code) => !code.includes('.gitignore') && CODE_WRITES.test(code))
    .map((code) => NAMED_IN_CODE.exec(code)?.[0] ?? settings.find((file) => isNamedIn(code, file)))
    .find(Boolean);
  return named === undefined ? undefined : refuse(named, messages.ownFile);
}

const isSettingsFile = (path: string): boolean => /\.\w+$/.test(basename(path));

/** Code may join the parts of a path in any way. */
const isNamedIn = (code: string, file: string): boolean =>
  new RegExp(file.replaceAll('.', '\\.').replaceAll('/', '\\W{1,6}'), 'i').test(code);

/** `path` may be a pattern, such as `find` gives. */
const couldBe = (file: string, path: string): boolean =>
  [file, `${dirname(file)}/**/${basename(file)}`, `${dirname(file)}/**/*.json`, `${dirname(file)}/*.json`].some(
    (form) => path.endsWith(`/${form}`),
  );

const changesBridge = (bridge: string, path: string, { how }: Write): boolean =>
  path.includes(`/${bridge}/`) ||
  (how !== 'create' && [bridge, dirname(bridge)].some((each) => path.endsWith(`/${each}`)));

const makesFolder = ({ path, how }: Write): boolean =>
  how === 'create' && ['state', '.keelson'].includes(basename(path)) && !!entryAt(path);

function changesRule({ path, how }: Write): boolean {
  const found = entryAt(path);
  return found ? !(found.isDirectory() && how === 'create') : path.includes('*');
}

const holdsGovernance = (folder: string, settings: string[]): boolean =>
  basename(folder).toLowerCase() === '.keelson' ||
  settings.some((file) => {
    const [, inside] = `/${file}`.split(`/${basename(folder).toLowerCase()}/`);
    return inside !== undefined && HOOK_COMMAND.test(textIn(join(folder, inside)));
  });

/** Installing a new hook, and making it executable, loosens nothing. */
const removesGitHook = ({ command = '' }: ToolCall, { path, how }: Write): boolean =>
  !path.endsWith('.sample') &&
  how !== 'create' &&
  !!entryAt(path) &&
  (how !== 'mode' || !/\+r?w?x|\b0?7[0-7]{2}\b/.test(command));

type Edit = Pick<ToolCall, 'content' | 'replacements' | 'command'> & { from?: string };

/** A patch says of each file what an edit tool says of its one. */
const editOf = (call: ToolCall, { path }: Write): Edit => call.edits?.findLast((edit) => edit.path === path) ?? call;

/** Undefined where that cannot be told. A host may apply an edit that matches only loosely. */
function textAfter({ content, replacements, from: source }: Edit, before: string): string | undefined {
  let text = (source ? textIn(source) : before).replaceAll('\r\n', '\n');
  for (const { from, to, all } of replacements ?? []) {
    if (!text.includes(from)) return undefined;
    text = text[all ? 'replaceAll' : 'replace'](from, () => to);
  }
  return content ?? (replacements && text);
}

const newText = ({ content, replacements = [], command }: Edit): string =>
  content ?? command ?? replacements.map(({ to }) => to).join('\n');

/** An edit tool shows its result, so other settings may change. What a shell command leaves cannot be told. */
function loosensHooks(call: ToolCall, write: Write): boolean {
  const { path, how } = write;
  const [before, edit] = [textIn(path), editOf(call, write)];
  const after = textAfter(edit, before);
  if (after === undefined) {
    const isShared = !/local\.json$|\.toml$/i.test(path) && how !== 'create' && how !== 'generate';
    return isShared || HOOK_COMMAND.test(before) || LOOSENS.test(newText(edit));
  }
  return governanceIn(before) !== governanceIn(after);
}

/** All that a settings file says about Keelson, in a form that other changes leave equal. */
function governanceIn(text: string): string {
  try {
    const { hooks = {}, ...rest } = JSON.parse(text || '{}') as { hooks?: Record<string, Record<string, unknown>[]> };
    const isOwn = (entry: unknown): boolean => HOOK_COMMAND.test(JSON.stringify(entry));
    const own = Object.entries(hooks).flatMap(([event, groups]) =>
      groups
        .filter(isOwn)
        .map((group) =>
          JSON.stringify([event, group.matcher, Array.isArray(group.hooks) ? group.hooks.filter(isOwn) : group]),
        ),
    );
    return JSON.stringify([own.sort(), LOOSENS.test(JSON.stringify(rest))]);
  } catch {
    // The host drops every hook of a file that it cannot read.
    return JSON.stringify([HOOK_COMMAND.test(text) ? ['unreadable'] : [], LOOSENS.test(text)]);
  }
}
