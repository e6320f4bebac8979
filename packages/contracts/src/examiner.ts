/** The code of the block that holds a sound change until it has been examined. It is no failure. */
export const EXAMINATION_DUE = 'examination_due';
