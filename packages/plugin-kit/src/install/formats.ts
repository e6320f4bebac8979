// The file formats that several hosts share.
import type { Asset } from '@keelson/contracts/kernel';

type Frontmatter = Record<string, string | string[] | boolean | undefined>;

/** A word goes as it is, since some hosts read frontmatter without a YAML parser. JSON's strings are also YAML's. */
const scalar = (value: string | string[] | boolean): string =>
  typeof value === 'string' && /^(?!(true|false|null|yes|no|on|off|y|n)$)[a-z][\w-]*$/i.test(value)
    ? value
    : JSON.stringify(value);

export function withFrontmatter(fields: Frontmatter, body: string): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${scalar(value)}`,
  );
  return `---\n${lines.join('\n')}\n---\n\n${body.trim()}\n`;
}

/** For a host that hands over the user's words apart from the command's text. */
export const withoutPlaceholder = (body: string): string =>
  body.replaceAll('$ARGUMENTS', '(what the user wrote with this command)');

/** A `SKILL.md`. Any other kind of asset becomes a skill that only the user calls, which costs no tokens. */
export const skillText = ({ kind, name, description, body }: Asset): string =>
  withFrontmatter(
    { name, description, 'disable-model-invocation': kind !== 'skill' || undefined },
    withoutPlaceholder(body),
  );
