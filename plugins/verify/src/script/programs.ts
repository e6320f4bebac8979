export { isRunner } from '@keelson/shell/checks';
