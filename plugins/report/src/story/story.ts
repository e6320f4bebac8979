// Everything that a report says about a run, as plain data with no secret in it.

import { choicesOf } from '@keelson/contracts/choices';
import { isBareDiff, totalUsage, type Usage } from '@keelson/contracts/dispatch';
import { Graph, type GraphPart } from '@keelson/contracts/graphify';
import { IntentPacket } from '@keelson/contracts/intake';
import { type RunReport, type RunState, reportOf, touchedPaths } from '@keelson/contracts/kernel';
import type { Proof } from '@keelson/contracts/proof';
import type { ReportSection } from '@keelson/contracts/report';
import { PlanPacket, scopeOfPlan } from '@keelson/contracts/spine';
import { type Verification, VerificationPacket } from '@keelson/contracts/verify';
import { type Change, type Context, lanesOf, ReportSections, type RunView, textOf } from '@keelson/plugin-kit';
import { type Entry, type Ruling, SEVERITIES } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { diffsOf, type FileDiff } from './diff.ts';
import { words } from './messages.ts';
import { type Timeline, timelineOf } from './timeline.ts';

export interface Story extends RunReport, Pick<RunState, 'host' | 'mode' | 'openedAt' | 'waivers'> {
  /** What the run was for, in one line. */
  title: string;
  criteria: Verification['criteria'];
  nonGoals: string[];
  fixEvidence?: Verification['fixEvidence'];
  proof?: Proof;
  notRun: NonNullable<Verification['notRun']>;
  /** For a branch, its runs in order. */
  parts?: (Pick<Story, 'run' | 'title' | 'verdict'> & { tests: string[] })[];
  /** Undefined when git no longer has the run's trees. */
  files?: (FileDiff & { why?: string; exercised?: boolean; marks?: Proof['lines'] })[];
  timeline: Timeline;
  /** Each objection that no longer stands, once, with how often it came. */
  stops: { code: string; ruling: Ruling; message: string; times: number }[];
  choices: { question: string; answer?: string }[];
  graph?: GraphPart;
  usage?: Usage;
  sections: {
    title: string;
    items: { text: string; detail?: string; tone?: ReportSection['items'][number]['tone'] }[];
  }[];
  tree?: string;
  logIntact: boolean;
}

const TITLE_CHARS = 140;
const GRAPH_NEIGHBOURS = 14;

export function changesOf(run: RunView, { workspace }: Context): Change[] | undefined {
  const { base, closed, touched } = run.state;
  try {
    if (!closed) return run.changes();
    const own = touchedPaths(run.state);
    const all = base && closed.tree ? workspace.changes(base, closed.tree) : [];
    return all.filter(({ path, from = path }) => !touched || own.has(path) || own.has(from));
  } catch {
    return undefined;
  }
}

function stopsIn(entries: Entry[]): Story['stops'] {
  const stops = new Map<string, Story['stops'][number]>();
  for (const entry of entries) {
    if (entry.type !== 'objection') continue;
    const { block, ruling } = entry;
    const key = `${block.code} ${block.subject} ${ruling}`;
    stops.set(key, {
      code: block.code,
      ruling,
      message: textOf(block.message),
      times: (stops.get(key)?.times ?? 0) + 1,
    });
  }
  return [...stops.values()];
}

/** A run that is closed as blocked drops what it had computed. What was observed on its last files is still true of them. */
function stateOf({ state }: RunView, entries: Entry[]): Readonly<RunState> {
  const at = entries.findLastIndex((entry) => entry.type === 'packet' && entry.packet.type === VerificationPacket.id);
  if (at < 0 || state.packets[VerificationPacket.id]) return state;
  const isReturn = ({ type }: Entry): boolean => type === 'stage.returned';
  const end = entries.slice(at).findIndex(isReturn);
  const pass = entries.slice(entries.slice(0, at).findLastIndex(isReturn) + 1, end < 0 ? undefined : at + end);
  const packets = Object.fromEntries(
    pass.flatMap((entry) => (entry.type === 'packet' ? [[entry.packet.type, entry.packet]] : [])),
  );
  const tree = (packets[VerificationPacket.id]?.data as Verification | undefined)?.tree;
  if (!tree || tree !== state.closed?.tree) return state;
  return {
    ...state,
    packets: { ...packets, ...state.packets },
    findings: pass.filter((entry) => entry.type === 'finding'),
  };
}

