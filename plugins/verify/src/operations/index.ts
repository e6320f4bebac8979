// The commands as the command line sees them. Their work is loaded when one is called.

import { exitCodeOf } from '@keelson/contracts/kernel';
import { CHANGE_KINDS } from '@keelson/contracts/spine';
import { LIST_CHECKS } from '@keelson/contracts/verify';
import { defineOperation, EXIT, type Infer, type OperationContext, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from '../messages.ts';
import type { Options } from '../options.ts';
import { FORMATS, type Format } from '../output/formats.ts';
import { readiness } from '../output/readiness.ts';
import { messages as receiptMessages } from '../receipt/messages.ts';
import { checkLines, listChecks } from './list.ts';

const words = () => z.string().check(z.trim(), z.minLength(1));
const optional = (description: string) => z.optional(words()).check(z.describe(description));
const flag = (description: string, on = false) => z._default(z.boolean(), on).check(z.describe(description));
const checks = () => z._default(z.array(words()), []).check(z.describe('A command that must pass. Repeatable'));
const fresh = () => flag('Run the checks even if they have passed on these files');
const runId = () => optional("The run's id. The default is the latest that finished");

const checkInput = () =>
  z.object({
    base: optional('The branch or commit that the change started from. The default is HEAD'),
    check: checks(),
    verify: flag('Only review the diff, and run no project code', true),
    staged: flag('Judge what is staged for the next commit'),
    fix: flag('The change is a fix: its new tests must fail on the old code'),
    kind: z
      .optional(z.enum(CHANGE_KINDS))
      .check(z.describe('What the change is. A refactor is proven by the tests that run it')),
    requireProof: flag('Fail unless a test shows the change'),
    fresh: fresh(),
    format: z._default(z.enum(Object.keys(FORMATS) as Format[]), 'text').check(z.describe('What to print')),
    sarif: optional('Also write SARIF to this file'),
    markdown: optional('Also write Markdown to this file'),
    receipt: optional('Also write the signed receipt to this file'),
  });
export type CheckInput = Infer<typeof checkInput>;

const check = defineOperation({
  name: 'check',
  summary: 'Review and verify any diff, with no agent and no set-up',
  caller: 'shell',
  input: checkInput,
  run: async (input, context) => (await import('./check.ts')).check(input, context),
  present: (output) => FORMATS[output.format](output),
  exitCode: ({ exitCode }) => exitCode,
});

const verify = defineOperation({
  name: 'verify',
  summary: "Run the project's checks, and keep their evidence for these files",
  caller: 'shell',
  input: () => z.object({ check: checks(), fresh: fresh() }),
  run: async (input, context: OperationContext<Options>) => (await import('./verify.ts')).verify(input, context),
  present: FORMATS.text,
  exitCode: exitCodeOf,
});

const list = defineOperation({
  name: LIST_CHECKS,
  summary: "List the project's checks, and say which cannot run here",
  run: async (_, context) => ({ checks: await listChecks(context) }),
  present: (output) => checkLines(output.checks).join('\n'),
});

const ready = defineOperation({
  name: 'ready',
  summary: 'Show whether a finished run is public-ready, part by part',
  args: ['run'],
  input: () => z.object({ run: runId() }),
  run: async (input, context) => (await import('./finished.ts')).ready(input, context),
  present: readiness,
  exitCode: ({ publicReady }) => (publicReady ? EXIT.ok : EXIT.notVerified),
});

const confirm = defineOperation({
  name: 'confirm',
  summary: 'Confirm, as a person, a criterion that no check can show',
  caller: 'user',
  args: ['criterion'],
  input: () =>
    z.object({
      criterion: z.int().check(z.describe('Its number in `keelson ready`')),
      reason: words().check(z.maxLength(2_000), z.describe('What you saw')),
      run: runId(),
    }),
  run: async (input, context) => (await import('./finished.ts')).confirm(input, context),
  present: ({ text }) => textOf(messages.confirmed({ text })),
});

const receiptVerify = defineOperation({
  name: 'receipt verify',
  summary: 'Check a receipt against the files or a commit, offline',
  caller: 'shell',
  args: ['file'],
  input: () =>
    z.object({
      file: words().check(z.describe('The receipt')),
      commit: optional('Compare with this commit rather than the working tree'),
      key: z.optional(z.array(words())).check(z.describe("A signer's public key. Repeatable. The default is your own")),
      requireProof: z.optional(z.boolean()).check(z.describe('Refuse a receipt that says `checked`')),
    }),
  run: async (input, context) => (await import('../receipt/check.ts')).checkReceipt(input, context),
  present: ({ message }) => message,
  exitCode: ({ ok }) => (ok ? EXIT.ok : EXIT.notVerified),
});

const receiptExport = defineOperation({
  name: 'receipt export',
  summary: "Print a finished run's signed receipt",
  caller: 'shell',
  args: ['run'],
  input: () => z.object({ run: runId(), out: optional('Write it to this file') }),
  run: async (input, context) => (await import('./finished.ts')).exportReceipt(input, context),
  present: (output) => ('file' in output ? textOf(receiptMessages.written(output)) : JSON.stringify(output, null, 2)),
});

const receiptKey = defineOperation({
  name: 'receipt key',
  summary: 'Print the public key that others need to check your receipts',
  caller: 'shell',
  async run(_, context) {
    const { keyId, publicPem, signingKey } = await import('../receipt/keys.ts');
    const key = signingKey(context);
    return { keyid: keyId(key), publicKey: publicPem(key) };
  },
  present: ({ publicKey }) => publicKey.trimEnd(),
});

export const operations = [check, verify, list, ready, confirm, receiptVerify, receiptExport, receiptKey];
