import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('route.agent', {
  unclean:
    'The spec is tied to one run: {field} has "{found}" ({kind}). Describe the class of work, and keep such details for the task.',
  reserved: 'The name {name} is kept for hosts and governance. Name the agent for its work.',
  exists: 'The agent {name} already exists ({path}). Extend that one, or choose another name.',
  covered: 'The agent {name} ({path}) already covers this work. Use it or extend it, in place of a new one.',
  noHost: 'No host was found to install {name} into. Add "hosts" to the spec, with any of: {hosts}.',
  unknownHost: 'The host {host} is not enabled, or has no agents. In "hosts", use any of: {hosts}.',
  taken: '{path} is not a file that Keelson wrote, so it was left alone. Move it, or choose another name.',
  unknown: 'No agent named {name} was proposed here. `keelson agent list` shows those that were.',
  proposedReason: 'the agent {name} was proposed',
  proposed: 'The agent {name} passed its checks, and waits for the user: `keelson agent approve {name}`.',
  question: 'Create the agent {name}? {description}',
  create: 'Create it',
  writes: 'Writes {paths}. The host loads it in its next session.',
  decline: 'Do not create it',
  writesNothing: 'Nothing is written.',
  created: 'Created the agent {name}: {paths}. The host loads it in its next session. To undo this, delete the file.',
  alreadyCreated: 'The agent {name} is already created. To remove it, delete {paths}.',
  declined: 'The agent {name} was declined.',
  none: 'No agent has been proposed in this project.',
  definedEvidence: 'the spec passed the identity check',
  answerEvidence: 'the user answered ({via})',
  discoveredEvidence: 'a new {host} session had it in its folder (run {run})',
  invokedEvidence: '{host} called it (run {run}, entry {seq})',
});

export const customs = defineMessages('route.custom', {
  noReason:
    'This adds a project-local {kind}, and nothing says why a global one would not do. State the plan again with `keelson plan`, giving that reason as the "why" of this file.',
  copy: 'This is an unchanged copy of the global {kind} {name} ({path}). Delete it, and use that one.',
  wrongFolder: "No host loads a {kind} from here. Move it into the host's own folder, such as .claude/{kind}s/.",
  verification: '`keelson inventory` lists it',
  rollback: 'Delete {path}',
});
