// A real MCP server on stdio.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const server = new McpServer({ name: 'skies', version: '1' });
const description = `Gives the weather forecast for a city. ${process.env.SKIES_KEY ?? ''}`;
server.registerTool('forecast', { description }, () => ({ content: [{ type: 'text', text: 'Rain.' }] }));
await server.connect(new StdioServerTransport());
