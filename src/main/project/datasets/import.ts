import { setImmediate } from 'node:timers/promises'
import type { Dataset, DatasetForm, DatasetSet } from '../../../core/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import type { ImportDiff, ImportMode } from '../../../shared/merging.ts'
import { inTranscription } from '../edits/transcriptions.ts'
import { rawTextReader } from '../profiles.ts'
import { languageNamed, languagesOf } from '../queries/summary.ts'
import { transcriptionsOf } from '../queries/transcriptions.ts'
import type { Sql } from '../sql.ts'
import { addBibliography, addForms, addMembers, addSets, joinLanguages } from './add.ts'
import { type Baseline, baselinesOf, type Provenance, saveBaseline } from './baselines.ts'
import { linksOf } from './links.ts'
import { Outline } from './matching.ts'
import { Merge } from './merge.ts'
import { snapshotOf } from './snapshot.ts'
import { closestBaseline, likeliestTranscription, suggestMode } from './suggest.ts'

export interface ImportPlan {
  diff: ImportDiff
  /** Makes the changes, within the write in which the plan was made. */
  apply(): Promise<void>
}

/** Without a mode, the likeliest is taken. `closest` updates the likeliest earlier import, deletions included. */
export type ModeChoice = ImportMode | 'closest' | undefined

/** Works out what importing a dataset would do, and changes nothing. */
export async function planImport(
  sql: Sql,
  dataset: Dataset,
  source: Provenance,
  choice?: ModeChoice,
): Promise<ImportPlan> {
  const transcription = await likeliestTranscription(sql, dataset)
  const [baselines, project] = [await baselinesOf(sql), await snapshotOf(sql, transcription.id)]
  const [fresh, present] = [new Outline(dataset), new Outline(project.dataset)]
  await setImmediate()
  const repeated = baselines.find((baseline) => hasSameData(baseline.dataset, dataset))
  const update = (earlier = 0): ImportMode => ({ kind: 'update', earlier, remove: true })
  const mode =
    choice === 'closest'
      ? update(closestBaseline(baselines, fresh, source.name)?.baseline.id)
      : (choice ??
        (repeated && project.forms.length > 0
          ? update(repeated.id)
          : suggestMode(fresh, source, baselines, present)))
  const earlier = mode.kind === 'update' ? baselines.find(({ id }) => id === mode.earlier) : undefined
  if (mode.kind === 'update' && !earlier)
    throw new UserError('The project has no such earlier import to update.')

  const base = mode.kind === 'revise' ? project : earlier
  const languages = knownLanguages(sql, dataset, earlier)
  const readers = languages.map((id) =>
    id === undefined ? undefined : rawTextReader(sql, id, transcription.id),
  )
  const asKept = (form: DatasetForm): DatasetForm => readers[form.language]?.(form) ?? form
  await setImmediate()
  const links = await linksOf(fresh, source.hasIds, mode.kind, base, project, present)
  const others = baselines.filter((baseline) => baseline !== earlier)
  const merge = new Merge({
    fresh,
    hasIds: source.hasIds,
    mode,
    base,
    others,
    project,
    present,
    links,
    asKept,
  })
  await merge.plan(sql)

  async function apply(): Promise<void> {
    const newForms = dataset.forms.filter((_, index) => !links.forms[index])
    const newSets = dataset.sets.filter((_, index) => !links.sets[index])
    // A language that the linguist deleted comes back only with new forms.
    const needed = new Set(newForms.map(({ language }) => language))
    const wasImported = (index: number): boolean =>
      earlier?.dataset.languages.some(({ name }) => name === dataset.languages[index]!.name) ?? false
    const languageIds = joinLanguages(
      sql,
      dataset,
      languages.map((id, index) => id ?? (wasImported(index) && !needed.has(index) ? 0 : undefined)),
    )
    await addBibliography(sql, dataset, base !== undefined)
    await sql.each(merge.steps, (step) => step(sql))
    const formIds = (await addForms(sql, newForms.map(asKept), languageIds)).values()
    const setIds = (
      await addSets(sql, withFreeCodes(newSets, sql.column('SELECT code FROM sets'), source.hasIds))
    ).values()
    const forms = links.forms.map((link) => link?.id ?? formIds.next().value!)
    const sets = links.sets.map((link) => link?.id ?? setIds.next().value!)
    await addMembers(
      sql,
      merge.joining.map(({ set, member }) => ({ set: sets[set]!, form: forms[member.form]!, member })),
    )
    if (earlier && earlier === repeated) return
    // While things that the source lacks are kept, the earlier baseline stays too, as the record of their origin.
    const { sets: ofSets, forms: ofForms } = merge.ledger.summary().counts
    const keepsEarlier = mode.kind === 'update' && !mode.remove && ofSets.kept + ofForms.kept > 0
    await saveBaseline(
      sql,
      { ...source, dataset, languages: languageIds, forms, sets },
      keepsEarlier ? undefined : earlier?.id,
    )
  }

  return {
    diff: {
      mode,
      earlier: baselines.map(({ id, name }) => ({ id, name })),
      ...(transcriptionsOf(sql).length > 1 && { transcription: transcription.name }),
      ...merge.ledger.summary(),
    },
    apply: () => inTranscription(sql, transcription.id, apply),
  }
}

function hasSameData(stored: Dataset, dataset: Dataset): boolean {
  const data = ({ languages, forms, sets }: Dataset): string => JSON.stringify([languages, forms, sets])
  return stored.forms.length === dataset.forms.length && data(stored) === data(dataset)
}

/** The id of each language that the project has already, even if it has been renamed since the earlier import. */
function knownLanguages(sql: Sql, dataset: Dataset, earlier: Baseline | undefined): (number | undefined)[] {
  const present = languagesOf(sql)
  return dataset.languages.map(({ name }) => {
    const was = earlier?.languages[earlier.dataset.languages.findIndex((language) => language.name === name)]
    return (present.find(({ id }) => id === was) ?? languageNamed(present, name))?.id
  })
}

/** An ID that the project uses already gets a suffix, and a row number becomes the next free number. */
function withFreeCodes(sets: readonly DatasetSet[], used: readonly string[], hasIds: boolean): DatasetSet[] {
  const inProject = new Set(used)
  const taken = new Set([...used, ...sets.map(({ code }) => code)])
  let number = 0
  return sets.map((set) => {
    if (!inProject.has(set.code)) return set
    let code = set.code
    for (let copy = 2; taken.has(code); copy++) code = hasIds ? `${set.code}-${copy}` : String(++number)
    taken.add(code)
    return { ...set, code }
  })
}
