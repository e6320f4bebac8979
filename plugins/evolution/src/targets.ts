// The target map: each kind of gap has one place where its lesson belongs.

import type { EvolutionWritebackPacket } from '@keelson/contracts/evolution';
import { FetchPacket, Inventory } from '@keelson/contracts/fetch-inventory';
import { MemoryKeptPacket } from '@keelson/contracts/memory';
import { CapabilityGapPacket, RouteScoreBreakdown } from '@keelson/contracts/route';
import { VerificationEvidence } from '@keelson/contracts/verify';
import type { DataOf, RunContext, RunView } from '@keelson/plugin-kit';
import { fileOf } from './scars/file.ts';
import type { Proposal } from './scars/proposals.ts';

export type Target = NonNullable<DataOf<typeof EvolutionWritebackPacket>['targets']>[number];

/** The definition of the run's owner, if the project keeps it. A global or built-in one is not this project's to change. */
export async function ownersDefinition({ run, service }: RunContext): Promise<string | undefined> {
  const owner = run.packet(RouteScoreBreakdown)?.owner?.name;
  const capabilities = owner ? await (await service(Inventory))?.capabilities() : [];
  const found = capabilities?.find(
    ({ name, kind, scope }) => name === owner && kind === 'agent' && scope === 'project',
  );
  return found?.path.endsWith('.md') ? found.path : undefined;
}

export function targetsOf(run: RunView, proposal: Proposal | undefined): Target[] {
  const drafted = run.packet(MemoryKeptPacket)?.find(({ draft }) => draft)?.draft;
  const gap = run.packet(CapabilityGapPacket)?.gapDecision;
  const support = run.packet(FetchPacket)?.support;
  const missing = run.packet(VerificationEvidence)?.find(({ outcome }) => outcome === 'missing_program');
  const about = proposal?.scar.preventionRule ?? '';
  const targets: (Target | false)[] = [
    !!proposal && { gap: 'scar', target: fileOf(proposal.scar.id), about },
    !!proposal?.agentFile && { gap: 'agent_boundary', target: proposal.agentFile, about },
    !!drafted && { gap: 'prompt', target: `.keelson/rules/${drafted}`, about: drafted },
    !!gap?.startsWith('create_') && { gap: 'capability', target: 'capabilityGapPacket', about: gap },
    !!missing && { gap: 'dependency', target: 'dependency registry', about: missing.command },
    support?.osSupport === 'unsupported' && {
      gap: 'runtime_os',
      target: 'OS matrix',
      about: `${support.host} ${support.os}`,
    },
  ];
  return targets.filter((target) => target !== false);
}
