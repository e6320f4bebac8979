import { join } from 'node:path';
import type { Context } from '@keelson/plugin-kit';

/** Apart from keys.ts, so that a hook can look for the key without loading node:crypto. */
export const keyFile = ({ project }: Pick<Context, 'project'>): string => join(project.home, 'keys', 'signing.pem');
