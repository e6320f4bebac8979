// Asks the user how to change a schema before the agent edits anything, and tells the agent what they chose.
const choice = {
  id: 'migration-choice.style',
  question: 'How should the schema change?',
  options: [
    { id: 'add', label: 'Add a column', description: 'Old code keeps working.', preview: 'ALTER TABLE t ADD c text;' },
    { id: 'rename', label: 'Rename in place', description: 'One step, with downtime.' },
    { id: 'copy', label: 'Copy the table', description: 'No lock, and twice the disk.' },
    { id: 'view', label: 'Add a view', description: 'No data moves.' },
  ],
};

export default {
  name: 'migration-choice',
  contribute: {
    Thinking: (_, { run }) => (/\bschema\b/i.test(run.state.request) ? { choices: [choice] } : undefined),
    'choice.answered': ({ answer }) =>
      answer.choice === choice.id ? { context: [`Migration style: ${answer.option ?? answer.words}`] } : undefined,
  },
};
