const current = '(SELECT transcription_id FROM project)'

/** The condition that a row belongs to the proto-language that is its parameter, in the current transcription. */
export const ofProto = `target_id = ? AND transcription_id = ${current}`

/** What a transcript is made from, given the transcript of the spelling under this name. */
export const stampOf = (spelling: string): string => `${spelling}.text || char(9) || ${spelling}.segments`

/** The `TranscriptState` of the transcript `own`. */
const state = `CASE
  WHEN own.id IS NULL THEN 'missing'
  WHEN own.made_from IS NULL THEN 'own'
  WHEN own.made_from <> (
    SELECT ${stampOf('spelling')} FROM transcripts AS spelling WHERE spelling.form_id = own.form_id
    AND spelling.transcription_id = (SELECT source_id FROM transcriptions WHERE id = own.transcription_id)
  ) THEN 'outdated'
  WHEN own.generated THEN 'generated' ELSE 'own' END`

/** Every form. One that the transcription lacks has the text that it was entered with, and no segments. */
export const entriesIn = (transcription: number | typeof current): string => `
  SELECT forms.*, coalesce(own.text, (SELECT text FROM transcripts WHERE form_id = forms.id ORDER BY id LIMIT 1)) AS text,
    coalesce(own.segments, '') AS segments, ${state} AS transcript
  FROM forms LEFT JOIN transcripts AS own ON own.form_id = forms.id AND own.transcription_id = ${transcription}`

const membersAmong = (entries: string): string => `
  SELECT memberships.*, language_id, text, segments, transcript, gloss, concept, source, note, loan, origin, origin_detail,
    donor, source_form, stratum
  FROM memberships JOIN ${entries} ON ${entries}.id = form_id`

/**
 * The tables as the current transcription shows them. `entries` and `members` have only the forms that it has, and
 * serve all analysis. `all_entries` and `all_members` have the rest too, for the lexicon and its edits.
 */
export const views = `
CREATE TEMP VIEW entries AS
  SELECT forms.*, own.text, own.segments, ${state} AS transcript FROM forms
  JOIN transcripts AS own ON own.form_id = forms.id AND own.transcription_id = ${current};
CREATE TEMP VIEW members AS ${membersAmong('entries')};
CREATE TEMP VIEW all_entries AS ${entriesIn(current)};
CREATE TEMP VIEW all_members AS ${membersAmong('all_entries')};
`
