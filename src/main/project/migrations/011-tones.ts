/** Format 11. */
export const tones = `
-- The symbols that stand for tones, such as A and B, in every language and transcription.
CREATE TABLE tones (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE
) STRICT;
`
