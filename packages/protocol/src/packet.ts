import * as z from 'zod/mini';
import type { Infer, Schema } from './schema.ts';
import { ORIGINS, STAGES, type Stage } from './vocabulary.ts';

export interface PacketType<Data = unknown> {
  /** `<domain>/<name>/v<n>`. New optional fields keep the id; any other change takes the next version. */
  id: string;
  /** The stage at whose end the packet is due. */
  stage: Stage;
  schema?: Schema<Data>;
  /** The stage passes without it. */
  optional?: boolean;
}

export type DataOf<Type> = Type extends PacketType<infer Data> ? Data : never;

export const PACKET_ID = /^[\w.-]+\/\w+\/v\d+$/;

export const packetName = (id: string): string => id.split('/')[1] ?? id;

export const definePacket = <Data>(type: PacketType<Data>): PacketType<Data> => type;

export const packetSchema = () =>
  z.object({
    type: z.string(),
    stage: z.enum(STAGES),
    origin: z.enum(ORIGINS),
    producer: z.string(),
    /** `not_required`: no enabled plugin provides it, and it has no data. */
    status: z.enum(['present', 'not_required']),
    data: z.optional(z.unknown()),
  });
export type Packet = Infer<typeof packetSchema>;
