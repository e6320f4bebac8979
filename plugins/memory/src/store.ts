import type Libsql from 'libsql';
import type { Note } from './note.ts';
import { MIGRATIONS } from './schema.ts';

export interface Row {
  /** Counts up in the order of storing. */
  seq: number;
  id: string;
  text: string;
  /** When it was first stored, in milliseconds. */
  at: number;
  terms: string[];
}

export class NewerStore extends Error {
  readonly version: number;

  constructor(version: number) {
    super(`memory format ${version}`);
    this.version = version;
  }
}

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
  migrate(): void {
    if (this.#version() === MIGRATIONS.length) return;
    this.#database.exec('PRAGMA journal_mode = WAL');
    this.#transact('IMMEDIATE', () => {
      for (const step of MIGRATIONS.slice(this.#version())) this.#database.exec(step);
      this.#database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  /** True when the note was there already. Its newer wording is kept. */
  put({ id, text }: Note, terms: string[], at: number): boolean {
    return this.#transact('IMMEDIATE', () => {
      const [known] = this.#column<number>('SELECT seq FROM memories WHERE id = ?', id);
      if (known === undefined) this.#run('INSERT INTO memories (id, text, at) VALUES (?, ?, ?)', id, text, at);
      else this.#run('UPDATE memories SET text = ? WHERE id = ?', text, id);
      this.#run('REPLACE INTO search (rowid, terms) SELECT seq, ? FROM memories WHERE id = ?', terms.join(' '), id);
      return known !== undefined;
    });
  }

  /** False when there is no such memory. */
  remove(id: string): boolean {
    const removed = this.#transact('IMMEDIATE', () => {
      this.#run('DELETE FROM search WHERE rowid = (SELECT seq FROM memories WHERE id = ?)', id);
      return this.#run('DELETE FROM memories WHERE id = ?', id) > 0;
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

  /** How many memories hold each of the terms. A term that none holds is left out. */
  holders(terms: string[]): Map<string, number> {
    const sql = 'SELECT CAST(term AS BLOB), doc FROM vocabulary WHERE term IN (SELECT value FROM json_each(?))';
    return new Map(this.#rows<[string, number]>(sql, JSON.stringify(terms)));
  }

  /** The `seq` of the best memories that hold any of the terms. In quotes, a term is never an operator. */
  matching(terms: string[], limit: number): number[] {
    const query = terms.map((term) => `"${term.replaceAll('"', '""')}"`).join(' OR ');
    return this.#column('SELECT rowid FROM search WHERE search MATCH ? ORDER BY bm25(search) LIMIT ?', query, limit);
  }

  rows(seqs: number[]): Row[] {
    const sql = `SELECT seq, CAST(memories.id AS BLOB), CAST(text AS BLOB), CAST(at AS INTEGER), CAST(terms AS BLOB)
      FROM json_each(?) AS wanted CROSS JOIN memories ON seq = wanted.value CROSS JOIN search ON search.rowid = seq`;
    return this.#rows<[number, string, string, number, string]>(sql, JSON.stringify(seqs)).map(
      ([seq, id, text, at, terms]) => ({ seq, id, text, at, terms: terms.split(' ') }),
    );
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
    if (version > MIGRATIONS.length) throw new NewerStore(version);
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
