import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Context, causeOf, KeelsonError } from '@keelson/plugin-kit';
import { readText, sha256, uniqueSuffix } from '@keelson/workspace';
import { keyFile } from './key-file.ts';
import { messages } from './messages.ts';

type Owner = Pick<Context, 'project' | 'env'>;

export const publicPem = (key: KeyObject): string => publicOf(key).export({ type: 'spki', format: 'pem' }).toString();
export const keyId = (key: KeyObject): string => sha256(publicOf(key).export({ type: 'spki', format: 'der' }));
const publicOf = (key: KeyObject): KeyObject => (key.type === 'public' ? key : createPublicKey(key));

function ed25519(read: () => KeyObject): KeyObject | undefined {
  try {
    const key = read();
    return key.asymmetricKeyType === 'ed25519' ? key : undefined;
  } catch {
    return undefined;
  }
}

export function publicKeyIn(pem: string, file: string): KeyObject {
  const key = ed25519(() => createPublicKey(pem));
  if (!key) throw new KeelsonError(messages.badKey({ file }));
  return key;
}

/** The variable is for CI, where the home folder does not last. */
export function ownKey(owner: Owner): KeyObject | undefined {
  const given = owner.env.KEELSON_SIGNING_KEY;
  const pem = given || readText(keyFile(owner));
  if (pem === undefined) return undefined;
  const key = ed25519(() => createPrivateKey(pem));
  if (!key) throw new KeelsonError(messages.badOwnKey({ file: given ? 'KEELSON_SIGNING_KEY' : keyFile(owner) }));
  return key;
}

/** Makes the key on first use. */
export function signingKey(owner: Owner): KeyObject {
  const existing = ownKey(owner);
  if (existing) return existing;
  const file = keyFile(owner);
  const draft = `${file}.${uniqueSuffix()}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }), {
      mode: 0o600,
    });
    // Unlike a rename, a link never replaces the key that a parallel process has just made and signed with.
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw new KeelsonError(messages.noKey({ file, cause: causeOf(error) }));
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
  return signingKey(owner);
}

export function prepareKey(owner: Owner): void {
  try {
    signingKey(owner);
  } catch {
    // Nobody has asked for a receipt yet. Whoever does is told what is wrong.
  }
}
