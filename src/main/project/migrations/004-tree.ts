/** Format 4. Every new column has a default, so the history's row images still restore. No language is placed yet. */
export const tree = `
ALTER TABLE languages ADD COLUMN parent_id INTEGER REFERENCES languages DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE languages ADD COLUMN reconstructed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE languages ADD COLUMN excluded INTEGER NOT NULL DEFAULT 0;

-- 'node_id' is the proto-language that a row was aligned for, or 0 for the project's own. No table refers to this one.
ALTER TABLE alignments RENAME TO former_alignments;
CREATE TABLE alignments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  membership_id INTEGER NOT NULL REFERENCES memberships DEFERRABLE INITIALLY DEFERRED,
  transcription_id INTEGER NOT NULL REFERENCES transcriptions DEFERRABLE INITIALLY DEFERRED,
  columns TEXT NOT NULL,
  node_id INTEGER NOT NULL DEFAULT 0,
  UNIQUE (membership_id, transcription_id, node_id)
) STRICT;
UPDATE sqlite_sequence SET name = 'alignments' WHERE name = 'former_alignments';
INSERT INTO alignments SELECT *, 0 FROM former_alignments;
DROP TABLE former_alignments;

-- The sets that are deferred at a node. For the project's own proto-language that is 'sets.deferred'.
CREATE TABLE deferrals (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  set_id INTEGER NOT NULL REFERENCES sets DEFERRABLE INITIALLY DEFERRED,
  node_id INTEGER NOT NULL REFERENCES languages DEFERRABLE INITIALLY DEFERRED,
  UNIQUE (set_id, node_id)
) STRICT;

-- The proto-language that a split was dealt for, or 0 for the project's own.
ALTER TABLE splits ADD COLUMN node_id INTEGER NOT NULL DEFAULT 0;

-- Each node has its own audit.
ALTER TABLE audits RENAME TO former_audits;
CREATE TABLE audits (
  set_id INTEGER NOT NULL,
  target_id INTEGER NOT NULL,
  transcription_id INTEGER NOT NULL,
  suspicion REAL NOT NULL,
  verdict TEXT NOT NULL,
  PRIMARY KEY (set_id, target_id, transcription_id)
) STRICT;
INSERT INTO audits SELECT * FROM former_audits;
DROP TABLE former_audits;
`
