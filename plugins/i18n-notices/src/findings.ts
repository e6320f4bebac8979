import type { RunView, Text } from '@keelson/plugin-kit';
import { type Message, SEVERITIES, waiverFor } from '@keelson/protocol';
import { messages } from './messages.ts';
import { brief, type Voice } from './voice.ts';

const MAX_NAMED = 2;

/** A low finding is a note for the agent and the report, unless the user's own word is behind it. */
export const findingsToTell = ({ state }: Pick<RunView, 'state'>): RunView['state']['findings'] =>
  state.findings.filter(({ finding }) => finding.severity !== 'low' || finding.accepted !== undefined);

/** The worst open findings by what they are, and the user's own words for those that they allowed. */
export function findingsSaid({ state }: RunView, voice: Voice): Text[] {
  const findings = findingsToTell({ state })
    .map(({ finding }) => ({
      ...finding,
      accepted: finding.accepted ?? waiverFor(state.waivers, finding.code, finding.file)?.reason,
    }))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  // The finding that blocks the run is given as its reason.
  const blocking = state.closed?.verdict === 'failed' ? state.blocks[0]?.code : undefined;
  const open = findings.filter(({ accepted }) => accepted === undefined);
  const others = open.filter((finding) => finding !== open.find(({ code }) => code === blocking));
  const said = others.slice(0, MAX_NAMED).map(({ file, line, message }): Message | string => {
    const what = brief(withoutAdvice(voice.say(message)), 160);
    return file ? messages.finding({ place: brief(line ? `${file}:${line}` : file, 120), what }) : what;
  });
  if (others.length > MAX_NAMED) said.push(messages.moreFindings({ count: others.length - MAX_NAMED }));
  const reasons = [...new Set(findings.flatMap(({ accepted }) => accepted ?? []))];
  const quotes = voice.list(reasons.map((reason) => `“${brief(reason, 160)}”`));
  return reasons.length > 0 ? [...said, messages.onYourWord({ quotes })] : said;
}

/** A finding's first sentence says what it is. The rest tells the agent what to do. */
const withoutAdvice = (text: string): string => text.split(/(?<=\.) (?=[\p{Lu}\p{Lo}])|(?<=。)/u)[0] ?? text;
