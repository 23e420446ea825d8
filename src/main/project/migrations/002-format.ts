/** Format 2. */
export const format2 = `
-- What a model learned from a set, so that a later correction can be told: the protoform's segments, and a hash of each
-- reflex. A model from format 1 has neither. The live model is fitted again.
ALTER TABLE exposures ADD COLUMN protoform TEXT;
ALTER TABLE exposures ADD COLUMN reflexes TEXT;
UPDATE models SET fitted_to = '' WHERE fitted_to IS NOT NULL;

-- What a rejected protoform was before: another status, or 'candidate' if the set did not have it.
ALTER TABLE memberships ADD COLUMN former_status TEXT;

-- A problem that the linguist finds to be none, for as long as its form, or else its set, reads as 'text'.
-- 'finding' is a hash of what was said of it. A row outlasts its form and its set.
CREATE TABLE dismissals (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  form_id INTEGER,
  set_id INTEGER,
  text TEXT NOT NULL,
  finding TEXT NOT NULL
) STRICT;
`
