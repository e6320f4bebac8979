import type Libsql from 'libsql';
import { FORMAT, TABLES } from './schema.ts';

export interface Row {
  /** Counts up in the order of storing. */
  seq: number;
  id: string;
  text: string;
  /** When it was first stored, in milliseconds. */
  at: number;
  terms: string[];
}

/** By project path, the hash that the file had when the memory was stored. */
export type Ties = Record<string, string>;

/** All that is kept of a memory. */
export interface Entry {
  id: string;
  text: string;
  at: number;
  files?: Ties;
}

export class NewerStore extends Error {
  readonly version: number;

  constructor(version: number) {
    super(`memory format ${version}`);
    this.version = version;
  }
}

const COUNTED_UP_TO = 10_000;

/** One SQLite file. */
export class Store {
  readonly #database: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();
  #wrote = false;

  constructor(database: Libsql.Database) {
    this.#database = database;
    database.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
  }

  /** Comes before each use, since a newer Keelson may have changed the file meanwhile. */
  setUp(): void {
    if (!this.isEmpty()) return;
    this.#database.exec('PRAGMA journal_mode = WAL');
    this.#transact('IMMEDIATE', () => this.isEmpty() && this.#database.exec(TABLES));
  }

  /** For each, true when it was there already. Its newer wording and ties are kept. All are stored, or none. */
  put(entries: Entry[], termsOf: (text: string) => string[]): boolean[] {
    const putOne = ({ id, text, at, files }: Entry): boolean => {
      const [known] = this.#column<number>('SELECT seq FROM memories WHERE id = ?', id);
      if (known === undefined) this.#run('INSERT INTO memories (id, text, at) VALUES (?, ?, ?)', id, text, at);
      else this.#run('UPDATE memories SET text = ? WHERE id = ?', text, id);
      this.#run(
        'REPLACE INTO search (rowid, terms) SELECT seq, ? FROM memories WHERE id = ?',
        termsOf(text).join(' '),
        id,
      );
      if (files) this.#run('REPLACE INTO ties SELECT seq, ? FROM memories WHERE id = ?', JSON.stringify(files), id);
      return known !== undefined;
    };
    return this.#transact('IMMEDIATE', () => entries.map(putOne));
  }

  /** In the order of storing. `tied` keeps to those about a file. */
  entries({ latest = -1, tied = false } = {}): Entry[] {
    const sql = `SELECT CAST(id AS BLOB), CAST(text AS BLOB), CAST(at AS INTEGER), CAST(files AS BLOB)
      FROM ${tied ? 'ties CROSS JOIN memories' : 'memories LEFT JOIN ties'} USING (seq) ORDER BY seq DESC LIMIT ?`;
    return this.#rows<[string, string, number, string]>(sql, latest)
      .map(([id, text, at, files]) => ({ id, text, at, ...(files && { files: JSON.parse(files) }) }))
      .reverse();
  }

  /** By `seq`, for the memories that have any. */
  ties(seqs: number[]): Map<number, Ties> {
    const sql = 'SELECT seq, CAST(files AS BLOB) FROM ties WHERE seq IN (SELECT value FROM json_each(?))';
    const rows = this.#rows<[number, string]>(sql, JSON.stringify(seqs));
    return new Map(rows.map(([seq, files]) => [seq, JSON.parse(files)]));
  }

  /** No process has set it up yet. */
  isEmpty(): boolean {
    return this.#version() === 0;
  }

  /** False when there is no such memory. */
  /** Returns the text that it held. */
  remove(id: string): string | undefined {
    const removed = this.#transact('IMMEDIATE', () => {
      const [text] = this.#column<string>('SELECT CAST(text AS BLOB) FROM memories WHERE id = ?', id);
      this.#run('DELETE FROM search WHERE rowid = (SELECT seq FROM memories WHERE id = ?)', id);
      this.#run('DELETE FROM ties WHERE seq = (SELECT seq FROM memories WHERE id = ?)', id);
      this.#run('DELETE FROM memories WHERE id = ?', id);
      return text;
    });
    // The write-ahead log still holds the text.
    if (removed) this.#database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    return removed;
  }

  /** Every query in `read` sees the same memories, whatever other processes write. */
  snapshot<Result>(read: () => Result): Result {
    return this.#transact('DEFERRED', read);
  }

  size(): number {
    return this.#column<number>('SELECT count(*) FROM memories')[0] ?? 0;
  }

  /** Counting reads a whole index. In a large store, the last number is near enough to weigh a term by. */
  roughSize(): number {
    const [last = 0] = this.#column<number>('SELECT coalesce(max(seq), 0) FROM memories');
    return last > COUNTED_UP_TO ? last : this.size();
  }

  /** How many memories hold each of the terms. A term that none holds is left out. */
  holders(terms: string[]): Map<string, number> {
    const sql = 'SELECT CAST(term AS BLOB), doc FROM vocabulary WHERE term IN (SELECT value FROM json_each(?))';
    return new Map(this.#rows<[string, number]>(sql, JSON.stringify(terms)));
  }

  /** The `seq` of the best among the `latest` memories that hold any of the terms. In quotes, a term is never an operator. */
  matching(terms: string[], limit: number, latest: number): number[] {
    const query = terms.map((term) => `"${term.replaceAll('"', '""')}"`).join(' OR ');
    const sql = `SELECT rowid FROM (SELECT rowid, bm25(search) AS score FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?)
      ORDER BY score, rowid DESC LIMIT ?`;
    return this.#column(sql, query, latest, limit);
  }

  /** As one JSON text, since the driver takes five times as long to hand over each value. */
  rows(seqs: number[]): Row[] {
    const sql = `SELECT CAST(json_group_array(json_array(seq, memories.id, text, CAST(at AS INTEGER), terms)) AS BLOB)
      FROM json_each(?) AS wanted CROSS JOIN memories ON seq = wanted.value CROSS JOIN search ON search.rowid = seq`;
    const [json = '[]'] = this.#column<string>(sql, JSON.stringify(seqs));
    const rows: [number, string, string, number, string][] = JSON.parse(json);
    return rows.map(([seq, id, text, at, terms]) => ({ seq, id, text, at, terms: terms.split(' ') }));
  }

  /** Empties the write-ahead log into the file, as SQLite does when its last connection closes. It waits for nobody. */
  settle(): void {
    try {
      if (this.#wrote) this.#database.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // Nothing is lost: the next process reads the log.
    }
  }

  close(): void {
    this.#statements.clear();
    this.#database.close();
  }

  #version(): number {
    const [version = 0] = this.#column<number>('SELECT user_version FROM pragma_user_version');
    if (version > FORMAT) throw new NewerStore(version);
    return version;
  }

  /** The driver's own wrapper rolls back even when SQLite already has, and that error hides the first. */
  #transact<Result>(kind: 'IMMEDIATE' | 'DEFERRED', work: () => Result): Result {
    this.#database.exec(`BEGIN ${kind}`);
    try {
      const result = work();
      this.#database.exec('COMMIT');
      this.#wrote ||= kind === 'IMMEDIATE';
      return result;
    } finally {
      if (this.#database.inTransaction) this.#database.exec('ROLLBACK');
    }
  }

  #prepared(sql: string): Libsql.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #run(sql: string, ...values: (string | number)[]): number {
    return this.#prepared(sql).run(values).changes;
  }

  /** Select text as a blob: the driver aborts the process on a damaged text that is no longer UTF-8. */
  #rows<Columns>(sql: string, ...values: (string | number)[]): Columns[] {
    const rows = this.#prepared(sql).raw().all(values) as (number | Uint8Array | null)[][];
    const decoded = (value: number | Uint8Array | null) =>
      typeof value === 'number' ? value : Buffer.from(value ?? '').toString();
    return rows.map((row) => row.map(decoded)) as Columns[];
  }

  #column<Value>(sql: string, ...values: (string | number)[]): Value[] {
    return this.#rows<[Value]>(sql, ...values).map(([value]) => value);
  }
}
