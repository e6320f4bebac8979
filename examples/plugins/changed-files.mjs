// An operation: `keelson changed` on the command line, and the same through MCP.
export default {
  name: 'changed-files',
  description: 'Lists the files that the open run has changed.',
  operations: [
    {
      name: 'changed',
      summary: 'List the files that the open run has changed',
      run: (_, { runs }) => ({
        files:
          runs
            .current()
            ?.changes()
            .map(({ path }) => path) ?? [],
      }),
      present: ({ files }) => files.join('\n'),
    },
  ],
};
