// A connection to Redis, or a clear word on why there is none. No password leaves this file.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Context, causeOf, KeelsonError, textOf } from '@keelson/plugin-kit';
import { errnoOf } from '@keelson/protocol';
import { withoutPassword } from '@keelson/workspace';
import { Redis, type RedisOptions } from 'ioredis';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import { PREFIX } from './wire.ts';

const ANSWER_SECONDS = 4;
const MAX_RETRY_PAUSE_MS = 1_000;

/** Some network errors have only a code. */
export const troubleOf = (error: unknown): string => withoutPassword(causeOf(error) || (errnoOf(error) ?? ''));

/** While Redis is away its commands wait without end, which suits a lane but not a command that is ending. */
export async function briefly<Value>(work: Promise<Value>): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    const silence = new Error(textOf(messages.silent({ seconds: ANSWER_SECONDS })));
    timer = setTimeout(reject, ANSWER_SECONDS * 1000, silence);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

function tlsOf({ hostname }: URL, { options, project }: Context<Options>): RedisOptions['tls'] {
  const files = Object.entries(options.tls ?? {}).map(([field, file]) => {
    try {
      return [field, readFileSync(resolve(project.root, file))];
    } catch (error) {
      throw new KeelsonError(messages.unreadablePem({ file, cause: causeOf(error) }));
    }
  });
  // Hosted servers tell their tenants apart by name.
  const isName = /^[a-z]/i.test(hostname);
  return { ...(isName && { servername: hostname }), ...Object.fromEntries(files) };
}

function settingsOf(given: string, context: Context<Options>): RedisOptions {
  try {
    const url = new URL(given);
    const db = Number(url.pathname.slice(1));
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || !Number.isInteger(db)) throw new TypeError();
    return {
      host: url.hostname.replace(/^\[|\]$/g, ''),
      port: Number(url.port || 6379),
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      db,
      tls: url.protocol === 'rediss:' ? tlsOf(url, context) : undefined,
    };
  } catch (error) {
    // The text is not repeated: in a URL that cannot be read, nobody can tell which part is the password.
    throw error instanceof KeelsonError ? error : new KeelsonError(messages.badUrl());
  }
}

/** The first connection must work at once. After that, a lost one is made again for as long as it takes. */
export async function connect(given: string, context: Context<Options>): Promise<Redis> {
  const redis = new Redis({
    ...settingsOf(given, context),
    maxRetriesPerRequest: null,
    retryStrategy: (times) => Math.min(times * 100, MAX_RETRY_PAUSE_MS),
  });
  const refused = new Promise<never>((_, reject) => redis.on('error', reject));
  try {
    await briefly(Promise.race([redis.exists(`${PREFIX}:probe`), refused]));
    return redis;
  } catch (error) {
    redis.disconnect();
    const said = { url: withoutPassword(given), cause: troubleOf(error) };
    if (/NOAUTH|WRONGPASS|NOPERM|\bAUTH\b/.test(said.cause)) throw new KeelsonError(messages.refusedLogin(said));
    throw new KeelsonError(
      /certificate/i.test(said.cause) ? messages.badCertificate(said) : messages.unreachable(said),
    );
  }
}