function titleOf(run: RunView): string {
  const said = isBareDiff(run) ? textOf(words.bareDiff()) : (run.packet(PlanPacket)?.outcome ?? run.state.request);
  const characters = [...(redact(said).trim().split('\n')[0] ?? '')];
  if (characters.length === 0) return textOf(words.untitled());
  return characters.length > TITLE_CHARS ? `${characters.slice(0, TITLE_CHARS - 1).join('')}…` : characters.join('');
}

async function sectionsOf(run: RunView, context: Context): Promise<Story['sections']> {
  const sections = (await context.services(ReportSections)).flatMap((provider) => provider.of(run));
  return sections
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => ({
      title: textOf(title),
      items: items.map(({ text, detail, tone }) => ({ text: textOf(text), detail: detail && textOf(detail), tone })),
    }));
}

export const withoutSecrets = (story: Story): Story =>
  JSON.parse(JSON.stringify(story, (_, value) => (typeof value === 'string' ? redact(value) : value)));

export async function storyOf(run: RunView, context: Context, logIntact: boolean): Promise<Story> {
  const { host, mode, openedAt, waivers } = run.state;
  const [entries, changes, lanes] = [run.entries(), changesOf(run, context), lanesOf(run)];
  const state = stateOf(run, entries);
  const [report, plan, intent] = [reportOf(state), run.packet(PlanPacket), run.packet(IntentPacket)];
  const verification = state.packets[VerificationPacket.id]?.data as Verification | undefined;
  const weight = ({ severity, accepted }: RunReport['findings'][number]): number =>
    SEVERITIES.indexOf(severity) + (accepted === undefined ? 0 : SEVERITIES.length);
  const findings = report.findings.toSorted((a, b) => weight(a) - weight(b));
  const graph = changes?.length ? await context.service(Graph) : undefined;
  const scope = plan && (await scopeOfPlan(plan));
  return withoutSecrets({
    ...{ ...report, host, mode, openedAt, waivers, logIntact },
    title: titleOf(run),
    findings,
    // Without a plan, a criterion with no check is only a sentence of the request.
    criteria:
      verification?.criteria.filter(({ status }) => plan || status !== 'unbound') ??
      (plan?.criteria ?? []).map((criterion) => ({ ...criterion, status: 'unbound' })),
    nonGoals: plan?.nonGoals ?? intent?.nonGoals ?? [],
    fixEvidence: verification?.fixEvidence,
    proof: verification?.proof,
    notRun: verification?.notRun ?? [],
    files:
      changes &&
      diffsOf(context.workspace, changes, findings).map((file) => ({
        ...file,
        why: scope?.why(file.path),
        exercised: verification?.sources?.find(({ path }) => path === file.path)?.exercised,
        marks: verification?.proof?.lines.filter(({ path }) => path === file.path),
      })),
    timeline: timelineOf(entries, lanes),
    stops: stopsIn(entries).filter(({ message }) => !report.blocks.some((block) => block.message === message)),
    choices: choicesOf(run).flatMap(({ question, options, answer, lapsed }) => {
      const label = options.find(({ id }) => id === answer?.option)?.label;
      return lapsed && !answer ? [] : { question: textOf(question), answer: label ? textOf(label) : answer?.words };
    }),
    // The picture is an aid, and a graph that cannot be read is no reason to give no report.
    graph: await graph
      ?.around(changes?.map(({ path }) => path) ?? [], (changes?.length ?? 0) + GRAPH_NEIGHBOURS)
      .catch(() => undefined),
    usage: totalUsage(lanes.map(({ usage }) => usage)),
    sections: await sectionsOf(run, context),
    tree: report.evidence[0]?.tree,
  });
}
