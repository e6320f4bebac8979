// DSSE: https://github.com/secure-systems-lab/dsse
import { type KeyObject, sign, verify } from 'node:crypto';
import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { keyId } from './keys.ts';

const PAYLOAD_TYPE = 'application/vnd.in-toto+json';

export const envelopeSchema = () =>
  z.object({
    payloadType: z.string(),
    payload: z.string(),
    signatures: z.array(z.object({ keyid: z.string(), sig: z.string() })).check(z.minLength(1), z.maxLength(16)),
  });
export type Envelope = Infer<typeof envelopeSchema>;

/** The pre-authentication encoding, which binds the type to the payload. */
const signedBytes = (type: string, payload: Buffer): Buffer =>
  Buffer.concat([Buffer.from(`DSSEv1 ${Buffer.byteLength(type)} ${type} ${payload.length} `), payload]);

export function seal(statement: object, key: KeyObject): Envelope {
  const payload = Buffer.from(JSON.stringify(statement));
  const sig = sign(null, signedBytes(PAYLOAD_TYPE, payload), key).toString('base64');
  return { payloadType: PAYLOAD_TYPE, payload: payload.toString('base64'), signatures: [{ keyid: keyId(key), sig }] };
}

/** Node decodes almost any text as base64, so that an edited one could still give the signed bytes. */
function exactly(base64: string): Buffer | undefined {
  const bytes = Buffer.from(base64, 'base64');
  return bytes.toString('base64') === base64 ? bytes : undefined;
}

export type Opened =
  { status: 'signed'; payload: string; keyid: string } | { status: 'unknown_signer' | 'bad_signature'; keyid: string };

export function open({ payloadType, payload, signatures }: Envelope, trusted: KeyObject[]): Opened {
  const bytes = exactly(payload);
  for (const { keyid, sig } of signatures) {
    const key = trusted.find((candidate) => keyId(candidate) === keyid);
    if (!key) continue;
    const signature = exactly(sig);
    return payloadType === PAYLOAD_TYPE &&
      bytes &&
      signature &&
      verify(null, signedBytes(payloadType, bytes), key, signature)
      ? { status: 'signed', payload: bytes.toString(), keyid }
      : { status: 'bad_signature', keyid };
  }
  return { status: 'unknown_signer', keyid: signatures[0]?.keyid ?? '' };
}
