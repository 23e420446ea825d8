import { readAlignment } from '../../../core/alignment/notation.ts'
import type { Dataset, DatasetForm, Extra } from '../../../core/lexicon/dataset.ts'
import type { Baseline } from '../datasets/baselines.ts'
import type { Snapshot } from '../datasets/snapshot.ts'
import type { Sql } from '../sql.ts'
import { withoutNoteColumns } from '../../../core/merging/notes.ts'

/**
 * Stands for what the source had and the project no longer has. It differs from both, so a merge finds a conflict
 * there, and the project's side stays.
 */
const withheld = '(withheld)'

/** These say where a thing is and how it is marked, and hold no text of the linguist's. */
const structural = new Set([
  ...['language', 'form', 'members', 'morpheme', 'part'],
  ...['loan', 'origin', 'doubtful', 'status', 'deferred'],
])

/** What the project has now. There is a snapshot for each transcription. */
export interface Present {
  snapshots: readonly Snapshot[]
  languages: Map<number, { name: string; extra: Extra }>
  bibliography: Set<string>
}

export function presentOf(sql: Sql, snapshots: readonly Snapshot[]): Present {
  const languages = sql.all<{ id: number; name: string; extra: string | null }>('SELECT * FROM languages')
  return {
    snapshots,
    languages: new Map(
      languages.map(({ id, name, extra }) => [id, { name, extra: JSON.parse(extra ?? '{}') }]),
    ),
    bibliography: new Set(sql.column<string>('SELECT entry FROM bibliography')),
  }
}

/**
 * A baseline that says nothing that the project does not say too, and nothing of where its source was.
 * Null if the project has none of its forms left.
 */
export async function sharedBaseline(
  sql: Sql,
  baseline: Baseline,
  { snapshots, languages, bibliography }: Present,
  notes: boolean,
): Promise<Omit<Baseline, 'id'> | null> {
  const { name, shape, hasIds, isExport, columns, dataset: source } = baseline
  if (!baseline.forms.some((id) => snapshots[0]!.formById.has(id))) return null
  const dataset: Dataset = {
    languages: source.languages.map((language, index) => {
      const now = languages.get(baseline.languages[index]!)
      return { ...agreed(language, [now], notes), name: now?.name ?? `${withheld} ${index}` }
    }),
    target: source.target,
    forms: [],
    sets: [],
    bibliography: source.bibliography?.filter(({ entry }) => bibliography.has(entry)),
  }
  await sql.each(source.forms, (form, index) => {
    const versions = snapshots.map(({ formById }) => formById.get(baseline.forms[index]!))
    const shared = agreed(form, versions, notes)
    dataset.forms.push(
      shared.text === form.text && spellsOut(form) ? { ...shared, segments: form.segments } : shared,
    )
  })
  await sql.each(source.sets, (set, index) => {
    const id = baseline.sets[index]!
    const members = set.members.map((member) => {
      const form = baseline.forms[member.form]!
      const versions = snapshots.flatMap((snapshot) => snapshot.membershipsOf(id, form))
      const { alignment, ...shared } = agreed(member, versions, notes)
      // The copy has no row of an alignment that spells another word than its form.
      const isSpelt = snapshots.some(({ formById }) =>
        readAlignment(member.alignment ?? [], formById.get(form)?.segments ?? [], member),
      )
      return alignment && (isSpelt || alignment[0] === withheld) ? { ...shared, alignment } : shared
    })
    dataset.sets.push({ ...agreed(set, [snapshots[0]!.setById.get(id)], notes), members })
  })
  const segmented = columns?.segmented?.filter((each) => dataset.languages.some(({ name }) => name === each))
  return {
    ...{ name, location: '', shape, hasIds, isExport, columns: columns && { ...columns, segmented } },
    ...{ dataset, languages: baseline.languages, forms: baseline.forms, sets: baseline.sets },
  }
}

/** An item of a source with only the values that one of its present `versions` has too. */
function agreed<Item extends object>(
  item: Item,
  versions: readonly (object | undefined)[],
  notes: boolean,
): Item {
  const entries = Object.entries(item).flatMap(([key, value]): [string, unknown][] => {
    const present = versions.map((version) => (version as Record<string, unknown> | undefined)?.[key])
    if (structural.has(key) || value === '') return [[key, value]]
    if (key === 'extra') return [[key, agreedColumns(value, present as (Extra | undefined)[], notes)]]
    // A number tells nothing, and finds a deleted row again in a corrected source.
    if (key === 'code' && /^\d+$/.test(value)) return [[key, value]]
    if (present.some((each) => JSON.stringify(each) === JSON.stringify(value)))
      return key === 'note' && !notes ? [] : [[key, value]]
    // Spans spell out their form, and cannot be read as anything else.
    if (key === 'spans') return [[key, `0-1|${withheld}`]]
    if (typeof value === 'string') return [[key, withheld]]
    return Array.isArray(value) ? [[key, [withheld]]] : []
  })
  return Object.fromEntries(entries) as Item
}

function agreedColumns(extra: Extra, present: readonly (Extra | undefined)[], notes: boolean): Extra {
  return Object.fromEntries(
    Object.entries(notes ? extra : withoutNoteColumns(extra)).map(([header, cell]) => [
      header,
      present.some((each) => each?.[header] === cell) ? cell : withheld,
    ]),
  )
}

/** Whether a form's segments only cut up its text. A profile replaces such segments without the linguist's deciding. */
function spellsOut({ text, segments }: DatasetForm): boolean {
  const letters = (spelling: string): string => spelling.normalize().replace(/[\s*_+-]/g, '')
  return letters(text) === letters(segments.join(''))
}
