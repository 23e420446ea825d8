/** Format 6. As in format 5, the new columns are null for the rows that exist, so no stored row image changes. */
export const judgements = `
-- A cognate part that is no typed morpheme, with the segments that it was chosen in: '0-1 3-7|s u m u l a t'.
ALTER TABLE memberships ADD COLUMN spans TEXT;

-- How the form came into the set. It is not known for a membership from an earlier format.
ALTER TABLE memberships ADD COLUMN judgement_origin TEXT;

-- Two forms that are not cognate.
CREATE TABLE refusals (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  form_id INTEGER NOT NULL REFERENCES forms DEFERRABLE INITIALLY DEFERRED,
  other_id INTEGER NOT NULL REFERENCES forms DEFERRABLE INITIALLY DEFERRED,
  UNIQUE (form_id, other_id),
  CHECK (form_id < other_id)
) STRICT;
CREATE INDEX refusals_by_other ON refusals (other_id);
`
