export const HOST = 'codex';
