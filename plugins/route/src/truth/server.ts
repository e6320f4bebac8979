// Speaks to a real MCP server: the handshake and its list of tools. No tool is called.

import type { Launch } from '@keelson/contracts/fetch-inventory';
import { causeOf, textOf } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Probe } from '../packets.ts';
import { probes } from './messages.ts';

export type Outcome = Pick<Probe, 'status' | 'detail' | 'tools'>;

const MOST_TOOLS = 60;
const LONGEST_TEXT = 160;
const SHORTEST_SECRET = 6;

function transportOf(launch: Launch, root: string) {
  if ('command' in launch) return new StdioClientTransport({ ...launch, cwd: launch.cwd ?? root, stderr: 'ignore' });
  const [url, options] = [new URL(launch.url), { requestInit: { headers: launch.headers } }];
  return /\/sse\/?$/.test(url.pathname)
    ? new SSEClientTransport(url, options)
    : new StreamableHTTPClientTransport(url, options);
}

/** A server may repeat what it was given, and any of that may be a credential. */
function cleanerFor(launch: Launch): (text: string) => string {
  const given =
    'command' in launch ? Object.values(launch.env ?? {}) : [launch.url, ...Object.values(launch.headers ?? {})];
  const secrets = given
    .flatMap((value) => [value, ...value.split(' ')])
    .filter(({ length }) => length >= SHORTEST_SECRET);
  return (text) =>
    redact(secrets.reduce((sofar, secret) => sofar.replaceAll(secret, '…'), text.slice(0, 20 * LONGEST_TEXT)))
      .replace(/\s+/g, ' ')
      .slice(0, LONGEST_TEXT);
}

export async function probeServer(
  launch: Launch,
  root: string,
  seconds: number,
  interrupt: AbortSignal,
): Promise<Outcome> {
  const client = new Client({ name: 'keelson-probe', version: '1' });
  const clean = cleanerFor(launch);
  const limit = AbortSignal.timeout(seconds * 1_000);
  const signal = AbortSignal.any([limit, interrupt]);
  const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const talk = async (): Promise<Outcome> => {
    await client.connect(transportOf(launch, root), { signal });
    const listed = client.getServerCapabilities()?.tools ? (await client.listTools({}, { signal })).tools : [];
    const tools = listed
      .slice(0, MOST_TOOLS)
      .map(({ name, description = '' }) => ({ name: clean(name), description: clean(description) }));
    const server = clean(client.getServerVersion()?.name ?? '');
    return { status: 'passed', detail: textOf(probes.answered({ server, count: listed.length })), tools };
  };
  try {
    return await Promise.race([talk(), aborted]);
  } catch (error) {
    interrupt.throwIfAborted();
    return { status: 'failed', detail: limit.aborted ? textOf(probes.silent({ seconds })) : clean(causeOf(error)) };
  } finally {
    await client.close();
  }
}
