/** Format 7. As in format 5, the new column is null for the rows that exist, so no stored row image changes. */
export const affixes = `
-- The kind is prefix, suffix, infix or reduplication. A reduplication has no segments.
CREATE TABLE affixes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  language_id INTEGER NOT NULL REFERENCES languages DEFERRABLE INITIALLY DEFERRED,
  transcription_id INTEGER NOT NULL REFERENCES transcriptions DEFERRABLE INITIALLY DEFERRED,
  kind TEXT NOT NULL,
  segments TEXT NOT NULL,
  gloss TEXT NOT NULL DEFAULT '',
  note TEXT NOT NULL DEFAULT '',
  UNIQUE (language_id, transcription_id, kind, segments)
) STRICT;

-- What accepted affixes have taken off the cognate part, and give back when they are removed: '["suffix k i"]'.
ALTER TABLE memberships ADD COLUMN stripped TEXT;
`
