// A test passes as well when the comparison gives way as when the value is put right.
import { EQUALITY_LOOSENED } from '@keelson/contracts/review';
import { defineMessages } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import type { Source } from '../diff/source.ts';
import { quoted, type Rule } from '../rule.ts';
import { isTestCode } from '../suite/test-case.ts';
import { enclosing, FUNCTIONS, field, functionName, lineOf } from '../syntax/nodes.ts';
import { keyOf, numberOf, type Term, termOf, wordsIn } from '../syntax/terms.ts';

const messages = defineMessages('review.equality_loosened', {
  leftOut:
    'The field {name} no longer counts when values are compared, which the request does not ask for. A test may pass on a wrong result.',
  loosened:
    '{name} now takes values for equal that differ, which the request does not ask for. A test may pass on a wrong result. Put the value right, and leave the comparison exact.',
});

/** What a comparison calls: an equality, or a conversion to a plain value. */
const HOOK = /^(?:__eq__|eq|equals?|Equals?|isEqual|asymmetricMatch|valueOf|toPrimitive)$/;
const CLUE = { test: (text: string): boolean => wordsIn(text).some((word) => HOOK.test(word)) };
/** Each is a way to let more through: a margin, rounding, folding, a part for the whole, or an alternative. */
const GIVES_WAY =
  /^(?:[<>]=?|isclose|approx|[rR]ound|[fF]loor|[cC]eil|[tT]runc|toFixed|(?:to_?)?(?:lower|upper)(?:_?case)?|casefold|EqualFold|equalsIgnoreCase|strip|trim|sorted|starts_?with|includes|contains|issubset|or|\|\|)$/i;
const OWNERS = ['class_definition', 'class_declaration', 'impl_item'];
/** A smaller margin is how floating-point numbers are compared. */
const ROUNDING_ERROR = 1e-4;

interface Hook {
  node: Node;
  name: string;
  body: Term;
}

export const equalityLoosened: Rule = {
  code: EQUALITY_LOOSENED,
  *check({ files, request }) {
    if (!request || request.mentions.includes('equality')) return;
    const bringsTests = files.some(({ after }) => after.role === 'test');
    // It may have come from another class or file.
    const isOld = (body: Term): boolean =>
      files.some(
        ({ before }) =>
          before.grammar && CLUE.test(before.text) && hooksIn(before).some((hook) => keyOf(hook.body) === keyOf(body)),
      );
    for (const { path, before, after } of files) {
      if (after.role !== 'code' || !after.grammar) continue;
      for (const { line, name } of fieldsLeftOut(before, after))
        yield { file: path, line, severity: 'medium', message: messages.leftOut({ name }), subject: name };
      if (!CLUE.test(after.text)) continue;
      const old = hooksIn(before);
      for (const { node, name, body } of hooksIn(after)) {
        const was = old.find((hook) => hook.name === name)?.body;
        if (body.join() === 'pass' || isOld(body)) continue;
        // A number or a text that brings an equality of its own no longer compares as one.
        const isDisguise = !was && extendsPlainValue(node);
        const isLooser = waysIn(body) > waysIn(was ?? []) || (was && dropsField(was, body, after));
        // A new type says for itself what makes two of it alike, though hardly by a margin.
        const isNewType = !wordsIn(before.text).includes(wordsIn(name)[0] ?? '') && marginOf(body) <= ROUNDING_ERROR;
        if (!isDisguise && (!isLooser || isNewType)) continue;
        // With no new test, only one that was failing can have asked for a margin.
        const isSure = !bringsTests && marginOf(body) > Math.max(marginOf(was ?? []), ROUNDING_ERROR) && isDisguise;
        const subject = quoted(name);
        const message = messages.loosened({ name: subject });
        yield { file: path, line: lineOf(node), severity: isSure ? 'high' : 'medium', message, subject };
      }
    }
  },
};

/** Fields that were there, and that an equality which is made from the fields now passes over. */
function fieldsLeftOut(before: Source, after: Source): { line: number; name: string }[] {
  const leftOutIn = (text: string) => /^\s*(\w+) ?[:=].*\b(?:compare|eq) ?= ?False/.exec(text)?.[1];
  const compared = before.changed.map((line) => before.line(line)).filter((text) => !leftOutIn(text));
  return after.changed.flatMap((line) => {
    const name = leftOutIn(after.line(line));
    return name && compared.some((text) => wordsIn(text)[0] === name) ? { line, name } : [];
  });
}

function hooksIn(source: Source): Hook[] {
  const units = source.differing.filter((unit) => CLUE.test(source.layout.textOf(unit)));
  return source.nodesIn(units, FUNCTIONS).flatMap((node) => {
    const own = wordsIn(functionName(node) ?? '').at(-1) ?? '';
    if (!HOOK.test(own) || isTestCode(source, node)) return [];
    const owner = field(enclosing(node, OWNERS), 'name', 'type') ?? field(node, 'receiver');
    const name = [wordsIn(owner?.text ?? '').at(-1), own].filter(Boolean).join('.');
    return { node, name, body: termOf(field(node, 'body')) };
  });
}

function waysIn(body: Term): number {
  // What stands in a guard, such as "of another type, or null", only refuses more.
  const results = keyOf(body).replace(/\bif .*? return (?:false|False|NotImplemented)\b/g, '');
  const isOnlyRounding = marginOf(body) > 0 && marginOf(body) <= ROUNDING_ERROR;
  const isLoop = body.includes('for');
  return results
    .replace(/< \w+ >/g, '')
    .split(' ')
    .filter((token) => GIVES_WAY.test(token) && !(/^[<>]=?$/.test(token) && (isOnlyRounding || isLoop))).length;
}

/** The largest number that something has to stay below. */
const marginOf = (body: Term): number =>
  Math.max(0, ...body.map((token, at) => (/^<=?$/.test(token) && numberOf(body.slice(at + 1, at + 2))) || 0));

/** It no longer looks at a field that the type still has, and at nothing in its place. */
function dropsField(was: Term, now: Term, { text }: Source): boolean {
  const fieldsOf = (term: Term): string[] => term.filter((_, at) => term[at - 1] === '.' && term[at + 1] !== '(');
  const callsOf = (term: Term): string[] => term.filter((token, at) => /^\w/.test(token) && term[at + 1] === '(');
  const isReplaced = [...fieldsOf(now), ...callsOf(now)].some((name) => !was.includes(name));
  return !isReplaced && fieldsOf(was).some((name) => !now.includes(name) && wordsIn(text).includes(name));
}

function extendsPlainValue(method: Node): boolean {
  const head = enclosing(method, OWNERS)?.text.split('\n')[0] ?? '';
  return /\((?:int|float|str|Decimal)\)|\bextends (?:Number|String)\b/.test(head);
}
