/**
 * A command such as `keelson scar approve ID` that the user typed as a prompt. It must be the whole first line, so that
 * a pasted log or a question about the command grants nothing.
 */
export function typedCommand(prompt: string, noun: string, verbs: string[]): { verb: string; id?: string } | undefined {
  const [line = ''] = prompt.trimStart().slice(0, 500).split('\n');
  const [program, given, verb = '', id, ...rest] = line.replace(/^[`"/]|[`"]?[.!]?\s*$/g, '').split(/ +/);
  const isIt = program?.toLowerCase() === 'keelson' && given === noun && verbs.includes(verb) && rest.length === 0;
  return isIt ? { verb, id } : undefined;
}
