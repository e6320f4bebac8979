import type { Asset } from '@keelson/plugin-kit/install';

/** A slash command costs no tokens until the user calls it. */
export const planningCommand: Asset = {
  kind: 'command',
  name: 'keelson-prd',
  description: 'Plan a large task as items and assumptions',
  argumentHint: '<task>',
  body: `Plan this task before you change anything: $ARGUMENTS

1. Run \`keelson prd list\`. Search the code, and run \`keelson recall\`, for the task's nouns. Extend what exists.
2. Ask what you are taking for granted: files, API shapes, data formats, versions, behaviour at run time, environments,
   errors, concurrency, seams, compatibility, rollback and CI. Record each with \`keelson mutable add "CLAIM" --id ID\`.
3. Add each piece of work: \`keelson prd add "SUBJECT" --acceptance "CRITERION" --file PATH --load 0.4\`, with
   \`--blocked-by ID\` and \`--mutable ID\` where they apply. Load is the harm if it is wrong: 0.1 none, 0.4 a local patch,
   0.7 a part rebuilt, 0.9 the whole fails.
4. Find out each assumption: \`keelson mutable witness ID "FILE:LINE"\`, or \`--check "COMMAND"\`.
5. Repeat until \`keelson prd check\` passes and you meet no new unknown.

Then, for each item: \`keelson prd start\`, do it, \`keelson prd done ID --check "COMMAND"\`. End with \`keelson mutable clear\` and \`keelson finish\`.
`,
};
