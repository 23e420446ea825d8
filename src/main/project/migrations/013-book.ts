const key = 'id INTEGER PRIMARY KEY AUTOINCREMENT'
const toLanguage = 'REFERENCES languages DEFERRABLE INITIALLY DEFERRED'

/** Format 13. */
export const book = `
-- The settings of the book that the linguist has changed, one to a row. Only the one named node has a language.
CREATE TABLE book_settings (
  ${key},
  name TEXT NOT NULL UNIQUE,
  value TEXT NOT NULL,
  language_id INTEGER ${toLanguage}
) STRICT;

-- What the book calls a language.
CREATE TABLE abbreviations (
  ${key},
  language_id INTEGER NOT NULL UNIQUE ${toLanguage},
  abbreviation TEXT NOT NULL
) STRICT;
`
