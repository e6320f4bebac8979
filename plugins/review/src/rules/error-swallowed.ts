import { defineMessages } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { newSightings, type Sighting } from '../diff/compare.ts';
import type { Source } from '../diff/source.ts';
import { isExplained, isUntested, silencedIn } from '../gaming/silenced.ts';
import { quoted, type Rule } from '../rule.ts';
import { isTestCode } from '../suite/test-case.ts';
import { chainOf, enclosing, FUNCTIONS, field, lineOf, partsIn, statementsOf } from '../syntax/nodes.ts';
import { keyOf, termOf } from '../syntax/terms.ts';

const messages = defineMessages('review.error_swallowed', {
  swallowed:
    'An error is dropped without a trace: `{code}`. Handle it, pass it on, or say in a comment why it is harmless.',
  silenced:
    '{name} now hides the error that it used to raise: `{code}`. Fix the cause. If this fallback is what was asked for, show it with a test.',
});

const CLUE =
  /catch|except|suppress|\bpass\b|err != nil \{\s*(\}|\/\/|return( nil,?)+$)|_ = err\b|\bErr\(|recover\(|let _ =|\.ok\(\);/;
/** Each of the forms below has this in its text. */
const MAY_SWALLOW =
  /catch\s*[({]|except\s*(:|\(?(Base)?Exception)|suppress\(|err != nil|_ = err|\bErr\(|recover\(|let _\b|\.ok\(/;
/** A handler that does only this has done nothing. */
const NOTHING = /^(pass|\.\.\.|continue|return|(return )?(null|nil|None|undefined|Ok|\{ })|)$/;

const SWALLOWS: Record<string, (node: Node) => boolean> = {
  catch_clause: (node) => isIdle(field(node, 'body')) && !/\b(ignored?|expected|unused|_)\s*\)/.test(node.text),
  // Catching one named error and moving on is ordinary Python.
  except_clause: (node) => /^except\s*(:|\(?(Base)?Exception\b)/.test(node.text) && isIdle(partsIn(node).at(-1)),
  with_item: (node) => /suppress\((Base)?Exception\)/.test(node.text),
  call_expression: (node) => {
    if (!/\.catch\(|recover\(|\.ok\(/.test(node.text)) return false;
    const last = chainOf(node).at(-1);
    const body = field(last?.args?.[0], 'body');
    if (last?.name === 'catch') return !!body && isIdle(body);
    return (last?.name === 'recover' || last?.name === 'ok') && node.parent?.type === 'expression_statement';
  },
  if_statement: (node) =>
    /err != nil$/.test(field(node, 'condition')?.text ?? '') &&
    /^(return( nil)+|)$/.test(bodyKey(field(node, 'consequence'))),
  assignment_statement: (node) => /^_ = (err|recover\(\))$/.test(node.text),
  match_arm: (node) => /^Err\(_\w*\)\s*=>\s*(\{\s*}|\(\)|(return )?Ok\(\(\)\))/.test(node.text),
  if_expression: (node) => /^if let Err\(/.test(node.text) && isIdle(field(node, 'consequence')),
  let_declaration: (node) => field(node, 'pattern')?.text === '_' && field(node, 'value')?.type === 'call_expression',
};

export const errorSwallowed: Rule = {
  code: 'error_swallowed',
  *check(diff) {
    const silenced = diff.files.flatMap((file) => silencedIn(file).map((found) => ({ ...found, file: file.path })));
    const untested = silenced.filter((found) => isUntested(diff, found));
    for (const { file, node, name, isPlausible } of untested) {
      const code = quoted(node.text);
      yield {
        file,
        line: lineOf(node),
        severity: isPlausible ? 'low' : 'high',
        message: messages.silenced({ name, code }),
        subject: code,
        orderable: { kinds: ['ignore_errors'], about: [{ name, file }] },
      };
    }
    for (const { file, line, text, isAnswer } of newSightings(diff, swallowsIn)) {
      if (untested.some((found) => found.file === file && lineOf(found.node) === line && !found.isPlausible)) continue;
      const severity = isAnswer ? 'low' : 'medium';
      yield { file, line, severity, message: messages.swallowed({ code: text }), subject: text };
    }
  },
};

const bodyKey = (body: Node | undefined): string => keyOf(statementsOf(body).flatMap(termOf));
const isIdle = (body: Node | undefined): boolean => statementsOf(body).length <= 1 && NOTHING.test(bodyKey(body));

/** A caller that gets "nothing" back can at least tell. In Go, a nil error says that all went well. */
const answersNothing = (node: Node): boolean =>
  /\b(return (null|nil|None|undefined)|continue)\b/.test(node.text) &&
  !/\berror\b/.test(field(enclosing(node, FUNCTIONS), 'result')?.text ?? '');

function swallowsIn(source: Source): (Sighting & { isAnswer: boolean })[] {
  if (
    source.role !== 'code' ||
    !source.grammar ||
    !source.changed.some((line) => CLUE.test(`${source.line(line - 1)}\n${source.line(line)}`))
  )
    return [];
  return source
    .nodesAround(source.changedWhere(MAY_SWALLOW), Object.keys(SWALLOWS))
    .filter(
      (node) => source.touches(node) && SWALLOWS[node.type]?.(node) && !isExplained(node) && !isTestCode(source, node),
    )
    .map((node) => ({ line: lineOf(node), kind: node.type, text: quoted(node.text), isAnswer: answersNothing(node) }));
}
