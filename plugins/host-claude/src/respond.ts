import { type Host, hookAnswer } from '@keelson/plugin-kit';

export const respond: Host['respond'] = (decision, action) => hookAnswer(decision, action, { asks: true, halts: true });
