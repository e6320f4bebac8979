// A session as Cursor saves it under `~/.cursor/projects/*/agent-transcripts`. It holds no results and no folder.
import { dirname, isAbsolute, resolve } from 'node:path';
import { type Action, Retelling } from '@keelson/plugin-kit';
import {
  type Fields,
  fieldsOf,
  isFollowUp,
  itemsOf,
  stringOf,
  transcriptRows,
  wordsIn,
} from '@keelson/plugin-kit/host';
import { pathWithin } from '@keelson/workspace';
import { HOST } from './session.ts';
import { callOf } from './tools.ts';

const inputOf = ({ input }: Fields): Fields => (typeof input === 'string' ? { input } : fieldsOf(input));

export function replay(transcript: string): Action[] {
  const rows = transcriptRows(transcript).filter(({ role, message }) => stringOf(role) && message);
  const usesIn = ({ message }: Fields) => itemsOf(fieldsOf(message).content).filter(({ type }) => type === 'tool_use');
  const session = new Retelling(HOST);
  session.cwd = projectOf(rows.flatMap(usesIn).map(inputOf));

  for (const [number, row] of rows.entries()) {
    const text = wordsIn(fieldsOf(row.message).content);
    const query = (text.split('<user_query>')[1]?.split('</user_query>')[0] ?? text).trim();
    if (row.role !== 'user') session.reply(text);
    else if (isFollowUp(query)) session.endTurn();
    else session.prompt(query);
    for (const [index, use] of usesIn(row).entries()) {
      const [id, input] = [`${number}.${index}`, inputOf(use)];
      const cwd = resolve(session.cwd, stringOf(input.working_directory) ?? '.');
      session.call({ ...callOf({ id, tool: String(use.name), input, cwd }), batch: String(number) }, cwd);
      session.result(id, false);
    }
  }
  return session.actions();
}

/** The deepest folder that holds the places where the session worked, short of a whole disk. */
function projectOf(inputs: Fields[]): string {
  const folders = inputs
    .flatMap(({ path, working_directory }) => stringOf(working_directory) ?? (path ? dirname(String(path)) : []))
    .filter((folder) => isAbsolute(folder) && dirname(folder) !== folder && !/[\\/]\.cursor([\\/]|$)/.test(folder));
  return folders.reduce((project, folder) => {
    let shared = project;
    while (pathWithin(shared, folder) === undefined && dirname(shared) !== shared) shared = dirname(shared);
    return dirname(shared) === shared ? project : shared;
  }, folders[0] ?? resolve('/project'));
}
