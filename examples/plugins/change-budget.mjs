// A packet and an objection: records how large a change is, and refuses one that is too large to review.
const ChangeSize = { id: 'example.com/changeSizePacket/v1', stage: 'Review' };

export default {
  name: 'change-budget',
  description: 'Limits how many files one run may change.',
  provides: [ChangeSize],
  contribute: {
    Review: (_, { run }) => ({ packets: [{ type: ChangeSize, data: { files: run.changes().length } }] }),
  },
  object: {
    Review(_, { run, options: { maxFiles = 20 } }) {
      const { files } = run.packet(ChangeSize);
      if (files <= maxFiles) return undefined;
      return {
        code: 'over_budget',
        message: `${files} files changed, and the budget is ${maxFiles}.`,
        repairAction: 'Make a smaller change.',
      };
    },
  },
};
