import type { Context } from '@keelson/plugin-kit';
import { type Asset, type Placement, placeAsset } from '@keelson/plugin-kit/install';
import { bullets } from '../owners/assets.ts';
import type { AgentSpec } from '../packets.ts';

/** In the seal of a created agent's file. It is not the plugin's name, so that `init` never takes the file for its own. */
export const CREATOR = 'route-agent';

const MEMORY = {
  project_only: "Use only this project's memory, and check it against the files.",
  cross_project_readonly: "You may read other projects' memory, and write only to this one's.",
  none: 'Keep no memory between tasks.',
};

export function definitionOf(spec: AgentSpec): Asset {
  const { name, description, flowPosition = 'Execution', memoryScope = 'project_only' } = spec;
  const sections: [string, string[] | undefined][] = [
    ['You own', spec.responsibilities],
    ['You never', spec.boundaries],
    ['You are given', spec.handoff.inputs],
    ['You return', spec.handoff.outputs],
    ['You work with', spec.loadoutSlots],
    [
      'Rules',
      [
        spec.verificationPolicy,
        spec.gapPolicy ?? 'Hand back work that is not yours, and say what it needs.',
        MEMORY[memoryScope],
      ],
    ],
  ];
  const body = sections.flatMap(([title, lines]) => (lines ? [`## ${title}\n\n${bullets(lines)}`] : []));
  return {
    kind: 'agent',
    name,
    description,
    body: [description, ...body].join('\n\n'),
    readOnly: flowPosition !== 'Execution',
  };
}

/** Global first: the agent goes into the project only for a stated need. */
export const place = (context: Context, spec: AgentSpec, hosts: string[], dryRun: boolean): Promise<Placement[]> =>
  placeAsset(context, definitionOf(spec), {
    owner: CREATOR,
    hosts,
    scope: spec.projectNeed ? 'project' : 'global',
    dryRun,
  });
