import { describe, expect, it } from 'vitest';
import { english } from '../messages.ts';
import { LANGUAGES } from './index.ts';

const placeholders = (template) => [...new Set([...template.matchAll(/\{(\w+)/g)].map(([, name]) => name))].sort();
const commands = (template) => template.match(/`[^`]+`/g) ?? [];
const shape = (catalogue, read) =>
  Object.fromEntries(Object.entries(catalogue).map(([key, text]) => [key, read(text)]));

describe.each(Object.entries(LANGUAGES).filter(([tag]) => tag !== 'en'))('%s', (_, { catalogue }) => {
  it('has every message, with the same placeholders', () => {
    expect(shape(catalogue, placeholders)).toEqual(shape(english, placeholders));
  });

  it('leaves commands and flags as they are typed', () => {
    expect(shape(catalogue, commands)).toEqual(shape(english, commands));
  });
});
