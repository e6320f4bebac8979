import { filesNamedIn, type RulesApi } from '@keelson/contracts/rules';
import type { Context } from '@keelson/plugin-kit';
import { slugOf } from '@keelson/plugin-kit/text';
import { likeness, topicsOf } from '@keelson/search';
import { quotedText } from '@keelson/workspace/frontmatter';
import { brief } from './briefing.ts';
import { deliverable, dueFor } from './choose.ts';
import { draftsIn, saveDraft } from './drafts/store.ts';
import { Journal } from './journal.ts';
import { catalogueOf } from './library/catalogue.ts';
import { constraintsOf } from './library/constraints.ts';
import type { Options } from './options.ts';

/** The likeness at which a rule that exists says what a new one would. */
const SAME_RULE = 0.8;

export function rulesService(context: Context<Options>): RulesApi {
  const { project, options, workspace } = context;
  return {
    async forWork({ task, files, host }) {
      const rules = deliverable(catalogueOf(context).resources, host, options);
      const within = (path: string): boolean => files.some((folder) => folder === '.' || path.startsWith(`${folder}/`));
      const paths = rules.some(({ applies }) => applies === 'paths')
        ? [...files, ...filesNamedIn(task, project.root), ...workspace.files().filter(within)]
        : [];
      const { budgetTokens } = options;
      const { told } = brief(await dueFor(rules, task, paths), { library: budgetTokens, inPlace: budgetTokens });
      new Journal(project.root, { host: 'worker', session: '' }).addTold(told);
      return told.map(({ resource: { id }, text }) => ({ id, text }));
    },

    async propose({ name, text, reason }) {
      const { resources } = catalogueOf(context);
      const topics = topicsOf(text);
      const standing = resources.filter(({ source, applies }) => source !== 'in-place' && applies === 'always');
      const isSaid = standing
        .flatMap(constraintsOf)
        .some((said) => likeness(topics, topicsOf(said.text)).cosine >= SAME_RULE);
      const isDrafted = draftsIn(project).some(({ files }) => files.some(({ after }) => after?.includes(text)));
      if (isSaid || isDrafted) return undefined;
      const taken = new Set([...resources, ...draftsIn(project)].map(({ id }) => id));
      const stem = `learned/${slugOf(name) || 'rule'}`;
      let id = `${stem}.md`;
      for (let number = 2; taken.has(id); number++) id = `${stem}-${number}.md`;
      const after = `---\ndescription: ${quotedText(text)}\nalways: true\n---\n\n${text}\n`;
      saveDraft(project, {
        id,
        op: 'create',
        library: 'project',
        description: reason,
        files: [{ path: id, before: null, after }],
      });
      return { id };
    },
  };
}
