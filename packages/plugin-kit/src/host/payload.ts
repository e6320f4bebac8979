import { defineMessages, KeelsonError } from '@keelson/protocol';

/** The objects among lines of output. Hosts print warnings between their events. */
export function jsonLines<Event>(output: string): Event[] {
  return output.split('\n').flatMap((line) => {
    try {
      return line.startsWith('{') ? [JSON.parse(line) as Event] : [];
    } catch {
      return [];
    }
  });
}

export type Fields = Record<string, unknown>;

const messages = defineMessages('kit', {
  badPayload: 'The input to `keelson hook {host}` is not a hook payload of that host: {field} is missing or wrong.',
});

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};

export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const itemsOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

/** An object, or the JSON text of one: hosts send both. */
export function parsedFields(value: unknown): Fields {
  try {
    return fieldsOf(typeof value === 'string' ? JSON.parse(value) : value);
  } catch {
    return {};
  }
}

export function requiredString(payload: Fields, field: string, host: string): string {
  const value = stringOf(payload[field]);
  if (value === undefined) throw new KeelsonError(messages.badPayload({ host, field }));
  return value;
}
