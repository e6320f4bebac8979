import type { Rule } from '../rule.ts';
import { conflictMarker } from './conflict-marker.ts';
import { secret } from './secret.ts';

export const RULES: Rule[] = [secret, conflictMarker];
