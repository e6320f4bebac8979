import * as z from 'zod/mini';

export const runField = () =>
  z.optional(z.string()).check(z.describe("the run's id, or its start or end; the default is the latest"));
