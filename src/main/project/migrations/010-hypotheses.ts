/** Format 10. */
export const hypotheses = `
-- What is tried beside a proto-language's accepted reconstruction. 'amendments' is a JSON list of revisions and laws.
CREATE TABLE hypotheses (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  target_id INTEGER NOT NULL REFERENCES languages DEFERRABLE INITIALLY DEFERRED,
  transcription_id INTEGER NOT NULL REFERENCES transcriptions DEFERRABLE INITIALLY DEFERRED,
  name TEXT NOT NULL,
  amendments TEXT NOT NULL
) STRICT;
`
