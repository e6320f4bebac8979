// The lock that guards a run's log, for a plugin's own files. A separate entry, as few plugins need it.
export { acquire, type Lock } from '@keelson/kernel/lock';
