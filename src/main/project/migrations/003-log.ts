/** Format 3. No table of the linguist's data changes, so the history's row images stay as they are. `startLog` fills the log. */
export const log = `
-- Every step that was ever taken, in this copy or in one that it has merged. Parents come before their children.
-- 'parents' is a JSON list of uids, and 'author' the id of an author.
CREATE TABLE log (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE,
  parents TEXT NOT NULL,
  author TEXT NOT NULL,
  time TEXT NOT NULL,
  label TEXT NOT NULL
) STRICT;

-- The units of a row that a step wrote. 'image' is the row as it was, in JSON; a copy for sharing has none.
CREATE TABLE log_entries (
  step_id INTEGER NOT NULL REFERENCES log,
  table_name TEXT NOT NULL,
  row_key TEXT NOT NULL,
  units TEXT NOT NULL,
  image TEXT,
  PRIMARY KEY (table_name, row_key, step_id)
) STRICT, WITHOUT ROWID;

-- The present step. One that does not lead to it came with a merge that has been undone.
CREATE TABLE log_head (id INTEGER PRIMARY KEY CHECK (id = 1), uid TEXT NOT NULL, lacks_notes INTEGER NOT NULL) STRICT;

-- 'count' rows from 'row_id' on are known to every copy by the step that made them, and their numbers from 'serial' on.
CREATE TABLE identities (
  id INTEGER PRIMARY KEY,
  table_name TEXT NOT NULL,
  step TEXT NOT NULL,
  serial INTEGER NOT NULL,
  row_id INTEGER NOT NULL,
  count INTEGER NOT NULL
) STRICT;
CREATE INDEX identities_by_end ON identities (table_name, row_id + count);

CREATE TABLE authors (id TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT;

-- What two sides of a merge both changed. 'options' is a JSON list of the two, of which the first is in force.
CREATE TABLE disagreements (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  options TEXT NOT NULL
) STRICT;

-- A step of the history has its step in the log. A merge has the log's head as it is on its other side, in JSON.
ALTER TABLE steps ADD COLUMN uid TEXT;
ALTER TABLE steps ADD COLUMN other_head TEXT;
`
