/**
 * Format 5. The new columns are null where they are empty, as a missing one is taken to be. So the row images of the
 * history, the log and the disagreements still restore, and compare equal with the rows that they stand for.
 */
export const concepts = `
-- The meaning that a wordlist has a form under, where that is not its gloss.
ALTER TABLE forms ADD COLUMN concept TEXT;

-- Who says that the form belongs to the set.
ALTER TABLE memberships ADD COLUMN judgement_source TEXT;

-- What a source says about a concept. Forms refer to it by its name, and need no row here.
CREATE TABLE concepts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  concepticon TEXT NOT NULL DEFAULT '',
  extra TEXT
) STRICT;
`
