import { notationOf } from '../../../core/correspondences/environments.ts'
import type { Postulate, Signature } from '../../../core/correspondences/postulates.ts'
import { describeAmendment } from '../../../core/hypotheses/hypothesis.ts'
import {
  amendmentsOf,
  columnsOf,
  keyOf,
  type Option,
  type Row,
  rowOfKey,
  tableRules,
  wholeRow,
} from '../../../core/merging/tables.ts'
import { isReadByRule } from '../../../core/lexicon/guessing.ts'
import { affixOfKey, spellAffix } from '../../../core/morphology/affixes.ts'
import { describeRule, type ProfileRule } from '../../../core/profiles/profile.ts'
import { anchorOf, spellPart } from '../../../core/lexicon/extent.ts'
import { spell } from '../../../core/phonology/segments.ts'
import type { DisagreementView, OptionView } from '../../../shared/merging/contract.ts'
import { titleOf } from '../datasets/ledger.ts'
import { rowWithKey } from '../log/rows.ts'
import { bylineOf, lastWriter } from '../log/reading.ts'
import { languagesOf } from '../queries/summary.ts'
import { type Sql, unpacked } from '../sql.ts'
import { type Disagreement, disagreementsOf, proseColumn, wantedBy } from './disagreements.ts'

/** What users call a row of each table, and a column where its own name will not do. */
const things: Record<string, string> = {
  transcriptions: 'transcription',
  languages: 'language',
  splits: 'split',
  project: 'proto-language',
  sets: 'set',
  forms: 'form',
  transcripts: 'form',
  memberships: 'membership',
  refusals: 'refusal',
  alignments: 'alignment',
  deferrals: 'deferral',
  parts: 'part of the split',
  profiles: 'orthography profile',
  source_profiles: 'profile of a source',
  excluded_sources: 'source that is left out',
  affixes: 'affix',
  book_settings: 'setting of the book',
  abbreviations: 'abbreviation',
  tones: 'tone',
  bibliography: 'reference',
  concepts: 'concept',
  patterns: 'pattern',
  laws: 'sound laws',
  hypotheses: 'hypothesis',
  pardons: 'accepted error',
  dismissals: 'dismissed problem',
  equivalences: 'equivalence',
  disagreements: 'disagreement',
}
const fields: Record<string, string> = {
  code: 'ID',
  name: 'name',
  gloss: 'gloss',
  concept: 'concept',
  concepticon: 'Concepticon ID',
  judgement_source: 'source of the judgement',
  judgement_origin: 'origin of the judgement',
  note: 'note',
  commentary: 'commentary',
  source: 'source',
  loan: 'loan mark',
  donor: 'donor',
  source_form: 'source form',
  stratum: 'stratum',
  senses: 'senses',
  deferred: 'deferral',
  parent_id: 'parent',
  reconstructed: 'mark as reconstructed',
  excluded: 'left out of the analysis',
  extra: 'kept columns',
  language_id: 'language',
  set_id: 'cognate set',
  morpheme: 'cognate part',
  doubtful: 'mark of doubt',
  exception: 'exception',
  preform: 'pre-form',
  status: 'status',
}
/** What a mark says when it is off, and when it is on. */
const marks: Record<string, [string, string]> = {
  loan: ['not a loan', 'a loan'],
  deferred: ['not deferred', 'deferred'],
  doubtful: ['not doubtful', 'doubtful'],
}
const tablesOfRules = [
  'laws',
  'hypotheses',
  'profiles',
  'source_profiles',
  'patterns',
  'equivalences',
  'bibliography',
]

const withId = (sql: Sql, table: string, id: Row[string] | undefined): Row | undefined =>
  rowWithKey(sql, table, { id: id ?? null })
const nameIn = (sql: Sql, table: string, id: Row[string] | undefined): string =>
  String(withId(sql, table, id)?.name ?? 'none')

function setTitle(sql: Sql, id: Row[string] | undefined): string {
  const set = withId(sql, 'sets', id)
  return set ? titleOf({ code: String(set.code), gloss: String(set.gloss), members: [] }) : 'In no set'
}

const formText = (sql: Sql, form: Row[string] | undefined): string =>
  sql.value<string>('SELECT text FROM all_entries WHERE id = ?', form) ?? ''

/** The set that a row belongs to, if any, and where the linguist would look for it. */
function placeOf(sql: Sql, table: string, row: Row): Pick<DisagreementView, 'set' | 'place'> {
  const member = table === 'memberships' ? row : withId(sql, 'memberships', row.membership_id)
  const form = table === 'forms' ? row.id : (member?.form_id ?? row.form_id)
  const home =
    table === 'sets'
      ? row.id
      : (member?.set_id ??
        row.set_id ??
        (form && sql.value<number>('SELECT set_id FROM memberships WHERE form_id = ?', form)))
  const language = withId(sql, 'forms', form)?.language_id ?? row.language_id
  const isOfSeveral = row.transcription_id && sql.value<number>('SELECT count(*) FROM transcriptions')! > 1
  const parts = [
    (home || form) && setTitle(sql, home),
    language && table !== 'alignments' && nameIn(sql, 'languages', language),
    form && (table === 'forms' || table === 'memberships') && formText(sql, form),
    row.name ?? row.citation_key,
    table === 'patterns' && reflexesOf(sql, row),
    table === 'affixes' && spellAffix(affixOfKey(`${row.kind} ${row.segments}`.trim())),
    isOfSeveral && `in ${nameIn(sql, 'transcriptions', row.transcription_id)}`,
  ]
  return { set: home ? Number(home) : null, place: parts.filter(Boolean).join(', ') || 'The project' }
}

