import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const text = (about: string, most: number) =>
  z.string().check(z.trim(), z.minLength(1), z.maxLength(most), z.describe(about));

export const testSchema = () =>
  z.object({
    path: text('A new test file, relative to the project', 500),
    quote: text("The user's words that the test shows unmet", 500),
    code: text('The whole test file', 20_000),
  });
export type Test = Infer<typeof testSchema>;
