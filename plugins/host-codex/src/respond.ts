import type { Host } from '@keelson/plugin-kit';

export const respond: Host['respond'] = () => undefined;
