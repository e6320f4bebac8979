// The packets that no other plugin reads.
import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';

export const BUSINESS_PHASES = [
  'direction',
  'planning',
  'execution',
  'review',
  'meta_review',
  'revision',
  'verify',
  'summary',
  'feedback',
  'evolve',
  'mirror',
] as const;
export const PHASE_DECISIONS = ['triggered', 'skipped', 'blocked', 'waiting'] as const;

export const CARDS = [
  'clarify',
  'shrink_scope',
  'options',
  'risk',
  'execute',
  'verify',
  'fix',
  'rollback',
  'nudge',
  'pause',
] as const;
export const CARD_DECISIONS = ['dealt', 'suppressed', 'deferred', 'skipped', 'interrupted', 'escalated'] as const;
export const CARD_COSTS = ['none', 'low', 'mid', 'high'] as const;

const grounds = () => ({
  reason: z.string(),
  /** Null: its source is missing, as when a plugin is off. */
  signals: z.record(z.string(), z.nullable(z.number())),
  /** `packet:NAME`, `log:SEQ`, `log:FROM-TO` for a search that found nothing, or `tree:HASH`. */
  evidenceRefs: z.array(z.string()),
  /** A signal that the decision does not read, and that would contradict it. */
  falsification: z.object({
    signal: z.string(),
    wrongIf: z.enum(['some', 'none']),
    value: z.nullable(z.number()),
    survived: z.boolean(),
  }),
  score: z.number(),
  accepted: z.boolean(),
});

export const BusinessPhasePlanPacket = definePacket({
  id: 'keelson.dev/businessPhasePlanPacket/v1',
  stage: 'Evolution',
  optional: true,
  schema: () =>
    z.object({
      phases: z.array(z.object({ phase: z.enum(BUSINESS_PHASES), decision: z.enum(PHASE_DECISIONS), ...grounds() })),
    }),
});

export const CardPlanPacket = definePacket({
  id: 'keelson.dev/cardPlanPacket/v1',
  stage: 'Evolution',
  optional: true,
  schema: () =>
    z.object({
      cards: z.array(
        z.object({ card: z.enum(CARDS), cost: z.enum(CARD_COSTS), decision: z.enum(CARD_DECISIONS), ...grounds() }),
      ),
      /** The cards in the order that they came. */
      sequence: z.array(z.enum(CARDS)),
    }),
});

export const ProjectAgentBlueprintPacket = definePacket({
  id: 'keelson.dev/projectAgentBlueprintPacket/v1',
  stage: 'Thinking',
  optional: true,
  schema: () =>
    z.object({
      profiles: z.array(
        z.object({
          lane: z.string(),
          ownerMode: z.literal('project-agent-profile'),
          /** The hash of the rest. A lane keeps its profile for the whole run. */
          capabilityProfileId: z.string(),
          capabilityLoadout: z.array(z.object({ kind: z.string(), name: z.string(), path: z.string() })),
          roleSoulPolicy: z.string(),
          memoryStrategy: z.string(),
          externalEvidencePolicy: z.enum(['source_backed_required', 'local_evidence_suffices']),
          /** What the project already has for the lane. */
          localBaselineComparison: z.object({
            capabilitiesChecked: z.number(),
            capabilitiesMatched: z.number(),
            existingFiles: z.number(),
          }),
          knowledgeGraphPolicy: z.enum(['navigate_then_read', 'search_then_read']),
        }),
      ),
    }),
});

/** The answer to "which way should we go?". Keelson frames it, and reads the agent's judgment from its reply. */
export const RouteJudgmentCard = definePacket({
  id: 'keelson.dev/routeJudgmentCard/v1',
  stage: 'Thinking',
  optional: true,
  schema: () => {
    const maybe = z.optional(z.string());
    return z.object({
      question: z.string(),
      valueFrame: maybe,
      routes: z.array(z.object({ name: z.string(), evidenceNeeded: maybe })),
      firstExperiment: maybe,
      passSignal: maybe,
      killSignal: maybe,
      timeBox: maybe,
      nextReviewGate: maybe,
      /** The fields that nobody has filled in. */
      missing: z.array(z.string()),
    });
  },
});

export const CLEANUP_LAYERS = ['source', 'projection', 'evidence', 'reader'] as const;
export const SCRIPT_EFFECTS = ['read_only', 'generates_state', 'syncs', 'installs', 'live_or_slow'] as const;

export const CleanupLayersPacket = definePacket({
  id: 'keelson.dev/cleanupLayersPacket/v1',
  stage: 'Thinking',
  optional: true,
  schema: () => {
    const layer = z.enum(CLEANUP_LAYERS);
    return z.object({
      /** `atRoot` counts the files that lie in no folder. `places` are the fullest folders. */
      layers: z.array(z.object({ layer, files: z.number(), atRoot: z.number(), places: z.array(z.string()) })),
      /** Uncommitted work, by layer and place. */
      changeTrains: z.array(z.object({ layer, place: z.string(), files: z.number() })),
      scripts: z.array(z.object({ name: z.string(), effect: z.enum(SCRIPT_EFFECTS) })),
    });
  },
});
