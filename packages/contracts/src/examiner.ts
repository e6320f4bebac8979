import { type Block, CHOICE_PENDING } from '@keelson/protocol';

/** The code of the block that holds a sound change until it has been examined. It is no failure. */
export const EXAMINATION_DUE = 'examination_due';

/** It waits for an examiner or for the user, and says nothing against the work. */
export const isWait = ({ code }: Pick<Block, 'code'>): boolean => code === EXAMINATION_DUE || code === CHOICE_PENDING;
