// A scripted model that speaks the hosts' model APIs on loopback.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { APIS } from './model-apis.ts';

export interface ToolUse {
  tool: string;
  /** Text for a free-form tool, such as Codex's `apply_patch`. */
  input: object | string;
  /** Codex groups some tools, such as those of one MCP server. */
  namespace?: string;
}

/** One reply: words, a call, or several calls at once. */
export type Reply = { text: string } | ToolUse | ToolUse[];

export interface ModelRequest {
  system?: unknown;
  /** The conversation: `messages` in the Messages API, `input` in the Responses API, and `contents` in Google's. */
  messages?: { role: string; content: unknown }[];
  input?: { type: string; output?: unknown }[];
  contents?: { parts: { functionResponse?: { response: { output?: string; error?: string } } }[] }[];
  tools?: { name: string }[];
}

/** A list is played in order, and its last reply repeats. A function sees each request, with its number from 0. */
export type Script = Reply[] | ((request: ModelRequest, number: number) => Reply | Promise<Reply>);

export interface Model {
  url: string;
  /** The requests that the script answered. */
  requests: ModelRequest[];
  close(): void;
}

const MAX_REQUESTS = 60;
let replies = 0;

/** Answers a request from the script, and adds it to `requests`. */
export const playing =
  (script: Script) =>
  (request: ModelRequest, requests: ModelRequest[]): Reply | Promise<Reply> => {
    // The host also asks for titles and summaries, without tools. A list has no reply for those.
    if (Array.isArray(script) && !request.tools?.length) return { text: 'ok' };
    const number = requests.push(request) - 1;
    return Array.isArray(script) ? (script[Math.min(number, script.length - 1)] as Reply) : script(request, number);
  };

const asSent = (event: { type?: string }): string =>
  `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;

export async function startModel(script: Script, maxRequests = MAX_REQUESTS): Promise<Model> {
  const requests: ModelRequest[] = [];
  const replyTo = (request: ModelRequest) => playing(script)(request, requests);
  const server = createServer(async (request, response) => {
    const chunks: Buffer[] = [];
    for await (const chunk of request) chunks.push(chunk);
    const [, eventsOf] = Object.entries(APIS).find(([end]) => request.url?.split('?')[0]?.endsWith(end)) ?? [];
    if (request.method !== 'POST' || !eventsOf) return response.writeHead(404).end('{}');
    if (requests.length >= maxRequests) return response.writeHead(400).end('{"error":{"message":"the session loops"}}');
    const events = eventsOf(await replyTo(JSON.parse(Buffer.concat(chunks).toString())), `${process.pid}_${++replies}`);
    if (request.url?.includes(':generateContent')) return response.writeHead(200).end(JSON.stringify(events[0]));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    return response.end(events.map(asSent).join(''));
  });
  // A host may be busy for long between two requests on one connection.
  server.keepAliveTimeout = 0;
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
