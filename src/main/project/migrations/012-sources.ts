const key = 'id INTEGER PRIMARY KEY AUTOINCREMENT'
const to = (table: string): string => `REFERENCES ${table} DEFERRABLE INITIALLY DEFERRED`

/** Format 12. A source is known by its name, as `sourcesIn` finds it in the source of a form. */
export const sources = `
-- What a reflex continues in place of its set's protoform, as formatPreform writes it.
ALTER TABLE memberships ADD COLUMN preform TEXT;

-- The rules that come before a language's own profile, for the forms from one source.
CREATE TABLE source_profiles (
  ${key},
  language_id INTEGER NOT NULL ${to('languages')},
  transcription_id INTEGER NOT NULL ${to('transcriptions')},
  source TEXT NOT NULL,
  rules TEXT NOT NULL,
  UNIQUE (language_id, transcription_id, source)
) STRICT;

-- The sources of a language that are left out of the analysis.
CREATE TABLE excluded_sources (
  ${key},
  language_id INTEGER NOT NULL ${to('languages')},
  source TEXT NOT NULL,
  UNIQUE (language_id, source)
) STRICT;
`
