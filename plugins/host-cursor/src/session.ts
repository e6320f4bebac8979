export const HOST = 'cursor';
