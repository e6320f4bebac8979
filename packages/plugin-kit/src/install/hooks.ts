// A host's file of command hooks: `hooks` maps each event to a list of handlers, or of groups of them.
import type { FileEdit } from '@keelson/contracts/kernel';
import { fieldsOf, itemsOf, stringOf } from '../host/payload.ts';
import { type JsonFile, type JsonPath, jsonEdit } from './json-file.ts';

export interface HookSet {
  /** As in `keelson hook <host>`. */
  host: string;
  /** In the order of a session. */
  events: readonly string[];
  /** What is appended to the event's list: a handler, or a group whose `hooks` hold one. */
  entry(event: string, command: string): object;
  /** Fields that the host requires of a file with any hook. */
  required?: Record<string, unknown>;
}

export interface FoundHook {
  event: string;
  path: JsonPath;
  command: string;
  matcher: string | undefined;
  /** `init` wrote it. Otherwise the user has called Keelson in a way of their own, which is left alone. */
  own: boolean;
}

export function keelsonHooks(json: JsonFile, host: string): FoundHook[] {
  const calls = new RegExp(String.raw`keelson.* hook ${host}\b`);
  return Object.entries(fieldsOf(json.at(['hooks']))).flatMap(([event, list]) =>
    itemsOf(list).flatMap((item, index) => {
      const handlers = Array.isArray(item.hooks)
        ? itemsOf(item.hooks).map((handler, at) => ({ handler, path: ['hooks', event, index, 'hooks', at] }))
        : [{ handler: item, path: ['hooks', event, index] }];
      return handlers.flatMap(({ handler, path }) => {
        const command = stringOf(handler.command) ?? '';
        const own =
          command.includes(`/bin/keelson"; set -- hook ${host};`) || /\\bin\\keelson\.cmd" hook /.test(command);
        return calls.test(command) ? [{ event, path, command, matcher: stringOf(item.matcher), own }] : [];
      });
    }),
  );
}

export function hooksEdit(path: string, { host, events, entry, required = {} }: HookSet, command: string): FileEdit {
  /** From the last, so that the paths of the others stay true. */
  const removeAll = (json: JsonFile, hooks: FoundHook[], original: string): void => {
    for (const { path } of hooks.toReversed()) {
      const isAloneInGroup = path.length > 3 && itemsOf(json.at(path.slice(0, -1))).length === 1;
      json.remove(isAloneInGroup ? path.slice(0, 3) : path, original);
    }
  };
  return jsonEdit(path, {
    apply(json) {
      for (const [key, value] of Object.entries(required)) if (!(key in json.object([]))) json.set([key], value);
      const own = keelsonHooks(json, host).filter((hook) => hook.own);
      const isWanted = (hook: FoundHook): boolean =>
        events.includes(hook.event) && hook === own.find(({ event }) => event === hook.event);
      removeAll(
        json,
        own.filter((hook) => !isWanted(hook)),
        '',
      );
      const found = keelsonHooks(json, host);
      for (const event of events) {
        json.list(['hooks', event]);
        const hook = found.find((each) => each.event === event);
        if (!hook) json.set(['hooks', event, -1], entry(event, command));
        else if (hook.own && hook.command !== command) {
          json.set([...hook.path, 'command'], command);
          // Codex would prefer it, and the command now serves Windows too.
          if (json.at([...hook.path, 'commandWindows'])) json.set([...hook.path, 'commandWindows'], undefined);
        }
      }
    },
    revert(json, original) {
      const own = keelsonHooks(json, host).filter((hook) => hook.own);
      removeAll(json, own, original);
      if (own.length > 0 && original === '' && json.at(['hooks']) === undefined) {
        for (const key of Object.keys(required)) json.set([key], undefined);
      }
    },
  });
}
