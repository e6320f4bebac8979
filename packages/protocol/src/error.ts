import { type Text, textOf } from './message.ts';
import { EXIT } from './vocabulary.ts';

/** A failure that the reader can repair. It is shown without a stack trace, so it names the cause and the fix. */
export class KeelsonError extends Error {
  override readonly name = 'KeelsonError';
  readonly code: string;
  readonly text: Text;
  readonly exitCode: number;

  constructor(text: Text, exitCode: number = EXIT.badInput) {
    super(textOf(text));
    this.code = typeof text === 'string' ? 'error' : text.id;
    this.text = text;
    this.exitCode = exitCode;
  }
}

/** Goes by name, because a plugin may bring its own copy of the class. */
export const isKeelsonError = (error: unknown): error is KeelsonError =>
  error instanceof Error && error.name === 'KeelsonError';

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const errnoOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;
