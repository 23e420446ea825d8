import { readAlignment } from '../../../core/alignment/notation.ts'
import type { Signature } from '../../../core/correspondences/postulates.ts'
import { cognatePart } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { withLanguages } from '../../../core/hypotheses/hypothesis.ts'
import { amendmentsOf, keyOf, type Option, type Row, tableRules } from '../../../core/merging/tables.ts'
import { anchored, anchorOf, type Extent, spansOf } from '../../../core/lexicon/extent.ts'
import type { RunRecord } from '../../../shared/lab/contract.ts'
import { baselinesOf, saveBaseline } from '../datasets/baselines.ts'
import { snapshotOf } from '../datasets/snapshot.ts'
import { setText } from '../dismissals.ts'
import { createFile } from '../file.ts'
import { stepsOf } from '../log/reading.ts'
import { disagreementsOf } from '../merging/disagreements.ts'
import { asideOf } from '../queries/sets.ts'
import { familyOf } from '../queries/summary.ts'
import { ofProto, stampOf } from '../queries/views.ts'
import { inList, packed, Sql, unpacked } from '../sql.ts'
import { presentOf, sharedBaseline } from './baselines.ts'

/** What goes into a copy besides the linguist's data: what was computed from nothing that is gone. */
export interface Selection {
  notes: boolean
  models: number[]
  /** By model, the hash of each set's reflexes at its node. */
  evidence: Map<number, ReadonlyMap<number, string>>
  runs: number[]
  searches: number[]
  /** The nodes whose audits in the current transcription stay. */
  audits: ProtoNode[]
}

/** The rows of a table as a copy has them. */
type Rule = (sql: Sql, selection: Selection, table: string) => Row[]

const whole: Rule = (sql, _, table) => sql.all(`SELECT * FROM main.${table}`)
const none: Rule = () => []

function selected(column: string, list: 'models' | 'runs' | 'searches'): Rule {
  return (sql, selection, table) =>
    sql.all(`SELECT * FROM ${table} WHERE ${column} IN ${inList}`, JSON.stringify(selection[list]))
}

/** All rows, and in a copy without notes each as the table's rule for merging strips it. */
const annotated: Rule = (sql, selection, table) =>
  whole(sql, selection, table).map((row) =>
    selection.notes ? row : { ...row, ...tableRules[table]!.withoutNotes!(row) },
  )

/** Every table says what a copy gets of it, in an order in which each row finds the rows that it refers to. */
export const sharingRules: Record<string, Rule> = {
  transcriptions: whole,
  languages: annotated,
  splits: whole,
  project: whole,
  forms: annotated,
  transcripts,
  sets: annotated,
  memberships: (sql) => sql.all<Row>('SELECT * FROM memberships').map((row) => withPresentSpans(sql, row)),
  refusals: whole,
  alignments: (sql) => sql.all<Row>('SELECT * FROM alignments').filter((row) => spellsItsForm(sql, row)),
  parts: whole,
  deferrals: whole,
  profiles: whole,
  source_profiles: whole,
  excluded_sources: whole,
  affixes: annotated,
  book_settings: whole,
  abbreviations: whole,
  tones: whole,
  bibliography: whole,
  concepts,
  patterns,
  laws: annotated,
  hypotheses,
  pardons: acceptedErrors,
  dismissals,
  equivalences: annotated,
  disagreements,
  log: (sql) =>
    stepsOf(sql).map(({ uid }) => ({ ...sql.get<Row>('SELECT * FROM log WHERE uid = ?', uid), label: '' })),
  log_entries: logEntries,
  log_head: (sql, { notes }) =>
    sql.all('SELECT id, uid, lacks_notes OR ? AS lacks_notes FROM log_head', Number(!notes)),
  identities: whole,
  authors: whole,
  // These are rewritten by `copyImports`.
  imports: none,
  steps: none,
  changes: none,
  models: selected('id', 'models'),
  weights: selected('model_id', 'models'),
  exposures: selected('model_id', 'models'),
  proposals,
  audits: (sql, { audits }) =>
    audits.flatMap(({ proto }) => sql.all<Row>(`SELECT * FROM audits WHERE ${ofProto}`, proto)),
  searches: selected('id', 'searches'),
  runs,
  results: selected('run_id', 'runs'),
  checkpoints: selected('run_id', 'runs'),
}

/**
 * The bytes of a project file without history or anything deleted. It is a new database into which only the chosen
 * rows are ever written, so no free page can hold more.
 */
