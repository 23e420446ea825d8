import type {
  DatasetConcept,
  DatasetForm,
  DatasetMember,
  DatasetSet,
  Extra,
} from '../../../core/lexicon/dataset.ts'
import { unpackedSenses } from '../../../core/entries/senses.ts'
import type { Copy } from '../../../core/merging/log.ts'
import { restated } from '../../../core/lexicon/extent.ts'
import { tablesOf } from '../log/reading.ts'
import { type Sql, unpacked } from '../sql.ts'
import type { Placed } from './baselines.ts'

export type Membership = DatasetMember & { id: number; set: number; preferred: number }

/** The project as it is or was, in the terms of a source, so that the two can be compared. */
export interface Snapshot extends Placed {
  formById: Map<number, DatasetForm>
  setById: Map<number, DatasetSet>
  /** The forms that the linguist has written in another transcription. */
  writtenElsewhere: Set<number>
  /** The memberships of a form, by its id. */
  homesOf(form: number): Membership[]
  /** The members of a set that are this form. Both are given by id. */
  membershipsOf(set: number, form: number): Membership[]
}

export type Row = Record<string, unknown> & { id: number }

/** A row without its nulls, and with its segments and kept columns unpacked. Flags stay 0 or 1. */
export function unpackedRow<Value>(row: Row): Value {
  for (const column in row) if (row[column] === null) row[column] = undefined
  if (typeof row.extra === 'string') row.extra = JSON.parse(row.extra) as Extra
  if (typeof row.senses === 'string') row.senses = unpackedSenses(row.senses)
  if (typeof row.segments === 'string') row.segments = unpacked(row.segments)
  if (typeof row.alignment === 'string') row.alignment = unpacked(row.alignment)
  return row as Value
}

export function conceptsIn(rows: Copy['tables'][string]): DatasetConcept[] {
  return rows.map(({ name, concepticon, extra }) => ({
    name: String(name),
    ...(concepticon && { concepticon: String(concepticon) }),
    ...(extra && { extra: JSON.parse(String(extra)) as Extra }),
  }))
}

/** The transcription and the split that a snapshot shows, by id. */
export interface View {
  transcription: number
  split: number
}

export const snapshotTables = [
  'languages',
  'forms',
  'transcripts',
  'sets',
  'parts',
  'memberships',
  'alignments',
]

export async function snapshotOf(
  sql: Sql,
  transcription: number,
  split = splitInUse(sql),
): Promise<Snapshot> {
  return snapshotFrom(sql, await tablesOf(sql, snapshotTables), { transcription, split })
}

export const splitInUse = (sql: Sql): number => sql.value<number>('SELECT split_id FROM project')!

/** As `memberOrder` has it. */
const statusOrder = ['accepted', 'draft', 'superseded', 'rejected']
const inOrder = (one: DatasetMember, other: DatasetMember): number =>
  statusOrder.indexOf(one.status!) - statusOrder.indexOf(other.status!) ||
  (other as Membership).preferred - (one as Membership).preferred

/** From the rows of `snapshotTables`. `sql` serves only to pause. */
export async function snapshotFrom(
  sql: Sql,
  tables: Copy['tables'],
  { transcription, split }: View,
): Promise<Snapshot> {
  const rowsOf = (table: string): Row[] => tables[table] as Row[]
  const isShown = (row: Row): boolean => row.transcription_id === transcription
  const lookup = (rows: Row[], key: string): Map<unknown, Row> => new Map(rows.map((row) => [row[key], row]))
  const idsOf = (table: string): number[] => rowsOf(table).map(({ id }) => id)
  const positions = (table: string): Map<unknown, number> => new Map(idsOf(table).map((id, at) => [id, at]))
  const [languageAt, formAt] = [positions('languages'), positions('forms')]

  // A form that the transcription lacks has the text that it was entered with, and no segments.
  const entered = lookup(rowsOf('transcripts').toReversed(), 'form_id')
  const transcripts = lookup(rowsOf('transcripts').filter(isShown), 'form_id')
  const formById = new Map<number, DatasetForm>()
  await sql.each(
    rowsOf('forms'),
    ({
      id,
      language_id,
      origin_detail,
      code,
      gloss,
      concept,
      source,
      note,
      loan,
      origin,
      extra,
      donor,
      source_form,
      stratum,
      senses,
    }) => {
      const own = transcripts.get(id)
      const form = {
        id,
        language: languageAt.get(language_id),
        text: (own ?? entered.get(id))?.text ?? '',
        segments: own?.segments ?? '',
        originDetail: origin_detail,
        code,
        gloss,
        concept,
        senses,
        source,
        note,
        loan,
        ...(loan ? { donor, sourceForm: source_form, stratum } : {}),
        origin,
        extra,
      }
      formById.set(id, unpackedRow(form))
    },
  )

  const parts = lookup(
    rowsOf('parts').filter((row) => row.split_id === split),
    'set_id',
  )
  const setById = new Map<number, DatasetSet>()
  await sql.each(rowsOf('sets'), (row) => {
    setById.set(row.id, unpackedRow({ ...row, part: parts.get(row.id)?.part, members: [] }))
  })
  const alignments = lookup(
    rowsOf('alignments').filter((row) => isShown(row) && !row.node_id),
    'membership_id',
  )
  const homes = new Map<unknown, Membership[]>()
  await sql.each(
    rowsOf('memberships'),
    ({
      id,
      set_id: set,
      form_id,
      morpheme,
      spans,
      doubtful,
      exception,
      preform,
      status,
      preferred,
      judgement_source: source,
    }) => {
      const [form, alignment] = [formAt.get(form_id), alignments.get(id)?.columns]
      const member = unpackedRow<Membership>({
        id,
        set,
        form,
        ...(typeof spans === 'string'
          ? restated(formById.get(Number(form_id))!.segments, { spans })
          : { morpheme }),
        doubtful,
        exception,
        preform,
        status,
        preferred,
        alignment,
        source,
      })
      setById.get(member.set)!.members.push(member)
      homes.set(form_id, [...(homes.get(form_id) ?? []), member])
    },
  )
  await sql.each(setById.values(), ({ members }) => void members.sort(inOrder))

  const languages = rowsOf('languages').map(({ name }) => ({ name: String(name) }))
  return {
    dataset: { languages, target: null, forms: [...formById.values()], sets: [...setById.values()] },
    languages: idsOf('languages'),
    forms: idsOf('forms'),
    sets: idsOf('sets'),
    formById,
    setById,
    writtenElsewhere: new Set(
      rowsOf('transcripts').flatMap((row) =>
        !isShown(row) && row.made_from === null ? Number(row.form_id) : [],
      ),
    ),
    homesOf: (form) => homes.get(form) ?? [],
    membershipsOf: (set, form) => homes.get(form)?.filter((member) => member.set === set) ?? [],
  }
}

export const isSnapshot = (placed: Placed): placed is Snapshot => 'formById' in placed
