// The parts of a rule that an agent can say it followed.
import type { Resource } from './resource.ts';

export interface Constraint {
  /** A second-level heading, or `<heading>/<n>` for the nth list item under it. */
  id: string;
  name: string;
  text: string;
}

interface Section {
  name: string;
  prose: string[];
  items: string[];
}

const FENCE = /^\s*(`{3,}|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})[ \t]+(.*)/;
const ITEM = /^( {0,3})(?:[-*+]|\d{1,9}[.)])[ \t]+(.*)/;

function sectionsOf({ body, name }: Pick<Resource, 'body' | 'name'>): Section[] {
  let section: Section = { name, prose: [], items: [] };
  const sections = [section];
  let fence: string | undefined;
  /** The indentation of the list that is open. */
  let list: number | undefined;
  for (const line of body.split('\n')) {
    const mark = FENCE.exec(line)?.[1];
    const isCode = fence !== undefined || mark !== undefined;
    if (mark) fence = fence === undefined ? mark : mark.startsWith(fence) ? undefined : fence;
    const [, level, written = ''] = (!isCode && HEADING.exec(line)) || [];
    const title = written.trim().replace(/[ \t]#+$/, '');
    const [, indent, item] = (!isCode && ITEM.exec(line)) || [];
    if (level) list = undefined;
    if (level === '#' && sections.length === 1) section.name = title || name;
    else if (level === '##') {
      const taken = sections.slice(1).filter((other) => other.name.replace(/ \(\d+\)$/, '') === title).length;
      section = { name: taken > 0 ? `${title} (${taken + 1})` : title, prose: [], items: [] };
      sections.push(section);
    } else if (indent !== undefined && item !== undefined && indent.length <= (list ?? 3)) {
      list = indent.length;
      section.items.push(item);
    } else if (list !== undefined && /^\s+\S/.test(line)) section.items.push(`${section.items.pop()} ${line.trim()}`);
    else if (line.trim() && !level) {
      list = undefined;
      section.prose.push(line.trim());
    }
  }
  // What comes before the first heading is an introduction, unless it is a list or the whole rule.
  const isIntroduction = ({ items, name }: Section): boolean =>
    sections.length > 1 && (items.length === 0 || sections.slice(1).some((other) => other.name === name));
  return sections.filter((each, at) => at > 0 || !isIntroduction(each));
}

export function constraintsOf(resource: Pick<Resource, 'body' | 'name' | 'kind'>): Constraint[] {
  if (resource.kind === 'context') return [];
  return sectionsOf(resource).flatMap(({ name, prose, items }) => [
    ...(prose.length > 0 || items.length === 0 ? [{ id: name, name, text: prose.join(' ') }] : []),
    ...items.map((text, at) => ({ id: `${name}/${at + 1}`, name, text })),
  ]);
}

/** The constraints that an id stands for. The heading of a list stands for all its items. */
export function constraintsNamed(constraints: Constraint[], id: string): Constraint[] {
  const exact = constraints.filter((constraint) => constraint.id === id);
  return exact.length > 0 ? exact : constraints.filter(({ name }) => name === id);
}
