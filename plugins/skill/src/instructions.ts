// Gathers what the plugins that are on have to say to an agent.
import { Instructions, type InstructionsApi } from '@keelson/contracts/skill';
import { type Context, type Contribution, defineMessages, defineOperation, textOf } from '@keelson/plugin-kit';

const messages = defineMessages('skill', {
  duties: 'Keelson: this project has rules of its own, which hold for the whole session.\n{duties}',
});

export const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n');

export async function instructionsIn({ services }: Context): Promise<InstructionsApi[]> {
  const parts = (await services(Instructions)) ?? [];
  return [...parts.filter(({ leads }) => leads), ...parts.filter(({ leads }) => !leads)];
}

const dutiesOf = (parts: InstructionsApi[]): string[] => parts.flatMap(({ duties = [] }) => duties.map(textOf));

export async function tellDuties(context: Context): Promise<Contribution | undefined> {
  const duties = dutiesOf(await instructionsIn(context));
  if (duties.length === 0) return undefined;
  return { directions: [messages.duties({ duties: bullets(duties) })] };
}

export const guide = defineOperation({
  name: 'guide',
  summary: 'Say how an agent works with the plugins that are on in this project',
  async run(_, context) {
    const parts = await instructionsIn(context);
    return { lines: [...parts.flatMap(({ always = [], guide = [] }) => [...always, ...guide]), ...dutiesOf(parts)] };
  },
  present: ({ lines }) => bullets(lines),
});
