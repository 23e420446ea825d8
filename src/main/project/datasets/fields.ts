import { packedSenses, sensesWording, unpackedSenses } from '../../../core/entries/senses.ts'
import type { DatasetForm, DatasetMember, DatasetSet, Extra } from '../../../core/lexicon/dataset.ts'
import { anchored, anchorOf, formatSlice, parseSlice, spansOf } from '../../../core/lexicon/extent.ts'
import { packedExtra } from '../edits/forms.ts'
import { packed, type Sql, unpacked } from '../sql.ts'
import { loanDetailNames, loanDetails } from '../../../core/loans/details.ts'
import { changeLoan } from '../loans/details.ts'

/** One thing that a source can say of a form, a set or a member. As text, it is empty where nothing is said. */
export interface Field<Item> {
  label: string
  /** The item's property that holds it; none for a kept column. */
  property?: keyof Item & string
  /** What an empty value means, if it is a value like any other. */
  whenEmpty?: string
  read(item: Item): string
  /** A value as the user is shown it, if not as it is read. */
  shown?(value: string): string
  write(sql: Sql, id: number, value: string): void
}

type Stored = (value: string) => unknown

function columnsOf<Item>(table: string) {
  return (
    label: string,
    column: keyof Item & string,
    read: Field<Item>['read'],
    stored: Stored = String,
  ): Field<Item> => ({
    label,
    property: column,
    read,
    write: (sql, id, value) =>
      void sql.run(`UPDATE ${table} SET ${column} = ? WHERE id = ?`, stored(value), id),
  })
}

const flag = (value: boolean | undefined): string => (value ? 'yes' : '')
const storedFlag: Stored = (value) => Number(value !== '')

/** A field for each kept column that one of the items has. */
export function keptFields<Item extends { extra?: Extra }>(
  table: string,
  items: readonly Item[],
): Field<Item>[] {
  const headers = new Set(items.flatMap(({ extra }) => (extra ? Object.keys(extra) : [])))
  return [...headers].map((header) => ({
    label: header,
    read: ({ extra }) => (extra && Object.hasOwn(extra, header) ? extra[header]! : ''),
    write(sql, id, value) {
      const present = JSON.parse(
        sql.value<string>(`SELECT extra FROM ${table} WHERE id = ?`, id) ?? '{}',
      ) as Extra
      const cells = Object.entries({ ...present, [header]: value }).filter(([, cell]) => cell !== '')
      sql.run(`UPDATE ${table} SET extra = ? WHERE id = ?`, packedExtra(Object.fromEntries(cells)), id)
    },
  }))
}

const ofForm = columnsOf<DatasetForm>('forms')
export const formFields: readonly Field<DatasetForm>[] = [
  ofForm('ID', 'code', (form) => form.code ?? ''),
  ofForm('gloss', 'gloss', (form) => form.gloss ?? ''),
  ofForm(
    'concept',
    'concept',
    (form) => form.concept ?? '',
    (value) => value || null,
  ),
  {
    ...ofForm(
      'senses',
      'senses',
      (form) => packedSenses(form.senses) ?? '',
      (value) => value || null,
    ),
    shown: (value) => sensesWording(unpackedSenses(value) ?? []),
  },
  ofForm('source', 'source', (form) => form.source ?? ''),
  ofForm('note', 'note', (form) => form.note ?? ''),
  {
    ...ofForm('loan', 'loan', (form) => flag(form.loan)),
    write: (sql, id, value) => changeLoan(sql, id, { loan: value !== '' }),
  },
  ...loanDetails.map((detail): Field<DatasetForm> => ({
    label: loanDetailNames[detail],
    property: detail,
    read: (form) => form[detail] ?? '',
    write: (sql, id, value) => changeLoan(sql, id, { [detail]: value }),
  })),
]

const ofSet = columnsOf<DatasetSet>('sets')
export const setCode = ofSet('ID', 'code', (set) => set.code)
export const setFields: readonly Field<DatasetSet>[] = [
  ofSet('gloss', 'gloss', (set) => set.gloss ?? ''),
  ofSet('note', 'note', (set) => set.note ?? ''),
  ofSet(
    'commentary',
    'commentary',
    (set) => set.commentary ?? '',
    (value) => value || null,
  ),
  ofSet('deferred', 'deferred', (set) => flag(set.deferred), storedFlag),
  {
    label: 'split',
    property: 'part',
    read: (set) => set.part ?? '',
    write(sql, id, part) {
      sql.run('DELETE FROM parts WHERE set_id = ? AND split_id = (SELECT split_id FROM project)', id)
      if (part)
        sql.run('INSERT INTO parts (set_id, split_id, part) SELECT ?, split_id, ? FROM project', id, part)
    },
  },
]

const ofMember = columnsOf<DatasetMember>('memberships')
export const memberFields: readonly Field<DatasetMember>[] = [
  {
    whenEmpty: 'the whole form',
    label: 'morpheme',
    property: 'morpheme',
    // A morpheme's number, or spans as in `1:1 4:7 of s u m u l a t`.
    read({ morpheme, spans }) {
      if (spans === undefined) return morpheme === undefined ? '' : String(morpheme + 1)
      return `${formatSlice(spansOf(anchorOf(spans), { spans })!)} of ${packed(anchorOf(spans))}`
    },
    write(sql, id, value) {
      const [, slice, word] = /^(.+?) of (.+)$/s.exec(value) ?? []
      const spans = slice ? anchored(unpacked(word!), parseSlice(slice, Infinity)!) : null
      sql.run(
        'UPDATE memberships SET morpheme = ?, spans = ? WHERE id = ?',
        value && !spans ? Number(value) - 1 : null,
        spans,
        id,
      )
    },
  },
  ofMember('doubtful', 'doubtful', (member) => flag(member.doubtful), storedFlag),
  ofMember(
    'exception',
    'exception',
    ({ exception }) => (exception === undefined ? '' : exception || 'yes'),
    (value) => (value === 'yes' ? '' : value || null),
  ),
  ofMember(
    'pre-form',
    'preform',
    ({ preform }) => preform ?? '',
    (value) => value || null,
  ),
  {
    whenEmpty: 'accepted',
    ...ofMember(
      'status',
      'status',
      ({ status = 'accepted' }) => (status === 'accepted' ? '' : status),
      (value) => value || 'accepted',
    ),
  },
  {
    label: 'source of the judgement',
    property: 'source',
    read: (member) => member.source ?? '',
    write: (sql, id, source) =>
      void sql.run('UPDATE memberships SET judgement_source = ? WHERE id = ?', source || null, id),
  },
  {
    label: 'alignment',
    property: 'alignment',
    read: (member) => packed(member.alignment ?? []),
    write(sql, id, columns) {
      sql.run(
        'DELETE FROM alignments WHERE membership_id = ? AND node_id = 0 AND transcription_id = (SELECT transcription_id FROM project)',
        id,
      )
      if (columns === '') return
      sql.run(
        'INSERT INTO alignments (membership_id, transcription_id, columns) SELECT ?, transcription_id, ? FROM project',
        id,
        columns,
      )
    },
  },
]
