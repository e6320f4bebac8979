import { defineMessages } from '@keelson/protocol';

export const messages = defineMessages('host', {
  needsApproval:
    '{why}\nOnly the user can allow this. Tell them what would be lost, and end your turn. They can run it themselves, or reply "keelson waive" for you to try again.',
  endTurn: '{why}\nMake no more calls. End your turn now, and pass this on to the user.',
});