export async function sharedCopy(sql: Sql, selection: Selection): Promise<Buffer> {
  const { database } = createFile(':memory:')
  try {
    const copy = new Sql(database)
    database.exec('BEGIN')
    for (const [table, rule] of Object.entries(sharingRules)) {
      copy.run(`DELETE FROM ${table}`)
      const columns = copy.column<string>('SELECT name FROM pragma_table_info(?)', table)
      const insert = `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`
      await sql.each(rule(sql, selection, table), (row) => {
        copy.run(insert, ...columns.map((column) => row[column]))
      })
    }
    // The ids of deleted rows stay used, because imports and models refer to them.
    copy.run('DELETE FROM sqlite_sequence')
    for (const { name, seq } of sql.all<{ name: string; seq: number }>(
      'SELECT * FROM main.sqlite_sequence',
    )) {
      if (name in sharingRules) copy.run('INSERT INTO sqlite_sequence VALUES (?, ?)', name, BigInt(seq))
    }
    await copyImports(sql, copy, selection.notes)
    database.exec('COMMIT')
    return database.serialize()
  } finally {
    database.close()
  }
}

async function copyImports(sql: Sql, copy: Sql, notes: boolean): Promise<void> {
  const snapshots = []
  for (const id of sql.column<number>('SELECT id FROM transcriptions'))
    snapshots.push(await snapshotOf(sql, id))
  const present = presentOf(sql, snapshots)
  for (const baseline of (await baselinesOf(sql)).toReversed()) {
    const shared = await sharedBaseline(sql, baseline, present, notes)
    if (shared) await saveBaseline(copy, shared)
  }
}

/** A transcript that was made from an earlier spelling stays out of date, without that spelling. */
function transcripts(sql: Sql): Row[] {
  return sql
    .all<Row>(
      `SELECT own.*, ${stampOf('spelling')} AS stamp FROM transcripts AS own
       JOIN transcriptions ON transcriptions.id = own.transcription_id
       LEFT JOIN transcripts AS spelling ON spelling.form_id = own.form_id AND spelling.transcription_id = source_id`,
    )
    .map((row) => (row.made_from === null || row.made_from === row.stamp ? row : { ...row, made_from: '' }))
}

/** Spans spell out the segments that they were chosen in. If the form has those no longer, they are given in its first. */
function withPresentSpans(sql: Sql, row: Row): Row {
  const { id, spans } = row
  if (typeof spans !== 'string') return row
  const written = sql.column<string>(
    'SELECT segments FROM memberships JOIN transcripts USING (form_id) WHERE memberships.id = ? ORDER BY transcripts.id',
    id,
  )
  if (written.includes(packed(anchorOf(spans)))) return row
  const segments = unpacked(written[0] ?? '')
  const present = spansOf(segments, { spans })!
  // A part that is gone stays one that the form lacks.
  return present.length > 0
    ? { ...row, spans: anchored(segments, present) }
    : { ...row, spans: null, morpheme: segments.length }
}

/** A row of an alignment stays as it was when its form is changed by more than a sound for a sound. */
function spellsItsForm(sql: Sql, { membership_id, transcription_id, columns }: Row): boolean {
  const form = sql.get<Extent & { segments: string }>(
    `SELECT segments, morpheme, spans FROM memberships JOIN transcripts USING (form_id)
     WHERE memberships.id = ? AND transcription_id = ?`,
    membership_id,
    transcription_id,
  )
  return !!form && readAlignment(unpacked(String(columns)), unpacked(form.segments), form) !== null
}

/** A pattern outlasts its languages. Here it keeps only the reflexes of those that are left, and needs one of them. */
function patterns(sql: Sql): Row[] {
  const rows = sql.all<Row>(
    `SELECT * FROM patterns
     WHERE target_id IN (SELECT id FROM languages) AND transcription_id IN (SELECT id FROM transcriptions)`,
  )
  const languages = new Set(sql.column<string>('SELECT CAST(id AS TEXT) FROM languages'))
  return rows.flatMap((row) => {
    const signatures = (JSON.parse(String(row.signatures)) as Signature[]).flatMap((signature) => {
      const all = Object.entries(signature.reflexes)
      const left = all.filter(([language]) => languages.has(language))
      // With only gaps left, it would claim the pattern of gaps.
      const isVoid = all.some(([, sound]) => sound) && !left.some(([, sound]) => sound)
      return isVoid ? [] : { ...signature, reflexes: Object.fromEntries(left) }
    })
    return signatures.length > 0 ? { ...row, signatures: JSON.stringify(signatures) } : []
  })
}

/** A hypothesis outlasts the daughters that it names. */
function hypotheses(sql: Sql, selection: Selection): Row[] {
  const languages = new Set(sql.column<number>('SELECT id FROM languages'))
  return annotated(sql, selection, 'hypotheses').map((row) => ({
    ...row,
    amendments: JSON.stringify(withLanguages(amendmentsOf(row), (id) => (languages.has(id) ? id : null))),
  }))
}

