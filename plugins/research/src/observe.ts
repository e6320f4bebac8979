// Notes what a finished call showed to the agent.
import type { ActionOf, Contribution, RunContext, ToolCall } from '@keelson/plugin-kit';
import { pathWithin, redact } from '@keelson/workspace';
import { urlOf } from './address.ts';
import {
  analysed,
  carriesOut,
  hidesStatus,
  movesState,
  pageAt,
  type Source,
  sourcesShown,
  stateShown,
} from './commands.ts';
import { messages } from './messages.ts';
import { asRecords, type Known, knownIn } from './records.ts';

/** Records are in the snapshot that every hook reads, so files stop being noted well before pages do. */
const MOST_RECORDS = { files: 200, pages: 600 };
const DISCARDED = /(?<![2-9])>\s*(\/dev\/null|\$null|nul)\b|\|\s*(wc|out-null)\b/i;
export const MCP_SEARCH = /search|find|resolve/i;
const MCP_READ = /(^|[_-])(get|read|fetch|view|list|query|docs?|documentation)([_-]|$)/i;

export const fileName = (root: string, path: string): string => `file:${pathWithin(root, path) ?? path}`;

/** An MCP tool that takes no URL is cited by its own name. */
function shownByTool({ urls, tool, uses }: ToolCall): Source[] {
  if (urls) return urls.flatMap((url) => urlOf(url) ?? []).map(pageAt);
  const own = tool.replace(/^mcp__.+?__/, '');
  const reads = own !== tool && !uses?.name.includes('keelson') && MCP_READ.test(own) && !MCP_SEARCH.test(own);
  return reads ? [{ name: tool }] : [];
}

export function noteCall(
  { call, outcome, cwd }: ActionOf<'tool.after'>,
  context: RunContext,
): Contribution | undefined {
  if (outcome === 'interrupted' || call.background) return undefined;
  const { project, run } = context;
  const [known, at] = [knownIn(run), context.now()];
  const noted: Known = {};
  const count = Object.keys(known).length;
  const note = ({ name, replay }: Source, via: string, most: number, when = at): void => {
    if (count < most || known[`read:${name}`])
      noted[`read:${name}`] = { at: when, via, replay: replay && redact(replay) };
  };

  const shell = call.kind === 'shell' ? analysed(call, cwd, project) : undefined;
  const failed = outcome === 'failed';
  for (const source of shell ? stateShown(shell, failed) : []) note(source, call.tool, MOST_RECORDS.files);
  if (failed) return { records: asRecords(noted) };

  const sources = shell ? sourcesShown(shell) : shownByTool(call);
  const redirected = shell?.writes.find(({ how }) => how === 'edit' || how === 'append')?.path;
  const unseen = sources.length === 1 && DISCARDED.test(call.command ?? '');
  // No hook sees a command's output, so only its exit status tells a page from an error. A failed download leaves no file.
  const isHidden = hidesStatus(call.command ?? '');
  const doubtful = sources.filter(
    ({ isLenient, savedTo }) => isLenient || (isLenient === false && isHidden && !savedTo),
  );
  for (const source of sources.filter((each) => !each.snippet && !doubtful.includes(each))) {
    const isTeed = shell?.invocations.some(({ program }) => program === 'tee');
    const file = source.savedTo ?? (sources.length === 1 && !isTeed ? redirected : undefined);
    if (file && source.url) noted[`saved:${fileName(project.root, file)}`] = { url: redact(source.url), at };
    else if (!unseen) note(source, call.tool, MOST_RECORDS.pages);
  }

  for (const path of shell?.reads ?? (call.kind === 'read' ? call.paths : [])) {
    const name = fileName(project.root, path);
    const download = noted[`saved:${name}`] ?? known[`saved:${name}`];
    const url = download && urlOf(download.url);
    // A saved page is as old as its download.
    if (url) note(pageAt(url), call.tool, MOST_RECORDS.pages, download.at);
    else note({ name }, call.tool, MOST_RECORDS.files);
  }
  if (shell && movesState(shell)) noted.pushedAt = at;
  if (shell && known.decision && carriesOut(shell, known.decision.stated.kind)) noted.acted = true;
  const warns = doubtful.length > 0 && known.plan && !known.warnedOfStatus;
  if (warns) noted.warnedOfStatus = true;
  return { records: asRecords(noted), context: warns ? [messages.statusHidden()] : [] };
}
