// Runs the rules' machine checks on a change.
import { runInNewContext } from 'node:vm';
import { type Change, type Contribution, type Finding, KeelsonError } from '@keelson/plugin-kit';
import { errnoOf, isKeelsonError, type Message, TERMINAL } from '@keelson/protocol';
import { isToolMade, pathsOf } from '@keelson/workspace';
import { Journal } from '../journal.ts';
import { libraryResource, pathOf } from '../library/catalogue.ts';
import { LIBRARY } from '../library/places.ts';
import { normal, type Resource } from '../library/resource.ts';
import { covers } from '../library/scope.ts';
import { messages } from '../messages.ts';
import type { InRun } from '../options.ts';
import { runRuleCommand } from './command.ts';
import { type Check, checkOf } from './definition.ts';
import { type Edit, faultsIn } from './faults.ts';

const VIOLATED = 'rule_violated';
const MAX_FINDINGS_A_RULE = 20;
const PATTERN_LIMIT_MS = 5_000;

/** The rules with a check that the change has edited, moved or deleted, as they were before it. */
function rulesBefore(changes: Change[], { workspace }: InRun): Resource[] {
  return changes.flatMap(({ path, from = path, before }) => {
    const text = before && from.startsWith(`${LIBRARY}/`) && /\.mdc?$/i.test(from) && workspace.text(before);
    const rule = text ? libraryResource(from.slice(LIBRARY.length + 1), text, 'project') : undefined;
    return rule?.check ? rule : [];
  });
}

function editsOf(changes: Change[], { workspace }: InRun): Edit[] {
  const texts = workspace.texts(changes.flatMap(({ before, after }) => (after ? [before ?? [], after].flat() : [])));
  return changes.flatMap(({ path, before, after }) => {
    const text = after && texts.get(after);
    return text === undefined ? [] : { path, before: before && normal(texts.get(before) ?? ''), after: normal(text) };
  });
}

/** A pattern that backtracks without end must not hang the review. */
function withinLimit<Value>({ id }: Resource, work: () => Value): Value {
  try {
    return runInNewContext('work()', { work }, { timeout: PATTERN_LIMIT_MS });
  } catch (error) {
    throw errnoOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new KeelsonError(messages.slowPattern({ id })) : error;
  }
}

async function findingsOf(rule: Resource, check: Check, changes: Change[], context: InRun): Promise<Finding[]> {
  const isCovered = covers(rule);
  // Tools' files are checked only by a rule that names them.
  const isExempt = (path: string): boolean =>
    path.startsWith('.keelson/') || path === rule.id || (rule.globs.length === 0 && isToolMade(path));
  const covered = changes.filter(({ path }) => isCovered(path) && !isExempt(path));
  if (covered.length === 0) return [];

  const { severity, message: why = rule.description, alsoChange, command } = check;
  const violation = (what: Message, file?: string, line?: number): Finding => {
    return {
      code: VIOLATED,
      severity,
      file,
      line,
      message: messages.violated({ id: rule.id, why, what }),
    };
  };
  const edits = editsOf(covered, context);
  const findings = withinLimit(rule, () =>
    edits.flatMap((edit) => faultsIn(edit, check).map(({ what, line }) => violation(what, edit.path, line))),
  ).slice(0, MAX_FINDINGS_A_RULE);
  if (alsoChange && !pathsOf(changes).some(covers({ globs: alsoChange }))) {
    findings.push(violation(messages.notAlsoChanged({ files: alsoChange.join(', ') }), pathOf(rule)));
  }
  const files = covered.flatMap(({ path, after }) => (after ? path : []));
  const ending = command ? await runRuleCommand(rule, command, files, context) : undefined;
  if (ending?.kind === 'failed') findings.push(violation(ending.what, pathOf(rule)));
  if (ending?.kind === 'skipped') {
    findings.push({ code: 'rule_check_skipped', severity: 'low', file: pathOf(rule), message: ending.what });
  }
  return findings;
}

export async function reviewRules(
  present: Resource[],
  changes: Change[],
  context: InRun,
): Promise<Contribution | undefined> {
  const { run, project } = context;
  const standing = ({ id, check, globs }: Resource): string => JSON.stringify([id, check, globs]);
  const altered = rulesBefore(changes, context).filter((rule) => !present.map(standing).includes(standing(rule)));
  const findings = altered.map((rule): Finding => {
    return {
      code: 'rule_check_changed',
      severity: 'medium',
      file: pathOf(rule),
      message: messages.checkChanged({ id: rule.id }),
    };
  });
  // An agent answers to the rules that it found, whatever it has made of them.
  const kept = run.state.host === TERMINAL ? [] : altered;
  const rules = [...kept, ...present.filter(({ id }) => !kept.some((rule) => rule.id === id))];
  if (rules.length + findings.length === 0) return undefined;

  const broken: string[] = [];
  for (const rule of rules) {
    try {
      const check = checkOf(rule);
      const found = check ? await findingsOf(rule, check, changes, context) : [];
      if (found.some(({ code }) => code === VIOLATED)) broken.push(rule.id);
      findings.push(...found);
    } catch (error) {
      if (!isKeelsonError(error)) throw error;
      findings.push({ code: 'rule_check_invalid', severity: 'medium', file: pathOf(rule), message: error.text });
    }
  }
  new Journal(project.root, run.state).add(
    ...broken.map((id) => ({ type: 'violated' as const, id, run: run.state.id })),
  );
  return { findings, note: broken.length > 0 ? messages.rulesBroken({ count: broken.length }) : undefined };
}
