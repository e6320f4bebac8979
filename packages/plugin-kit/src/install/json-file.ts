// Keelson's entries in a JSON file that belongs to the user.
import type { FileEdit } from '@keelson/contracts/kernel';
import { KeelsonError } from '@keelson/protocol';
import { editJsonc, lineOfPath, parseJsonc } from '@keelson/workspace';
import { type Fields, fieldsOf } from '../host/payload.ts';
import { messages } from './messages.ts';

export type JsonPath = (string | number)[];

export interface Dialect {
  parse(text: string, file: string): unknown;
  edit(text: string, path: JsonPath, value: unknown): string;
  lineOf(text: string, path: JsonPath): number;
}

const JSONC: Dialect = { parse: parseJsonc, edit: editJsonc, lineOf: lineOfPath };

export class JsonFile {
  text: string;
  readonly name: string;
  readonly #dialect: Dialect;
  #value: unknown;

  constructor(text: string, name: string, dialect = JSONC) {
    this.text = text;
    this.name = name;
    this.#dialect = dialect;
    this.#value = dialect.parse(text, name);
  }

  at(path: JsonPath): unknown {
    return path.reduce((value, key) => fieldsOf(value)[key], this.#value);
  }

  /** Empty when it is absent. Throws when it, or a value around it, is of another type. */
  object(path: JsonPath): Fields {
    return (this.#container(path, false) ?? {}) as Fields;
  }

  list(path: JsonPath): unknown[] {
    return (this.#container(path, true) ?? []) as unknown[];
  }

  /** An index of -1 appends, and `undefined` removes. */
  set(path: JsonPath, value: unknown): void {
    this.text = this.#dialect.edit(this.text, path, value);
    this.#value = this.#dialect.parse(this.text, this.name);
  }

  /** Also removes the containers that this leaves empty, but for those that `original` had. */
  remove(path: JsonPath, original: string): void {
    this.set(path, undefined);
    const parent = path.slice(0, -1);
    if (parent.length === 0 || Object.keys(fieldsOf(this.at(parent))).length > 0) return;
    const wasThere = new JsonFile(original, this.name, this.#dialect).at(parent) !== undefined;
    // One that still holds a comment would take it along.
    const isBare = this.#dialect.edit(this.text, parent, this.at(parent)) === this.text;
    if (!wasThere && isBare) this.remove(parent, original);
  }

  #container(path: JsonPath, isList: boolean): unknown {
    if (path.length > 0) this.object(path.slice(0, -1));
    const value = this.at(path);
    if (value === undefined || (typeof value === 'object' && value && Array.isArray(value) === isList)) return value;
    const where = { file: this.name, line: this.#dialect.lineOf(this.text, path), place: path.join('.') };
    const wrong = isList ? messages.notList : path.length > 0 ? messages.notObject : messages.fileNotObject;
    throw new KeelsonError(wrong(where));
  }
}

export interface JsonChange {
  apply(json: JsonFile): void;
  revert(json: JsonFile, original: string): void;
}

export function jsonEdit(path: string, { apply, revert }: JsonChange, dialect?: Dialect): FileEdit {
  const through = (text: string, file: string, change: (json: JsonFile) => void): string => {
    const json = new JsonFile(text, file, dialect);
    change(json);
    return json.text;
  };
  return {
    path,
    edit: (text, file) => through(text, file, apply),
    revert: (text, file, original) => through(text, file, (json) => revert(json, original)),
  };
}
