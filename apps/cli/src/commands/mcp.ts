// Operations as MCP tools. A listed tool costs tokens in every request, so the rest are reached through one.
import type { Host, OperationManifest } from '@keelson/contracts/kernel';
import { EXIT, textOf, validate } from '@keelson/protocol';
import { realPath } from '@keelson/workspace';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { openInbox } from '../inbox.ts';
import { siteOf } from '../install/hosts.ts';
import { messages } from '../install/messages.ts';
import { type Invocation, kernelOf } from '../invocation.ts';
import { type Settings, settingsOf } from '../settings.ts';
import { enabledHosts } from '../slots.ts';
import { explain } from '../stdio.ts';

const GENERIC = 'call';

const toolName = (operation: string): string => operation.replace(/[ .-]/g, '_');

const operationsOf = ({ plugins }: Settings): OperationManifest[] =>
  plugins.flatMap(({ manifest, enabled }) => (enabled ? manifest.operations : []));

/** An operation with `listedIf` is either listed or left out. */
async function offeredIn({ plugins, project }: Settings): Promise<OperationManifest[]> {
  const offered: OperationManifest[] = [];
  for (const { manifest, load, options = {} } of plugins.filter(({ enabled }) => enabled)) {
    const plugin = manifest.operations.some(({ listedIf }) => listedIf) ? await load() : undefined;
    const valid = plugin?.options ? await validate(plugin.options, options) : ({ ok: true, value: options } as const);
    for (const operation of manifest.operations.filter(({ caller = 'anyone' }) => caller === 'anyone')) {
      const asks = plugin?.operations?.find(({ name }) => name === operation.name)?.listedIf;
      if (!asks) offered.push(operation);
      else if (valid.ok && asks({ project, options: valid.value })) offered.push({ ...operation, listed: true });
    }
  }
  return offered;
}

// The list of tools is in every request to the model, so it says no more than a caller needs.
const gistOf = (summary: string): string => summary.split(/[.:] |\.$|, (?:and|so|without) /)[0] ?? summary;
const withoutBounds = <Schema>(schema: Schema): Schema =>
  JSON.parse(JSON.stringify(schema, (key, value) => (key === 'minLength' && value === 1 ? undefined : value)));

function toolsOf(offered: OperationManifest[]): Tool[] {
  const others = offered.filter(({ listed }) => !listed);
  const signatures = others.map(
    ({ name, input, summary }) => `${name}(${Object.keys(input.properties ?? {})}): ${gistOf(summary)}`,
  );
  const generic: Tool = {
    name: GENERIC,
    description: `Calls another Keelson operation.\n${signatures.join('\n')}`,
    inputSchema: {
      type: 'object',
      properties: { operation: { type: 'string', enum: others.map(({ name }) => name) }, input: { type: 'object' } },
      required: ['operation'],
    },
  };
  const listed = offered
    .filter((operation) => operation.listed)
    .map(({ name, tool, summary, recordsOnly, input: { $schema: _, ...input } }): Tool => {
      const annotations = recordsOnly ? { destructiveHint: false, openWorldHint: false } : undefined;
      return {
        name: tool ?? toolName(name),
        description: summary,
        annotations,
        inputSchema: { ...withoutBounds(input), type: 'object' },
      };
    });
  return others.length > 0 ? [...listed, generic] : listed;
}

/** A host may start this server where it loads no hook. Only the agent can then tell the user. */
async function warningFor(host: Host | undefined, invocation: Invocation): Promise<string | undefined> {
  const installer = await host?.installer?.();
  const why = installer?.blindSpot?.(siteOf(invocation, 'project'), realPath(invocation.folder));
  return why && textOf(messages.tellUngoverned({ why }));
}

export async function serve(invocation: Invocation, version: string): Promise<void> {
  const { loader } = invocation;
  // The server lives as long as the session, and the user may change the config meanwhile.
  const present = (): Promise<Settings> => settingsOf(invocation.settings.project.root, 'nobody', loader);
  const hosts = await enabledHosts(invocation.settings.plugins).catch(() => []);
  const starter = hosts.find((host) => host.projectFolder?.(process.env) && !host.borrowedBy?.(process.env));
  if (starter?.sharesEnvironment) openInbox(starter, loader);
  const instructions = await warningFor(starter, invocation).catch(() => undefined);
  const server = new Server({ name: 'keelson', version }, { capabilities: { tools: {} }, instructions });
  const calls = new Set<Promise<unknown>>();

  async function call(
    tool: string,
    given: Record<string, unknown>,
    mcpMeta?: Record<string, unknown>,
  ): Promise<CallToolResult> {
    try {
      const settings = await present();
      const [asked, input = {}] = tool === GENERIC ? [String(given.operation), given.input] : [tool, given];
      const operation = operationsOf(settings).find((each) =>
        [each.tool, toolName(each.name)].includes(toolName(asked)),
      );
      const hosts = await enabledHosts(settings.plugins);
      const caller = hosts.map((host) => host.identify?.({ env: process.env, mcpMeta })).find(Boolean);
      const result = await kernelOf(settings, 'mcp').call(operation?.name ?? asked, input, { caller });
      if (operation?.tool) {
        const text = JSON.stringify(result.output);
        return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text), isError: false };
      }
      return { content: [{ type: 'text', text: result.text() }], isError: result.exitCode === EXIT.badInput };
    } catch (error) {
      return { content: [{ type: 'text', text: explain(error) }], isError: true };
    }
  }

  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: toolsOf(await offeredIn(await present())) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const answer = call(params.name, params.arguments ?? {}, params._meta);
    calls.add(answer);
    return answer.finally(() => calls.delete(answer));
  });
  await server.connect(new StdioServerTransport());
  await new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
  // A client may close its side as soon as it has asked.
  await new Promise(setImmediate);
  await Promise.all(calls);
  await new Promise((resolve) => setImmediate(() => process.stdout.write('', resolve)));
}
