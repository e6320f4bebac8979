import * as z from 'zod/mini';
import { presentLanguage, speech, translation } from './language.ts';

export type MessageValues = Record<string, string | number>;

/** Words with the id and values that a translation needs. `text` is the English. */
export interface Message {
  id: string;
  values: MessageValues;
  text: string;
  /** The values that are messages themselves. `values` has their English. */
  parts?: Record<string, Message>;
}

/** Anything that Keelson says. A plain string is shown as it is, in every language. */
export type Text = string | Message;

export function textSchema(): z.ZodMiniType<Text> {
  const fields = { id: z.string(), values: z.record(z.string(), z.union([z.string(), z.number()])), text: z.string() };
  // A part is loose, so that its own parts are kept without a recursive schema.
  return z.union([z.string(), z.object({ ...fields, parts: z.optional(z.record(z.string(), z.looseObject(fields))) })]);
}

const isMessage = (value: unknown): value is Message =>
  typeof value === 'object' && value !== null && 'id' in value && 'values' in value && 'text' in value;

/** In the language that this process speaks. */
export const textOf = (text: Text): string =>
  typeof text === 'string' ? text : speech().catalogue ? textIn(presentLanguage(), text) : text.text;

/**
 * English where there is no translation, or one that needs a value which an older stored message lacks.
 * The messages inside it are translated all the same.
 */
export function textIn(language: string, text: Text): string {
  if (typeof text === 'string') return text;
  if (language === 'en') return text.text;
  const template = translation(text.id, language);
  const fits = template?.match(/(?<=\{)\w+(?=[|}])/g)?.every((name) => name in (text.values ?? {})) ?? true;
  const parts = Object.entries(text.parts ?? {}).filter(([, part]) => isMessage(part));
  if (template === undefined || !fits) {
    return parts.reduce((said, [, part]) => replaceOnly(said, part.text, textIn(language, part)), text.text);
  }
  const values = { ...text.values };
  for (const [name, part] of parts) values[name] = textIn(language, part);
  return fill(template, values, language);
}

/** A message keeps no template, so a part is found by its English. Found twice, it is left as it is. */
function replaceOnly(whole: string, part: string, by: string): string {
  const around = part === by ? [] : whole.split(part);
  return around.length === 2 ? around.join(by) : whole;
}

const PLURAL_ORDER = ['zero', 'one', 'two', 'few', 'many', 'other'] as const;

function pluralForm(forms: string[], value: string | number, language: string): string | undefined {
  if (language === 'en') return forms[value === 1 ? 0 : 1];
  const rules = new Intl.PluralRules(language);
  const used = PLURAL_ORDER.filter((category) => rules.resolvedOptions().pluralCategories.includes(category));
  return used.length === 1 ? forms.at(-1) : (forms[used.indexOf(rules.select(Number(value)))] ?? forms.at(-1));
}

/** Fills `{name}`, and `{count|# file|# files}`, which has one form for each of the language's plural categories. */
export function fill(template: string, values: MessageValues, language = 'en'): string {
  return template.replace(/\{(\w+)(?:\|([^{}]*\|[^{}]*))?\}/g, (whole, name: string, forms?: string) => {
    const value = values[name];
    if (value === undefined) return whole;
    return ((forms && pluralForm(forms.split('|'), value, language)) ?? '#').replaceAll('#', () => String(value));
  });
}

type Placeholders<Template extends string> = Template extends `${string}{${infer Inside}}${infer Rest}`
  ? (Inside extends `${infer Name}|${string}` ? Name : Inside) | Placeholders<Rest>
  : never;

type MessageMaker<Template extends string> = [Placeholders<Template>] extends [never]
  ? () => Message
  : (values: Record<Placeholders<Template>, Text | number>) => Message;

function messageOf(id: string, template: string, given: Record<string, Text | number>): Message {
  const values = { ...given } as MessageValues;
  let parts: Message['parts'];
  for (const [name, value] of Object.entries(given)) {
    if (!isMessage(value)) continue;
    values[name] = value.text;
    parts = { ...parts, [name]: value };
  }
  return { id, values, text: fill(template, values), ...(parts && { parts }) };
}

/** Turns a table of English templates into functions that ask for exactly the values of each. */
export function defineMessages<const Table extends Record<string, string>>(
  namespace: string,
  table: Table,
): { [Key in keyof Table]: MessageMaker<Table[Key]> } {
  // A process defines hundreds of messages and says a few, so a function is made only when it is asked for.
  const makerOf = (_: Table, key: string) =>
    Object.hasOwn(table, key)
      ? (values: MessageValues = {}) => messageOf(`${namespace}.${key}`, table[key] as string, values)
      : undefined;
  return new Proxy(table, { get: makerOf }) as unknown as { [Key in keyof Table]: MessageMaker<Table[Key]> };
}
