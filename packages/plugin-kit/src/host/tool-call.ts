// A host's tool call as a neutral one. Hosts name the same few fields differently, and a table says which tool is which.
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import type { ToolCall } from '@keelson/protocol';
import { meaningOf } from './other-tools.ts';
import { parsePatch } from './patch.ts';
import { type Fields, fieldsOf, itemsOf, stringOf } from './payload.ts';

/** The host's tools, by what they do. Any that is not listed is `other`. */
export type ToolTable = Partial<Record<ToolCall['kind'] | 'patch' | 'delete', string[]>>;

export interface CallInput {
  id: string;
  tool: string;
  input: Fields;
  cwd: string;
}

const PATH = ['file_path', 'notebook_path', 'path', 'filePath', 'target_file', 'target_notebook'];

const first = (input: Fields, names: string[]): string | undefined =>
  names.map((name) => stringOf(input[name])).find((value) => value !== undefined);

export function toolCallOf({ id, tool, input, cwd }: CallInput, table: ToolTable): ToolCall {
  const path = PATH.map((name) => stringOf(input[name])).find(Boolean);
  const role = (Object.keys(table) as (keyof ToolTable)[]).find((each) => table[each]?.includes(tool));
  const server = /^mcp__(.+?)__/.exec(tool)?.[1];
  const paths = path
    ? [
        resolve(
          cwd,
          path.replace(/^~(?=[\\/])/, () => homedir()),
        ),
      ]
    : [];
  const call = { id, tool, paths: [], uses: server ? { kind: 'mcp' as const, name: server } : undefined };

  const kind = role ?? (server ? kindOfMcpTool(tool, path) : 'other');
  switch (kind) {
    case 'read':
      return { ...call, kind, paths };
    case 'search':
      return { ...call, kind, ...(paths[0] && { searched: paths[0] }), ...pagesOf(tool, input) };
    case 'edit':
      return {
        ...call,
        kind,
        paths,
        content: first(input, ['content', 'contents']),
        replacements: replacementsIn(input),
      };
    case 'delete':
      return { ...call, kind: 'edit', paths, edits: paths.map((each) => ({ path: each, removed: true })) };
    case 'patch': {
      const edits = parsePatch(first(input, ['command', 'input', 'patch']) ?? '', cwd);
      return { ...call, kind: 'edit', paths: [...new Set(edits.map((edit) => edit.path))], edits };
    }
    case 'shell': {
      const background = [input.run_in_background, input.background, input.is_background].includes(true);
      return { ...call, kind, command: first(input, ['command', 'cmd']) ?? '', dialect: 'bash', background };
    }
    case 'subagent': {
      const name = first(input, ['subagent_type', 'agent_type', 'agentId']);
      return { ...call, kind, uses: name ? { kind: 'agent', name } : undefined };
    }
    default:
      return { ...call, kind, ...pagesOf(tool, input), ...meaningOf(tool, input) };
  }
}

/** Other tools take a URL too, to save or post it, so the tool's own name has to say that it shows the page. */
function pagesOf(tool: string, input: Fields): Pick<ToolCall, 'urls'> {
  const given = input.url ?? input.urls ?? input.uri ?? input.targetUrl;
  const shows = /fetch|read|get|open|navigate|new_page|visit|browse|scrape|crawl|extract/i;
  if (!given || !shows.test(tool.replace(/^mcp__.+?__/, ''))) return {};
  const urls = [given].flat().filter((url): url is string => typeof url === 'string' && /^https?:\/\//i.test(url));
  return urls.length > 0 ? { urls } : {};
}

/** An MCP tool names a local file only by an absolute path: a relative one may be in a remote repository. */
function kindOfMcpTool(tool: string, path: string | undefined): ToolCall['kind'] {
  const verb = /__(read|write|edit|create)_(text_)?file$/.exec(tool)?.[1];
  if (!verb || !path || !isAbsolute(path)) return 'other';
  return verb === 'read' ? 'read' : 'edit';
}

function replacementsIn(input: Fields): ToolCall['replacements'] {
  const replacements = (Array.isArray(input.edits) ? itemsOf(input.edits) : [input]).flatMap((edit) => {
    const [from, to] = [first(edit, ['old_string', 'oldText']), first(edit, ['new_string', 'newText'])];
    return from === undefined || to === undefined ? [] : { from, to, all: edit.replace_all === true };
  });
  return replacements.length > 0 ? replacements : undefined;
}

/** Pairs a question tool's input with what the host reports. `answerTo` finds the answer to one question. */
export function repliesTo(input: Fields, answerTo: (question: Fields) => unknown): ToolCall['answers'] {
  return itemsOf(input.questions).flatMap((asked) => {
    // After the option, Codex adds any note that the user typed.
    const answer = stringOf([answerTo(asked)].flat()[0]);
    const offered = itemsOf(asked.options).flatMap((option) => stringOf(fieldsOf(option).label) ?? []);
    const question = stringOf(asked.question) ?? '';
    return answer === undefined ? [] : { id: stringOf(asked.id), question, offered, answer };
  });
}
