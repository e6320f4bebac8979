// Operations as MCP tools. A listed tool costs tokens in every request, so the rest are reached through one.
import type { OperationManifest } from '@keelson/kernel';
import { EXIT } from '@keelson/protocol';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { type Invocation, kernelOf } from '../invocation.ts';
import { type Settings, settingsOf } from '../settings.ts';
import { enabledHosts } from '../slots.ts';
import { explain } from '../stdio.ts';

const GENERIC = 'call';

const toolName = (operation: string): string => operation.replace(/[ -]/g, '_');

const operationsOf = ({ plugins }: Settings): OperationManifest[] =>
  plugins.flatMap(({ manifest, enabled }) => (enabled ? manifest.operations : []));

function toolsOf(settings: Settings): Tool[] {
  const offered = operationsOf(settings).filter(({ caller = 'anyone' }) => caller === 'anyone');
  const others = offered.filter(({ listed }) => !listed);
  const signatures = others.map(
    ({ name, input, summary }) => `${name}(${Object.keys(input.properties ?? {})}): ${summary}`,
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
    .map(({ name, summary, input: { $schema: _, ...input } }): Tool => {
      return { name: toolName(name), description: summary, inputSchema: { ...input, type: 'object' } };
    });
  return others.length > 0 ? [...listed, generic] : listed;
}

export async function serve({ settings: { project }, loader }: Invocation, version: string): Promise<void> {
  // The server lives as long as the session, and the user may change the config meanwhile.
  const present = (): Promise<Settings> => settingsOf(project.root, 'nobody', loader);
  const server = new Server({ name: 'keelson', version }, { capabilities: { tools: {} } });
  const calls = new Set<Promise<unknown>>();

  async function call(
    tool: string,
    given: Record<string, unknown>,
    mcpMeta?: Record<string, unknown>,
  ): Promise<CallToolResult> {
    try {
      const settings = await present();
      const [asked, input = {}] = tool === GENERIC ? [String(given.operation), given.input] : [tool, given];
      const name = operationsOf(settings).find((each) => toolName(each.name) === toolName(asked))?.name ?? asked;
      const hosts = await enabledHosts(settings.plugins);
      const caller = hosts.map((host) => host.identify?.({ env: process.env, mcpMeta })).find(Boolean);
      const result = await kernelOf(settings, 'mcp').call(name, input, { caller });
      return { content: [{ type: 'text', text: result.text() }], isError: result.exitCode === EXIT.badInput };
    } catch (error) {
      return { content: [{ type: 'text', text: explain(error) }], isError: true };
    }
  }

  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: toolsOf(await present()) }));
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
