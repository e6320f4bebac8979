// The packets that no other plugin reads.

import { DEGRADATION_REASONS } from '@keelson/contracts/route';
import { definePacket, type Infer, STAGES } from '@keelson/protocol';
import * as z from 'zod/mini';

export const OwnerDiscoveryPacket = definePacket({
  id: 'keelson.dev/ownerDiscoveryPacket/v1',
  stage: 'Thinking',
  schema: () =>
    z.object({
      checked: z.number(),
      candidates: z.array(
        z.object({
          name: z.string(),
          kind: z.string(),
          score: z.number(),
          band: z.string(),
          roi: z.optional(z.number()),
        }),
      ),
    }),
});

const words = (about: string) => z.string().check(z.trim(), z.minLength(1), z.maxLength(1_000), z.describe(about));
const list = (about: string) => z.array(words(about)).check(z.minLength(1), z.maxLength(20), z.describe(about));

/** A lasting agent for a class of work. Strict, so that a field of one run, such as `scopeFiles`, is refused. */
export const agentSpecSchema = () =>
  z.strictObject({
    name: z.string().check(z.regex(/^[a-z][a-z0-9-]{1,62}$/), z.describe('A role, in lower case with dashes')),
    description: words('What it does and when to use it, in one line').check(z.maxLength(300)),
    recurrence: words('Why this class of work will come again'),
    responsibilities: list('What it owns'),
    boundaries: list('What it never does'),
    handoff: z
      .object({ inputs: list('What it is given'), outputs: list('What it returns') })
      .check(z.describe('{inputs, outputs}')),
    verificationPolicy: words('How its work is checked'),
    flowPosition: z
      .optional(z.enum(['Fetch', 'Execution', 'Review', 'Verification']))
      .check(z.describe('Its stage. Outside Execution it cannot edit')),
    loadoutSlots: z.optional(list('Kinds of tool that it needs, not particular ones')),
    memoryScope: z.optional(z.enum(['project_only', 'cross_project_readonly', 'none'])),
    gapPolicy: z.optional(words('What it does with work that is not its own')),
    hosts: z.optional(list('Where to install it. The default is the present host')),
    projectNeed: z.optional(words('Why a global agent would not do. With it, the agent goes into this project')),
  });
export type AgentSpec = Infer<typeof agentSpecSchema>;

type LifecycleStep = 'defined' | 'approved' | 'discovered' | 'invoked' | 'declined';

export interface Lifecycle {
  name: string;
  state: LifecycleStep;
  steps: { step: LifecycleStep; at: string; evidence: string }[];
}

const customizationSchema = () =>
  z.object({
    capabilityType: z.string(),
    /** The closest global capabilities. Empty when none is close. */
    globalCandidateChecked: z.array(z.string()),
    projectNeed: z.string(),
    customizationReason: z.string(),
    targetPath: z.string(),
    mergePolicy: z.enum([
      'copy_to_project_for_modification',
      'create_project_local_capability',
      'already_project_local',
    ]),
    owner: z.string(),
    verification: z.string(),
    rollback: z.string(),
  });
export type Customization = Infer<typeof customizationSchema>;

export const ProjectCustomizationPacket = definePacket({
  id: 'keelson.dev/projectCustomizationPacket/v1',
  stage: 'Review',
  optional: true,
  schema: () => z.object({ customizations: z.array(customizationSchema()) }),
});

export const INVOCATION_STATES = [
  'invoked',
  'applied',
  'host_visible_observed',
  'selected_not_invoked',
  'discovered_not_selected',
  'unavailable',
  'blocked',
  'not_required',
] as const;

export const CapabilityInvocationTruthPacket = definePacket({
  id: 'keelson.dev/capabilityInvocationTruthPacket/v1',
  stage: 'Review',
  optional: true,
  schema: () =>
    z.object({
      families: z.array(
        z.object({
          family: z.string(),
          state: z.enum(INVOCATION_STATES),
          names: z.array(z.string()),
          /** The `seq` of the log entries that show it. */
          evidence: z.array(z.number()),
        }),
      ),
      realInvocationCoverage: z.object({ status: z.enum(['pass', 'partial', 'not_required']) }),
    }),
});

export interface Probe {
  kind: string;
  name: string;
  status: 'passed' | 'failed';
  detail: string;
  at: string;
  tools?: { name: string; description: string }[];
}

export const DegradedModePacket = definePacket({
  id: 'keelson.dev/degradedModePacket/v1',
  stage: 'Review',
  optional: true,
  schema: () =>
    z.object({
      degradationReason: z.enum(DEGRADATION_REASONS),
      detail: z.string(),
      stages: z.array(z.enum(STAGES)),
      publicReadinessState: z.literal('internal-ready'),
      /** No check of the project's can stand in for the missing owner. */
      humanAcceptanceRequired: z.boolean(),
      accepted: z.optional(z.boolean()),
    }),
});