/** A stale proposal was made from reflexes that are gone. Review makes it anew. */
function proposals(sql: Sql, selection: Selection): Row[] {
  return selected('model_id', 'models')(sql, selection, 'proposals').filter(
    (row) => row.evidence === selection.evidence.get(Number(row.model_id))?.get(Number(row.set_id)),
  )
}

/** A remark on a run may quote an error, and with it a path on this computer. */
function runs(sql: Sql, selection: Selection): Row[] {
  return selected('id', 'runs')(sql, selection, 'runs').map((row) => {
    if (row.record === null) return row
    const record = JSON.parse(String(row.record)) as RunRecord
    const notes = record.notes.filter((note) => !/[\\/]/.test(note))
    return { ...row, record: JSON.stringify({ ...record, notes }) }
  })
}

/** A concept spells out the gloss of its forms, and outlasts them. */
function concepts(sql: Sql, selection: Selection): Row[] {
  const meanings = sql.column<string>(
    'SELECT coalesce(concept, gloss) FROM forms UNION SELECT gloss FROM sets',
  )
  const used = new Set(meanings.flatMap((meaning) => [meaning, ...meaning.split('; ')]))
  return annotated(sql, selection, 'concepts').filter(({ name }) => used.has(String(name)))
}

/** A dismissal spells out its form or set, and outlasts it. */
function dismissals(sql: Sql): Row[] {
  return sql.all(
    `SELECT * FROM dismissals WHERE (form_id, text) IN (SELECT form_id, text FROM transcripts)
       OR (set_id, text) IN (SELECT id, ${setText} FROM sets)`,
  )
}

/** An accepted error spells out the protoform, and outlasts it. */
function acceptedErrors(sql: Sql): Row[] {
  const family = familyOf(sql)
  const errors = sql.all<Row>('SELECT * FROM pardons')
  const aside = asideOf(
    sql,
    family.nodeAt(family.target),
    errors.map(({ set_id }) => Number(set_id)),
  )
  return errors.filter((error) =>
    sql
      .all<Extent & { id: number; segments: string }>(
        `SELECT memberships.id, segments, morpheme, spans FROM memberships JOIN transcripts USING (form_id)
         WHERE set_id = ?`,
        error.set_id,
      )
      .some(({ id, segments, ...extent }) =>
        [extent, { ...extent, aside: aside.get(id) }].some(
          (coverage) => cognatePart(unpacked(segments), coverage).join('') === error.protoform,
        ),
      ),
  )
}

/** Those that wait. One about a note goes with the notes. */
function disagreements(sql: Sql, { notes }: Selection): Row[] {
  const holdsNotes = ({ table, row }: Option['changes'][number]): boolean => {
    const stripped = tableRules[table]!.withoutNotes?.(row) ?? {}
    return Object.keys(stripped).some((column) => column in row && row[column] !== stripped[column])
  }
  const shared = disagreementsOf(sql).filter(
    ({ options }) => notes || !options.some(({ changes }) => changes.some(holdsNotes)),
  )
  return shared.map(({ id, kind, options }) => {
    const isPresent = ({ row, remove }: Option['changes'][number]): boolean =>
      kind !== 'alignment' || remove || spellsItsForm(sql, row)
    return {
      ...sql.get<Row>('SELECT * FROM disagreements WHERE id = ?', id),
      options: JSON.stringify(
        options.map((option) => ({
          ...option,
          changes: option.changes
            .filter(isPresent)
            .map((change) => ({ ...change, row: withPresentSpans(sql, change.row) })),
        })),
      ),
    }
  })
}

/** Which units each step wrote, without what they held. A key that is a text is left out once its row is gone. */
function logEntries(sql: Sql, selection: Selection): Row[] {
  const spelt = ['affixes', 'tones', 'bibliography', 'concepts', 'pardons', 'dismissals', 'equivalences']
  const shared = new Set(
    spelt.flatMap((table) =>
      sharingRules[table]!(sql, selection, table).map((row) => table + keyOf(table, row)),
    ),
  )
  const steps = JSON.stringify(stepsOf(sql).map(({ uid }) => uid))
  return sql
    .all<Row>(
      `SELECT step_id, table_name, row_key, units, iif(image = 'null', image, NULL) AS image
       FROM log_entries JOIN log ON id = step_id WHERE uid IN ${inList}`,
      steps,
    )
    .filter(({ table_name: table, row_key: key }) =>
      spelt.includes(String(table))
        ? shared.has(`${table}${key}`)
        : !spelt.some((name) => String(key).includes(` ${name} `)),
    )
}
