/** Format 8. As in format 5, the new columns are null where they are empty, so no stored row image changes. */
export const loans = `
-- The language that a loan is from, by its name, since it need not be one of the project's.
ALTER TABLE forms ADD COLUMN donor TEXT;
ALTER TABLE forms ADD COLUMN source_form TEXT;
ALTER TABLE forms ADD COLUMN stratum TEXT;
`
