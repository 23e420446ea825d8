/** Format 9. As in format 5, the new column is null for the rows that exist, so no stored row image changes. */
export const entries = `
-- Marks a form as the entry of a dictionary: a JSON list of { id, gloss, definition, partOfSpeech }. Its 'code' is the entry's id.
ALTER TABLE forms ADD COLUMN senses TEXT;
`
