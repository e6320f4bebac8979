// Records the lanes of a run, and gives each a profile from what the project already has.

import { type Capability, Inventory } from '@keelson/contracts/fetch-inventory';
import { GraphSlicePacket } from '@keelson/contracts/graphify';
import { IntentPacket, TaskClassification } from '@keelson/contracts/intake';
import { MemoryRecallPacket } from '@keelson/contracts/memory';
import { PlanPacket } from '@keelson/contracts/spine';
import { BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import { packet } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { textIn } from '@keelson/protocol';
import { sha256 } from '@keelson/workspace';
import { joined } from '../lists.ts';
import type { Workflow } from '../options.ts';
import { ProjectAgentBlueprintPacket } from '../packets.ts';
import type { Profile } from '../records.ts';
import type { Table } from '../table.ts';
import { chooseLanes } from './choose.ts';
import { about, names, words } from './messages.ts';
import { type Lane, UNIVERSE } from './universe.ts';

const USABLE: Capability['kind'][] = ['agent', 'skill', 'command', 'mcp', 'script'];
const MOST_IN_LOADOUT = 3;
const MANY_SIDES = 3;

/** A name that speaks of the lane counts for more than a description, and the project's own for more than others. */
function fitting(lane: Lane, capabilities: Capability[]): Capability[] {
  const signs = new RegExp(UNIVERSE[lane].words, 'gi');
  const fitOf = ({ name, description = '', scope }: Capability): number => {
    const fit = (name.match(signs) ? 3 : 0) + Math.min(2, new Set(description.match(signs)).size);
    return fit < 2 ? 0 : fit + (scope === 'project' ? 1 : 0);
  };
  return capabilities
    .map((capability) => ({ capability, fit: fitOf(capability) }))
    .filter(({ fit }) => fit > 0)
    .sort((one, other) => other.fit - one.fit)
    .map(({ capability }) => capability);
}

function profileOf(lane: Lane, capabilities: Capability[], files: string[], { run }: Workflow): Profile {
  const matched = fitting(lane, capabilities);
  const rest = {
    lane,
    ownerMode: 'project-agent-profile',
    capabilityLoadout: matched.slice(0, MOST_IN_LOADOUT).map(({ kind, name, path }) => ({ kind, name, path })),
    roleSoulPolicy: textIn('en', words.role({ about: about[lane]() })),
    memoryStrategy: run.packet(MemoryRecallPacket)?.strategy ?? 'none-with-reason',
    externalEvidencePolicy: UNIVERSE[lane].outside ? 'source_backed_required' : 'local_evidence_suffices',
    localBaselineComparison: {
      capabilitiesChecked: capabilities.length,
      capabilitiesMatched: matched.length,
      existingFiles: files.filter((path) => UNIVERSE[lane].paths?.test(path)).length,
    },
    knowledgeGraphPolicy: run.packet(GraphSlicePacket)?.graph === 'present' ? 'navigate_then_read' : 'search_then_read',
  } satisfies Omit<Profile, 'capabilityProfileId'>;
  return { ...rest, capabilityProfileId: sha256(JSON.stringify(rest)).slice(0, 16) };
}

async function profilesFor(lanes: Lane[], table: Table): Promise<Profile[]> {
  const { context } = table;
  const { profiles: pinned = [] } = table.known;
  const fresh = lanes.filter((lane) => !pinned.some((profile) => profile.lane === lane));
  if (fresh.length > 0) {
    const { host, base } = context.run.state;
    const all = (await (await context.service(Inventory))?.capabilities()) ?? [];
    const isAtHand = (each: Capability): boolean => !table.inSession || each.host === 'any' || each.host === host;
    const usable = all.filter((each) => USABLE.includes(each.kind) && isAtHand(each));
    const listed = base ? context.workspace.git(['ls-tree', '-r', '-z', '--name-only', base]).toString() : '';
    const files = listed.toLowerCase().split('\0');
    table.note({ profiles: [...pinned, ...fresh.map((lane) => profileOf(lane, usable, files, context))] });
  }
  return lanes.flatMap((lane) => table.known.profiles?.find((profile) => profile.lane === lane) ?? []);
}

export async function layLanes(table: Table, manySided: boolean): Promise<void> {
  const { run } = table.context;
  const plan = run.packet(PlanPacket);
  const { topics = [], researchRequired } = run.packet(TaskClassification) ?? {};
  const blueprint = chooseLanes({
    request: [...new Set([run.state.request, run.packet(IntentPacket)?.realIntent, manySided && run.state.turn.prompt])]
      .filter(Boolean)
      .join('\n'),
    plan,
    classified: [
      ...(researchRequired ? (['research'] as const) : []),
      ...(topics.some((topic) => ['security', 'auth', 'secrets'].includes(topic)) ? (['security'] as const) : []),
      ...(topics.includes('release') ? (['release'] as const) : []),
    ],
  });
  const lanes = blueprint.selected.map(({ lane }) => lane as Lane);
  if (lanes.length === 0) return;
  const profiles = await profilesFor(lanes, table);
  const summary =
    lanes.length >= MANY_SIDES
      ? words.summary({ lanes: joined(lanes.map((lane) => names[lane]())), count: blueprint.omitted.length })
      : undefined;
  table.packets.push(
    packet(BusinessFlowBlueprintPacket, { ...blueprint, summary }),
    packet(ProjectAgentBlueprintPacket, { profiles }),
  );
  if (!summary || !manySided || !table.isNew('lanes')) return;

  const equipped = profiles.map(({ lane, capabilityLoadout: [best] }) => {
    const name = names[lane as Lane]();
    return best ? words.equipped({ lane: name, kind: best.kind, name: oneLine(best.name, 60) }) : name;
  });
  table.say({ agent: plan ? undefined : words.planByLane({ lanes: joined(equipped) }), user: summary });
}
