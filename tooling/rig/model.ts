// A scripted model that speaks the Anthropic Messages API on loopback.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface ToolUse {
  tool: string;
  input: object;
}

/** One reply: words, a call, or several calls at once. */
export type Reply = { text: string } | ToolUse | ToolUse[];

export interface ModelRequest {
  system?: unknown;
  messages: { role: string; content: unknown }[];
  tools?: { name: string }[];
}

/** A list is played in order, and its last reply repeats. A function sees each request, with its number from 0. */
export type Script = Reply[] | ((request: ModelRequest, number: number) => Reply);

export interface Model {
  url: string;
  /** The requests that the script answered. */
  requests: ModelRequest[];
  close(): void;
}

const MAX_REQUESTS = 60;
let replies = 0;

function eventsOf(reply: Reply): object[] {
  const id = `${process.pid}_${++replies}`;
  const usage = { input_tokens: 1, output_tokens: 1 };
  const blocks = [reply].flat().flatMap((part, index) => {
    const [content_block, delta] =
      'tool' in part
        ? [
            { type: 'tool_use', id: `toolu_${id}_${index}`, name: part.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(part.input) },
          ]
        : [
            { type: 'text', text: '' },
            { type: 'text_delta', text: part.text },
          ];
    return [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
  return [
    { type: 'message_start', message },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason: 'text' in reply ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ];
}

export async function startModel(script: Script): Promise<Model> {
  const requests: ModelRequest[] = [];
  const replyTo = (request: ModelRequest): Reply => {
    // The host also asks for titles and summaries, without tools. A list has no reply for those.
    if (Array.isArray(script) && !request.tools?.length) return { text: 'ok' };
    const number = requests.push(request) - 1;
    return Array.isArray(script) ? (script[Math.min(number, script.length - 1)] as Reply) : script(request, number);
  };
  const server = createServer(async (request, response) => {
    const chunks: Buffer[] = [];
    for await (const chunk of request) chunks.push(chunk);
    if (request.method !== 'POST' || request.url?.split('?')[0] !== '/v1/messages')
      return response.writeHead(404).end('{}');
    if (requests.length >= MAX_REQUESTS)
      return response.writeHead(400).end('{"error":{"message":"the session loops"}}');
    const events = eventsOf(replyTo(JSON.parse(Buffer.concat(chunks).toString()))) as { type: string }[];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    return response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
