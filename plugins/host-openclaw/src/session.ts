export const HOST = 'openclaw';
