/** Format 2. */
export const format2 = `
-- What a model learned from a set, so that a later correction can be told: the protoform's segments, and a hash of each
-- reflex. A model from format 1 has neither. The live model is fitted again.
ALTER TABLE exposures ADD COLUMN protoform TEXT;
ALTER TABLE exposures ADD COLUMN reflexes TEXT;
UPDATE models SET fitted_to = '' WHERE fitted_to IS NOT NULL;
`
