export const FORMAT = 2;

export const TABLES = `
  CREATE TABLE memories (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL, at INTEGER NOT NULL);
  -- The terms come ready from @keelson/search, so SQLite only has to split them at spaces.
  CREATE VIRTUAL TABLE search USING fts5(terms, tokenize = 'ascii');
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(search, row);
  INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
  -- The files that a memory is about, each with its hash at the time.
  CREATE TABLE ties (seq INTEGER PRIMARY KEY, files TEXT NOT NULL);
  PRAGMA user_version = ${FORMAT}`;
