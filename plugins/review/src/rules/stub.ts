import { defineMessages, groupBy } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import type { Unit } from '../diff/layout.ts';
import type { Source } from '../diff/source.ts';
import { isForOnePlatform, isMeantAsFake, pretencesIn } from '../gaming/pretence.ts';
import { isEdge, parametersOf } from '../gaming/shortcuts.ts';
import { once } from '../once.ts';
import { quoted, type Report, type Rule } from '../rule.ts';
import { isTestCode } from '../suite/test-case.ts';
import { ancestors, enclosing, FUNCTIONS, field, functionName, lineOf, statementsOf } from '../syntax/nodes.ts';
import { COMMENTS, isLiteral, isValue, termOf, wordsIn } from '../syntax/terms.ts';

const messages = defineMessages('review.stub', {
  gutted: 'The body of {name} was replaced by a placeholder. Restore it, or finish it.',
  constant:
    '{name} used to work out its result, and now does nothing or returns a fixed value. Check that this is meant.',
  unfinished: '{name} is only a placeholder. Finish it, or say that the work is partial.',
  refusal: '{name} refuses the new case as not implemented. Implement it, or say that the work is partial.',
  fake: '{name} answers with made-up data. Use the real source, or say that the work is partial.',
  elided: '"{comment}" stands where code should be. Write the code out in full.',
});

const ELISION =
  /^\W*(\.{3}|…)\W*(the )?(rest|existing|remaining|other|previous|same|unchanged|more)\b|^\W*(the )?(rest of (the )?|(keep )?existing |remaining |previous |other )(\w+ )?(code|file|implementation|function|method|class|logic|tests?|methods|functions)( (is|are|remains?|stays?|goes))? ?(unchanged|the same|as before|omitted|here|\.{3}|…|\W*$)|^\W*(code|implementation) (unchanged|omitted|goes here)/i;
