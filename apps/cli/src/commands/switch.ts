import { textOf } from '@keelson/protocol';
import { updateConsent } from '../consent.ts';
import { type Invocation, type Result, requireUser } from '../invocation.ts';
import { messages } from '../messages.ts';

export function switchTo(state: 'off' | 'on', invocation: Invocation): Result {
  const off = state === 'off';
  if (off) requireUser(invocation, 'off');
  updateConsent(invocation.settings.project.root, { off });
  return { output: { off }, text: () => textOf(off ? messages.switchedOff() : messages.switchedOn()) };
}
