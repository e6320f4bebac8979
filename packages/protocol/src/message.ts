import * as z from 'zod/mini';

export type MessageValues = Record<string, string | number>;

/** Words with the id and values that a translation needs. `text` is the English. */
export interface Message {
  id: string;
  values: MessageValues;
  text: string;
}

/** Anything that Keelson says. A plain string is shown as it is, in every language. */
export type Text = string | Message;

export const textSchema = (): z.ZodMiniType<Text> =>
  z.union([
    z.string(),
    z.object({ id: z.string(), values: z.record(z.string(), z.union([z.string(), z.number()])), text: z.string() }),
  ]);

export const textOf = (text: Text): string => (typeof text === 'string' ? text : text.text);

/** Fills `{name}`, and `{count|# file|# files}` with the singular or the plural. */
export function fill(template: string, values: MessageValues): string {
  return template.replace(
    /\{(\w+)(?:\|([^|{}]*)\|([^|{}]*))?\}/g,
    (whole, name: string, one?: string, many?: string) => {
      const value = values[name];
      if (value === undefined) return whole;
      return ((value === 1 ? one : many) ?? '#').replaceAll('#', () => String(value));
    },
  );
}

type Placeholders<Template extends string> = Template extends `${string}{${infer Inside}}${infer Rest}`
  ? (Inside extends `${infer Name}|${string}` ? Name : Inside) | Placeholders<Rest>
  : never;

type MessageMaker<Template extends string> = [Placeholders<Template>] extends [never]
  ? () => Message
  : (values: Record<Placeholders<Template>, string | number>) => Message;

/** Turns a table of English templates into functions that ask for exactly the values of each. */
export function defineMessages<const Table extends Record<string, string>>(
  namespace: string,
  table: Table,
): { [Key in keyof Table]: MessageMaker<Table[Key]> } {
  const makers: Record<string, (values?: MessageValues) => Message> = {};
  for (const [key, template] of Object.entries(table)) {
    makers[key] = (values = {}) => ({ id: `${namespace}.${key}`, values, text: fill(template, values) });
  }
  return makers as { [Key in keyof Table]: MessageMaker<Table[Key]> };
}