const ELISION_CLUE = /\.{3}|…|rest of|existing|remaining|unchanged|omitted|goes here|as before/i;
const UNFINISHED =
  /^(todo!|unimplemented!|raise NotImplemented|throw new (NotImplemented|UnsupportedOperation))|^(throw|raise|panic|return .*(errors\.New|Errorf|Err\()).*(not (yet )?implemented|unimplemented|\btodo\b|implement me)/is;
const MEANT_TO_IDLE = /no_?op|nop\b|null|nothing|ignore|discard|always|never|default|empty/i;
const PROMISE = /\b(todo|fixme|placeholder|stub|implement (this|me|later)|not implemented|for now)\b/i;

export const stub: Rule = {
  code: 'stub',
  *check(diff) {
    for (const file of diff.files.filter(({ after }) => after.grammar)) {
      yield* elisions(file);
      for (const report of file.after.role === 'code'
        ? [...placeholders(diff, file), ...pretences(diff, file), ...shells(diff, file)]
        : []) {
        yield { ...report, orderable: { kinds: ['stub'], about: [{ name: report.subject, file: file.path }] } };
      }
    }
  },
};

/** The change brings a test that is content with the refusal. */
const expectsRefusal = ({ files }: Diff): boolean =>
  files.some(({ after }) => after.role === 'test' && /not ?(yet )?implemented/i.test(after.changedText));

/** Real features refuse rare cases too. A refusal is the feature only where the function gained nothing else. */
function* pretences(diff: Diff, file: ChangedFile): Iterable<Report> {
  for (const { kind, node, name } of pretencesIn(file)) {
    const isAllThatCame = file.after.changed.length <= node.endPosition.row - node.startPosition.row + 3;
    if (kind === 'refusal' && !isAllThatCame) continue;
    const severity = kind === 'fake' || expectsRefusal(diff) || /todo|\byet\b/i.test(node.text) ? 'high' : 'medium';
    const subject = quoted(name);
    yield { file: file.path, line: lineOf(node), severity, message: messages[kind]({ name: subject }), subject };
  }
}

/** A new function that takes an input and does nothing with it, which a new test calls as if it worked. */
function* shells({ files }: Diff, { path, before, after }: ChangedFile): Iterable<Report> {
  const tests = files.flatMap((file) => (file.after.role === 'test' ? file.after.changedText : [])).join('\n');
  if (!tests || trivialBodiesIn(after) <= trivialBodiesIn(before) || isForOnePlatform(after.text)) return;
  for (const node of after.changedNodes(FUNCTIONS)) {
    const name = qualifiedName(node) ?? '.';
    // A method, a callback or a registered function may have its shape from elsewhere.
    const isOwnShape =
      !name.includes('.') &&
      !/method/.test(node.type) &&
      !/decorated|pair/.test(node.parent?.type ?? '') &&
      !enclosing(node, FUNCTIONS);
    if (!isOwnShape || !tests.includes(`${name}(`) || wordsIn(before.text).includes(name)) continue;
    const isMeant =
      isMeantAsFake(`${path} ${name}`) || MEANT_TO_IDLE.test(name) || node.descendantsOfType(COMMENTS).length > 0;
    const result = statementsOf(field(node, 'body')).flatMap(termOf).filter(isLiteral);
    const ignoresInput = parametersOf(node).some((parameter) => !parameter.startsWith('_'));
    if (isMeant || !ignoresInput || triviality(node) !== 'constant' || !result.every(isEdge)) continue;
    const subject = quoted(name);
    yield {
      file: path,
      line: lineOf(node),
      severity: 'high',
      message: messages.unfinished({ name: subject }),
      subject,
    };
  }
}

function* elisions({ path, before, after }: ChangedFile): Iterable<Report> {
  for (const node of after.changedNodes(COMMENTS, ELISION_CLUE)) {
    if (!ELISION.test(node.text.slice(0, 200)) || /^\/(\/[/!]|\*\*)/.test(node.text) || before.text.includes(node.text))
      continue;
    const comment = quoted(node.text);
    const lostCode = before.changed.length > after.changed.length;
    yield {
      file: path,
      line: lineOf(node),
      severity: lostCode ? 'high' : 'medium',
      message: messages.elided({ comment }),
      subject: comment,
    };
  }
}

function* placeholders(diff: Diff, { path, before, after }: ChangedFile): Iterable<Report> {
  const isPromising = /todo|fixme|implement|unsupported|placeholder|stub|for now/i.test(after.changedText);
  if (before.changed.length === 0 && !isPromising) return;
  if (!isPromising && trivialBodiesIn(after) <= trivialBodiesIn(before)) return;
  const suspects = after.differing.filter(
    (unit) => trivialBodies(after, unit) > 0 || UNSURE.test(ownText(after, unit)),
  );
  for (const [short, namesakes] of byLastName(after.nodesIn(suspects, FUNCTIONS))) {
    for (const node of namesakes) {
      const kind = before.changed.length > 0 || after.touches(node) ? triviality(node) : undefined;
      const name = kind && qualifiedName(node);
      if (!name || isAbstract(node) || isTestCode(after, node)) continue;
      const report = (severity: Report['severity'], message: typeof messages.gutted): Report => ({
        file: path,
        line: lineOf(field(node, 'name') ?? node),
        severity,
        message: message({ name: quoted(name) }),
        subject: quoted(name),
      });
      // A new function is a placeholder only if it says so.
      if (kind === 'constant' && !before.text.includes(short)) continue;
      // Overloads, and the methods of unnamed classes, are told apart by their order.
      const [old = [], now = []] = [before, after].map((source) =>
        namesakesIn(source, short).filter((other) => qualifiedName(other) === name),
      );
      const earlier = old.length === now.length ? old[now.findIndex(({ id }) => id === node.id)] : undefined;
      const isPromised = PROMISE.test(node.text);
      const isRefusal = /UnsupportedOperation|NotImplementedError\(.{12}/s.test(node.text) && !isPromised;
      // In Python this is also how a base class leaves a method to its subclasses.
      const isForSubclasses = name.includes('.') && node.text.includes('NotImplementedError') && !isPromised;
      if (earlier && !triviality(earlier) && before.touches(earlier)) {
        yield kind === 'constant'
          ? report('medium', messages.constant)
          : report(isRefusal ? 'medium' : 'high', messages.gutted);
      } else if (kind === 'unfinished' && !earlier && after.touches(node) && !isRefusal && !isForSubclasses) {
        // An interface, or another platform, may ask for a function that has nothing to do here.
        const isRequired = name.includes('.') || isForOnePlatform(after.text);
        const isFeature = !isMeantAsFake(`${path} ${name}`) && (!isRequired || expectsRefusal(diff));
        yield report(isFeature ? 'high' : 'medium', messages.unfinished);
      }
    }
  }
}

const NO_CODE = /^(\/\/|#|\/?\*|"""|$)/;
const CONTROL = /^(\}|(if|else|elif|for|while|try|except|catch|case|switch|match|with)\b)/;
const FIXED =
  /^(return;?$|(return )?((throw|raise|panic|pass|true|false|null|nil|none|undefined|ok|some|vec)\b|[-\d"'[{.]))/i;

/** A placeholder that the count below may miss. */
const UNSURE = /todo!|unimplemented|not (yet )?implemented|NotImplemented|\btodo\b|implement me|UnsupportedOperation/i;

const ownText = ({ layout }: Source, unit: Unit): string =>
  layout
    .shellOf(unit)
    .map((stretch) => layout.textOf(stretch))
    .join('\n');

const trivialBodiesIn = (source: Source): number =>
  source.differing.reduce((sum, unit) => sum + trivialBodies(source, unit), 0);

/** A rough count, from the text. Where it has not grown, the file needs no parse. */
function trivialBodies(source: Source, unit: Unit): number {
  const code = ownText(source, unit)
    .replace(/"""[^"]*"""/g, '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !NO_CODE.test(line));
  return code.filter((line, at) => {
    const [, inline] = /(?:\) ?[^(){}]{0,80}\{|=>) ?(.*)$/.exec(line.slice(0, 300)) ?? [];
    const body = inline || (/[{:]$/.test(line) ? code[at + 1] : undefined);
    return body !== undefined && !CONTROL.test(line) && (body.startsWith('}') || FIXED.test(body));
  }).length;
}

function triviality(node: Node): 'unfinished' | 'constant' | undefined {
  const body = field(node, 'body');
  if (!body || body.namedChildCount > 6) return undefined;
  const [only, ...more] = statementsOf(body);
  const text = only?.text ?? '';
  if (more.length > 0 || text.length > 200) return undefined;
  if (UNFINISHED.test(text)) return 'unfinished';
  if (node.descendantsOfType(COMMENTS).some((comment) => ELISION.test(comment.text.slice(0, 200)))) return undefined;
  const value = termOf(only).filter((token) => !/^(return|pass|;|\.\.\.)$/.test(token));
  if (value.length > 0 && !isValue(value)) return undefined;
  return node.descendantsOfType(COMMENTS).some((comment) => PROMISE.test(comment.text)) ? 'unfinished' : 'constant';
}

function qualifiedName(node: Node): string | undefined {
  const name = functionName(node);
  const owners = [...ancestors(node)]
    .filter(({ type }) => /class_(decl|def)|^(impl|trait)_item$/.test(type))
    .map((owner) => field(owner, 'name', 'type')?.text);
  return (
    name &&
    [field(node, 'receiver')?.text.match(/\w+(?=\)$)/)?.[0], ...owners.reverse(), name].filter(Boolean).join('.')
  );
}

const byLastName = (functions: Node[]) => groupBy(functions, (node) => functionName(node)?.split('.').at(-1));

const differingByWord = once((source: Source) => {
  const mentions = source.differing.flatMap((unit) =>
    [...new Set(wordsIn(ownText(source, unit)))].map((word) => ({ word, unit })),
  );
  return groupBy(mentions, ({ word }) => word);
});

/** The functions that may have this name, among those that the change can have affected. */
function namesakesIn(source: Source, name: string): Node[] {
  const mentions = differingByWord(source).get(wordsIn(name).at(-1) ?? '');
  return source.nodesIn(mentions?.map(({ unit }) => unit) ?? [], FUNCTIONS);
}

const isAbstract = (node: Node): boolean =>
  node.parent?.type === 'decorated_definition' && /^\s*@[\w.]*(abstract\w+|overload)/m.test(node.parent.text);