/** A pattern's reflexes. Since a language may have none, only the `named` ones tell whose they are. */
function reflexesOf(sql: Sql, { signatures }: Row, named = false): string {
  const order = languagesOf(sql)
  const spelt = ({ reflexes }: Signature): string =>
    order
      .filter(({ id }) => reflexes[id] !== undefined)
      .map(({ id, name }) => `${named ? `${name} ` : ''}${reflexes[id] || '∅'}`)
      .join(' : ')
  return (JSON.parse(String(signatures)) as Signature[]).map(spelt).join(' and ')
}

/** The value of one column, or of the unit that it begins. */
function shown(sql: Sql, table: string, column: string, row: Row): string {
  const value = row[column] ?? null
  if (table === 'transcripts')
    return isReadByRule({ text: String(row.text), segments: unpacked(String(row.segments)) })
      ? String(row.text)
      : `${row.text}\n${row.segments}`
  if (table === 'profiles' || table === 'source_profiles')
    return (JSON.parse(String(value)) as ProfileRule[]).map(describeRule).join('\n')
  if (table === 'patterns') {
    const sound = (proto: unknown): string => (proto === null ? 'no proto-sound' : `*${proto || '∅'}`)
    const splits = (JSON.parse(String(row.splits)) as Postulate['splits']).map(
      ({ proto, condition }) => `${sound(proto)} / ${notationOf(condition)}`,
    )
    return [...splits, sound(row.proto), `for ${reflexesOf(sql, row, true)}`].join('\n')
  }
  if (column === 'amendments')
    return amendmentsOf(row)
      .flatMap((each) => [
        describeAmendment(each, (id) => nameIn(sql, 'languages', id)),
        ...(each.kind === 'laws' ? [each.text] : []),
      ])
      .join('\n')
  if (table === 'book_settings' && row.name === 'node')
    return row.language_id ? nameIn(sql, 'languages', row.language_id) : 'the project’s proto-language'
  if (column === 'set_id') return setTitle(sql, value)
  if (column === 'parent_id' || column === 'language_id' || column === 'target_id')
    return nameIn(sql, 'languages', value)
  if (column === 'morpheme' && value === null && typeof row.spans === 'string')
    return `${spellPart(anchorOf(row.spans), { spans: row.spans })} in ${spell(anchorOf(row.spans))}`
  if (column === 'morpheme') return value === null ? 'the whole form' : `morpheme ${Number(value) + 1}`
  if (column === 'exception') return value === null ? 'no exception' : String(value || 'an exception')
  if (column === 'extra')
    return Object.entries(JSON.parse(String(value ?? '{}')))
      .map((cell) => cell.join(': '))
      .join('\n')
  return typeof value === 'number' ? (marks[column] ?? ['no', 'yes'])[value ? 1 : 0] : (value ?? '')
}

/** What a row that one side has deleted holds now. */
function contentOf(sql: Sql, table: string, row: Row): string {
  const [column = ''] = columnsOf(table, wholeRow)
  if (table === 'forms' || table === 'memberships') {
    const form = withId(sql, 'forms', row.form_id ?? row.id)!
    return [formText(sql, form.id), form.note && `Note: ${form.note}`].filter(Boolean).join('\n')
  }
  if (table === 'languages') {
    const count = sql.value<number>('SELECT count(*) FROM forms WHERE language_id = ?', row.id)!
    return `${row.name}, with ${count === 1 ? '1 form' : `${count.toLocaleString('en')} forms`}`
  }
  if (table !== 'sets') return shown(sql, table, column, row)
  const texts = sql.column<string>(
    'SELECT text FROM all_members WHERE set_id = ? ORDER BY language_id',
    row.id,
  )
  return [texts.join(', '), row.note && `Note: ${row.note}`].filter(Boolean).join('\n')
}

type Side = Pick<OptionView, 'text' | 'deletes' | 'mergedInto' | 'languages'>

interface Wording extends Pick<DisagreementView, 'subject' | 'unit'> {
  /** The row that tells the place. */
  table: string
  row: Row
  sides: Side[]
  /** Who last changed what is in force. */
  writer?: Pick<Option, 'author' | 'time'> | null
}

function rivalsWording(sql: Sql, { options }: Disagreement): Wording {
  const { form_id: form, set_id: set } = withId(sql, 'memberships', options[1].changes[0]!.row.id)!
  const isProto = sql.value(
    'SELECT 1 FROM forms, project WHERE forms.id = ? AND language_id = target_id',
    form,
  )
  const forms = ({ changes }: Option): string[] =>
    changes.flatMap(({ row }) =>
      row.status === 'accepted' ? formText(sql, withId(sql, 'memberships', row.id)?.form_id) : [],
    )
  return {
    table: 'transcripts',
    row: { form_id: form!, set_id: set! },
    subject: isProto ? 'protoform' : 'form',
    unit: 'letter',
    sides: options.map((option) => ({ text: forms(option).join('; ') })),
  }
}

