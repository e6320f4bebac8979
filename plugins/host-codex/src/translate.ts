import type { Host } from '@keelson/plugin-kit';

export const translate: Host['translate'] = () => undefined;
