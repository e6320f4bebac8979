import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';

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