function alignmentWording(sql: Sql, { options }: Disagreement): Wording {
  const table = 'alignments'
  const members = options[1].changes
    .flatMap(({ row }) => {
      const language = sql.get<{ name: string; position: number }>(
        `SELECT name, position FROM memberships JOIN forms ON forms.id = form_id
         JOIN languages ON languages.id = language_id WHERE memberships.id = ?`,
        row.membership_id,
      )
      return language
        ? { ...language, row, columns: [rowWithKey(sql, table, row)?.columns, row.columns] }
        : []
    })
    .sort((one, other) => one.position - other.position)
  const aligned = members.filter(({ columns }) => columns.some(Boolean))
  const sides = [0, 1].map((side): Side => {
    const lines = aligned.map(({ columns }) => columns[side] ?? '')
    return lines.some(Boolean)
      ? { text: lines.join('\n'), languages: aligned.map(({ name }) => name) }
      : { text: 'Aligned automatically' }
  })
  return { table, row: members[0]!.row, subject: 'alignment', unit: 'word', sides }
}

const subjectOf = (table: string, column: string): string =>
  (!tableRules[table]!.key && table !== 'patterns' && fields[column]) || things[table]!

function wordingOf(sql: Sql, disagreement: Disagreement): Wording {
  if (disagreement.kind === 'rivals') return rivalsWording(sql, disagreement)
  if (disagreement.kind === 'alignment') return alignmentWording(sql, disagreement)
  const change = disagreement.options[1].changes[0]!
  const { table, remove, into } = change
  const wanted = wantedBy(sql, change)
  const present = rowWithKey(sql, table, wanted)
  const row = present ?? wanted
  const unit = tablesOfRules.includes(table) ? 'line' : table === 'transcripts' ? 'letter' : 'word'
  if (remove) {
    const sides: Side[] = [
      { text: contentOf(sql, table, row) },
      into === undefined ? { text: '', deletes: true } : { text: '', mergedInto: setTitle(sql, into) },
    ]
    return { table, row, subject: things[table]!, unit, sides }
  }
  const [merged = '', [column = ''] = []] =
    Object.entries(tableRules[table]!.units).find(([, columns]) => columns.some((each) => each in wanted)) ??
    []
  return {
    table,
    row,
    subject: subjectOf(table, column),
    unit,
    sides: [
      present ? { text: shown(sql, table, column, present) } : { text: '', deletes: true },
      { text: shown(sql, table, column, { ...row, ...wanted }) },
    ],
    writer: lastWriter(sql, table, keyOf(table, row), merged),
  }
}

/** `reader` is the id of the author who is shown them. A step without an author is theirs if this copy's history has it. */
export function disagreementViews(sql: Sql, reader = ''): DisagreementView[] {
  const own = new Set(sql.column<string | null>('SELECT uid FROM steps'))
  const signed = (option: Option): Option =>
    option.author === '' && option.step
      ? { ...option, author: own.has(option.step) ? reader : 'colleague' }
      : option
  return disagreementsOf(sql).map((disagreement) => {
    const { id, kind, options } = disagreement
    const { table, row, subject, unit, sides, writer } = wordingOf(sql, disagreement)
    // What is in force is shown as it is now, and someone may have changed it since the merge.
    const isEdited = writer && options.every(({ time }) => writer.time > time)
    const first = { ...bylineOf(sql, isEdited ? writer : signed(options[0])), ...sides[0]! }
    const second = { ...bylineOf(sql, signed(options[1])), ...sides[1]! }
    const canKeepBoth = kind === 'rivals' || proseColumn(disagreement) !== undefined
    return { id, kind, ...placeOf(sql, table, row), subject, unit, options: [first, second], canKeepBoth }
  })
}

/** A label for a step that a copy for sharing has left without one. A row that it made has no `units`. */
export function describeStep(
  sql: Sql,
  written: readonly { table: string; key: string; units: string | null }[],
): string {
  const order = Object.keys(things)
  const [first] = written
    .filter(({ table }) => Object.hasOwn(things, table))
    .sort((one, other) => order.indexOf(one.table) - order.indexOf(other.table))
  if (!first) return 'A change'
  const { table, key, units } = first
  if (table === 'disagreements') return 'Settle a disagreement'
  const row = rowWithKey(sql, table, rowOfKey(table, key))
  const verb = units === null ? 'Add' : row || units !== wholeRow ? 'Change' : 'Delete'
  const rows = written.filter((each) => each.table === table).length
  const place = row && placeOf(sql, table, row).place
  const more = rows > 1 && table !== 'alignments' ? `, and ${(rows - 1).toLocaleString('en')} more` : ''
  return `${verb} ${subjectOf(table, units?.split(' ')[0] ?? '')}${place ? `: ${place}` : ''}${more}`
}
