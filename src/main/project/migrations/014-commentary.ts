/** Format 14. The new column is null for the rows that exist, so no stored row image changes. */
export const commentary = `
-- What the dictionary says of a set. Unlike its note, this is meant for readers.
ALTER TABLE sets ADD COLUMN commentary TEXT;
`
