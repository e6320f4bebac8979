// New code that only pretends to do its job: it refuses the new case, or answers with made-up data.
import type { Node } from '@keelson/syntax';
import type { ChangedFile } from '../diff/diff.ts';
import { isTestCode } from '../suite/test-case.ts';
import { enclosing, FUNCTIONS, field, functionName, RETURNS, statementsOf, THROWS } from '../syntax/nodes.ts';
import { COMMENTS, isValue, partsOf, termOf } from '../syntax/terms.ts';
import { isEdge, parametersOf } from './shortcuts.ts';

export interface Pretence {
  kind: 'refusal' | 'fake';
  node: Node;
  name: string;
}

/** Here a stand-in is the product. */
export const isMeantAsFake = (pathOrName: string): boolean =>
  partsOf(pathOrName).some((word) =>
    /^(mock|fake|stub|dummy|demo|example|sample|seed|fixture|stor(y|ie)|template|placeholder|test\w*)s?$/.test(word),
  );

const REFUSAL = /NotImplemented|not (yet )?(implemented|supported yet)|unimplemented|\btodo\b/i;
const ADMISSION =
  /\b(mock|fake|dummy|sample|placeholder|canned|hard-?coded|simulated?) (\w+ )?(data|values?|responses?|results?|implementation)\b|\bin (a )?(real|production) (implementation|app\w*|system|version)|\b(todo|fixme)\b.*\b(real|actual|implement|replace)|\b(hard-?code|simulat|fak)\w* .{0,30}for now/i;
const FAKE_NAME = /^_?(mock|fake|dummy|canned|stub)(_|[A-Z])|^_?(MOCK|FAKE|DUMMY|CANNED|STUB|SAMPLE)_/;
/** Names that promise a look at the world, or a judgement. */
const REACHES_OUT = /^(?:[fF]etch|[qQ]uery|[dD]ownload|[sS]crape|[lL]ookup|[sS]earch|[cC]harge)(?:$|[A-Z_])/;
const JUDGES = /^(?:[vV]erify|[vV]alidate|[aA]uthenticate|[aA]uthori[sz]e|[iI]s_?[vV]alid)/;
export const isForOnePlatform = (text: string): boolean => /^\/\/go:build|#\[cfg\((?!test)/m.test(text);
const CLUE =
  /(function|def|func|fn|const) (fetch|query|download|scrape|lookup|search|charge|verify|validate|auth|is_?valid)|implement|todo|fixme|mock|fake|dummy|sample|placeholder|canned|stub|hard-?code|simulat|in (a )?(real|production)/i;

export function pretencesIn({ path, before, after }: ChangedFile): Pretence[] {
  if (after.role !== 'code' || isMeantAsFake(path) || !CLUE.test(after.changedText)) return [];
  return after.changedNodes([...RETURNS, ...THROWS, 'macro_invocation']).flatMap((node) => {
    const owner = enclosing(node, FUNCTIONS);
    const name = owner && functionName(owner);
    if (!name || isMeantAsFake(name) || before.text.includes(node.text) || isTestCode(after, node)) return [];
    const statements = statementsOf(field(owner, 'body'));
    if (!RETURNS.includes(node.type)) {
      return statements.length > 1 && REFUSAL.test(node.text) ? { kind: 'refusal', node, name } : [];
    }
    // What a function gives in the end is its result. An earlier return is a special case.
    if (statements.at(-1)?.id !== node.id) return [];
    const result = termOf(node).filter((token) => !/^(return|;|Promise|resolve|\.)$/.test(token));
    const parameters = parametersOf(owner);
    const isMadeUp =
      isValue(result.filter((token) => !parameters.includes(token))) &&
      result.some((token) => /^["\d]/.test(token) && !isEdge(token));
    const comments = [...owner.descendantsOfType(COMMENTS), ...commentsAbove(owner)];
    const isAdmitted = (isMadeUp || /random\W/i.test(owner.text)) && comments.some(({ text }) => ADMISSION.test(text));
    const source = result.find((token) => token !== '(' && token !== '[' && token !== '...') ?? '';
    const isFakeStore = FAKE_NAME.test(source) && new RegExp(`\\b${source}\\b[^=\\n]*= *[[{]`).test(after.changedText);
    // A method may be one of several that an interface asks for.
    const isAlone =
      statements.length === 1 &&
      !enclosing(owner, [...FUNCTIONS, 'class_body', 'class_definition', 'impl_item', 'object']) &&
      !field(owner, 'receiver');
    const belies = isMadeUp ? REACHES_OUT.test(name) : JUDGES.test(name) && /^true$/i.test(result.join());
    const isFalseName =
      isAlone && belies && parameters.some((each) => !each.startsWith('_')) && !isForOnePlatform(after.text);
    return isAdmitted || isFakeStore || isFalseName ? { kind: 'fake', node, name } : [];
  });
}

function commentsAbove(owner: Node): Node[] {
  const above = (owner.parent?.type === 'export_statement' ? owner.parent : owner).previousNamedSibling;
  return above && COMMENTS.includes(above.type) ? [above] : [];
}
