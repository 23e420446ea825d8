/**
 * Format 1. Ids are never used twice, so the history and the models can refer to rows that are gone for now.
 * References do not cascade: an edit deletes what it means to, and the commit checks that nothing dangles.
 * Segments are stored joined by spaces. `extra` is a JSON object of the columns that Urform has no use for.
 */
const key = 'id INTEGER PRIMARY KEY AUTOINCREMENT'
const to = (table: string): string => `REFERENCES ${table} DEFERRABLE INITIALLY DEFERRED`

export const schema = `
-- A generated transcription has the one that it is made from, and its voices and stress as a JSON object.
CREATE TABLE transcriptions (
  ${key},
  name TEXT NOT NULL,
  source_id INTEGER ${to('transcriptions')},
  recipe TEXT
) STRICT;

CREATE TABLE languages (
  ${key},
  name TEXT NOT NULL,
  position INTEGER NOT NULL,
  hidden INTEGER NOT NULL DEFAULT 0,
  spaced INTEGER NOT NULL DEFAULT 0,
  extra TEXT
) STRICT;

CREATE TABLE splits (${key}, name TEXT NOT NULL) STRICT;

CREATE TABLE project (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  target_id INTEGER ${to('languages')},
  transcription_id INTEGER NOT NULL ${to('transcriptions')},
  split_id INTEGER NOT NULL ${to('splits')}
) STRICT;

CREATE TABLE forms (
  ${key},
  language_id INTEGER NOT NULL ${to('languages')},
  code TEXT NOT NULL DEFAULT '',
  gloss TEXT NOT NULL DEFAULT '',
  source TEXT NOT NULL DEFAULT '',
  note TEXT NOT NULL DEFAULT '',
  loan INTEGER NOT NULL DEFAULT 0,
  origin TEXT NOT NULL,
  origin_detail TEXT NOT NULL DEFAULT '',
  extra TEXT
) STRICT;
CREATE INDEX forms_by_language ON forms (language_id);

-- A form as it is written in one transcription. Every form has at least one, and the first is how it was entered.
-- 'made_from' has the text and segments that it was generated or copied from, until the linguist edits it.
CREATE TABLE transcripts (
  ${key},
  form_id INTEGER NOT NULL ${to('forms')},
  transcription_id INTEGER NOT NULL ${to('transcriptions')},
  text TEXT NOT NULL,
  segments TEXT NOT NULL,
  generated INTEGER NOT NULL DEFAULT 0,
  made_from TEXT,
  UNIQUE (form_id, transcription_id)
) STRICT;

CREATE TABLE sets (
  ${key},
  code TEXT NOT NULL,
  gloss TEXT NOT NULL DEFAULT '',
  note TEXT NOT NULL DEFAULT '',
  deferred INTEGER NOT NULL DEFAULT 0,
  extra TEXT
) STRICT;

CREATE TABLE memberships (
  ${key},
  set_id INTEGER NOT NULL ${to('sets')},
  form_id INTEGER NOT NULL ${to('forms')},
  morpheme INTEGER,
  doubtful INTEGER NOT NULL DEFAULT 0,
  exception TEXT,
  status TEXT NOT NULL DEFAULT 'accepted',
  preferred INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX memberships_by_set ON memberships (set_id);
CREATE INDEX memberships_by_form ON memberships (form_id);

CREATE TABLE alignments (
  ${key},
  membership_id INTEGER NOT NULL ${to('memberships')},
  transcription_id INTEGER NOT NULL ${to('transcriptions')},
  columns TEXT NOT NULL,
  UNIQUE (membership_id, transcription_id)
) STRICT;

-- A set's place in a split: train, dev, test, or the name of a fold.
CREATE TABLE parts (
  ${key},
  set_id INTEGER NOT NULL ${to('sets')},
  split_id INTEGER NOT NULL ${to('splits')},
  part TEXT NOT NULL,
  UNIQUE (set_id, split_id)
) STRICT;

-- An orthography profile: a JSON list of { grapheme, output }.
CREATE TABLE profiles (
  ${key},
  language_id INTEGER NOT NULL ${to('languages')},
  transcription_id INTEGER NOT NULL ${to('transcriptions')},
  rules TEXT NOT NULL,
  UNIQUE (language_id, transcription_id)
) STRICT;

-- A BibTeX entry as it was imported.
CREATE TABLE bibliography (${key}, citation_key TEXT NOT NULL UNIQUE, entry TEXT NOT NULL) STRICT;

-- What an import brought and which rows it became, as deflated JSON in base64, for merging a corrected source.
CREATE TABLE imports (${key}, name TEXT NOT NULL, baseline TEXT NOT NULL) STRICT;

-- A correspondence pattern with its proto-sound. 'signatures' is a JSON list of reflexes by language, and 'splits'
-- one of { condition, proto }. A row outlasts the languages that it names.
CREATE TABLE patterns (
  ${key},
  target_id INTEGER NOT NULL,
  transcription_id INTEGER NOT NULL,
  signatures TEXT NOT NULL,
  proto TEXT,
  splits TEXT NOT NULL
) STRICT;

-- The sound laws that lead from a proto-language to one daughter, as the linguist wrote them.
CREATE TABLE laws (
  ${key},
  target_id INTEGER NOT NULL ${to('languages')},
  language_id INTEGER NOT NULL ${to('languages')},
  transcription_id INTEGER NOT NULL ${to('transcriptions')},
  text TEXT NOT NULL,
  UNIQUE (target_id, language_id, transcription_id)
) STRICT;

-- A wrong proposal that the linguist finds acceptable. Both forms are spelt without spaces. A row outlasts its set.
CREATE TABLE pardons (
  ${key},
  set_id INTEGER NOT NULL,
  protoform TEXT NOT NULL,
  proposal TEXT NOT NULL,
  category TEXT NOT NULL,
  UNIQUE (set_id, protoform, proposal)
) STRICT;

-- A difference that the lab's revised scores overlook, as sound laws that erase it.
CREATE TABLE equivalences (${key}, name TEXT NOT NULL UNIQUE, rules TEXT NOT NULL) STRICT;

-- The tables from here on are outside the history.

CREATE TABLE steps (${key}, label TEXT NOT NULL, time TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0) STRICT;

-- A row as it is on the other side of a step: a JSON object, or null where it does not exist there.
CREATE TABLE changes (
  id INTEGER PRIMARY KEY,
  step_id INTEGER NOT NULL,
  table_name TEXT NOT NULL,
  row_id INTEGER NOT NULL,
  image TEXT
) STRICT;
CREATE INDEX changes_by_step ON changes (step_id);

CREATE TABLE models (
  ${key},
  name TEXT NOT NULL,
  created TEXT NOT NULL,
  target_id INTEGER NOT NULL,
  transcription_id INTEGER NOT NULL,
  chosen INTEGER NOT NULL,
  -- For the one model that is refitted after edits, a hash of the data that it was last fitted to.
  fitted_to TEXT,
  report TEXT NOT NULL
) STRICT;

CREATE TABLE weights (model_id INTEGER PRIMARY KEY REFERENCES models ON DELETE CASCADE, data BLOB NOT NULL) STRICT;

-- The sets whose protoform a model learned ('trained') or was tested on ('heldOut').
CREATE TABLE exposures (
  model_id INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
  set_id INTEGER NOT NULL,
  exposure TEXT NOT NULL,
  PRIMARY KEY (model_id, set_id)
) STRICT, WITHOUT ROWID;

-- 'evidence' is a hash of the reflexes that the candidates, a JSON list, were proposed for.
CREATE TABLE proposals (
  model_id INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
  set_id INTEGER NOT NULL,
  evidence TEXT NOT NULL,
  candidates TEXT NOT NULL,
  PRIMARY KEY (model_id, set_id)
) STRICT;

-- The last audit's verdict on a set's protoform, by a model that had not seen the set: a JSON object.
CREATE TABLE audits (
  set_id INTEGER NOT NULL,
  target_id INTEGER NOT NULL,
  transcription_id INTEGER NOT NULL,
  suspicion REAL NOT NULL,
  verdict TEXT NOT NULL,
  PRIMARY KEY (set_id, transcription_id)
) STRICT;

-- A search for good hyperparameters, whose trials are runs. 'plan' is a JSON object; 'ended' says why it is over.
CREATE TABLE searches (${key}, plan TEXT NOT NULL, ended TEXT) STRICT;

-- The lab's runs, which are taken in order while 'waiting'. 'plan' and 'record' are JSON objects.
CREATE TABLE runs (
  ${key},
  search_id INTEGER REFERENCES searches ON DELETE CASCADE,
  status TEXT NOT NULL DEFAULT 'waiting',
  plan TEXT NOT NULL,
  record TEXT,
  -- Why it failed, or why its search gave it up.
  reason TEXT
) STRICT;

-- What a finished run made of each scored set, as deflated JSON.
CREATE TABLE results (run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, data BLOB NOT NULL) STRICT;

CREATE TABLE checkpoints (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  name TEXT NOT NULL,
  state BLOB NOT NULL,
  PRIMARY KEY (run_id, name)
) STRICT;

INSERT INTO transcriptions (id, name) VALUES (1, 'Main');
INSERT INTO splits (id, name) VALUES (1, 'Imported');
INSERT INTO project (id, transcription_id, split_id) VALUES (1, 1, 1);
`
