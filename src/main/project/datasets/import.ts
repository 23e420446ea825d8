import { UserError } from '../../../core/errors.ts'
import type { Dataset, DatasetForm, DatasetSet } from '../../../core/lexicon/dataset.ts'
import type { ImportDiff, ImportMode } from '../../../shared/import/merging.ts'
import { renameLanguage } from '../edits/languages.ts'
import { inTranscription } from '../edits/transcriptions.ts'
import { rawTextReader } from '../profiles.ts'
import { transcriptionsOf } from '../queries/transcriptions.ts'
import type { Sql } from '../sql.ts'
import { addBibliography, addForms, addMembers, addSets, joinLanguages } from './add.ts'
import { baselinesOf, digestOf, isOfSource, type Provenance, saveBaseline } from './baselines.ts'
import { allColumns } from './coverage.ts'
import { formerOf } from './former.ts'
import { knownLanguages, missingLanguages, namesInBase, renamings } from './languages.ts'
import { withLeftovers, withRetained } from './leftovers.ts'
import { linkDeleted, linksOf } from './links.ts'
import { Outline } from './matching.ts'
import { Merge } from './merge.ts'
import { planRemovals } from './removals.ts'
import { snapshotOf } from './snapshot.ts'
import { closestBaseline, likeliestTranscription, suggestMode } from './suggest.ts'

export interface ImportPlan {
  diff: ImportDiff
  /** Makes the changes, within the write in which the plan was made. */
  apply(): Promise<void>
}

/**
 * Without a mode, the likeliest is taken, which removes and clears nothing. `clear` is that with its blanks clearing.
 * `closest` updates the likeliest earlier import, removals and blanks included.
 */
export type ModeChoice = ImportMode | 'closest' | 'clear' | undefined

/** Works out what importing a dataset would do, and changes nothing. */
export async function planImport(
  sql: Sql,
  dataset: Dataset,
  source: Provenance,
  choice?: ModeChoice,
): Promise<ImportPlan> {
  const transcription = await likeliestTranscription(sql, dataset)
  const [baselines, project] = [await baselinesOf(sql), await snapshotOf(sql, transcription.id)]
  const [asNamed, present] = [new Outline(dataset), new Outline(project.dataset)]
  await sql.pause()
  const repeated = baselines.find((baseline) => isOfSource(baseline, dataset))
  const likeliest = (): ImportMode =>
    repeated && project.forms.length > 0
      ? { kind: 'update', earlier: repeated.id, remove: false }
      : suggestMode(asNamed, source, baselines, present)
  let mode = typeof choice === 'object' ? choice : likeliest()
  if (choice === 'closest') {
    const closest =
      mode.kind === 'update' ? mode.earlier : closestBaseline(baselines, asNamed, source.name)?.baseline.id
    mode = { kind: 'update', earlier: closest ?? 0, remove: true, clear: true }
  }
  if (choice === 'clear' && (mode.kind === 'update' || mode.kind === 'revise')) mode.clear = true
  const earlier = mode.kind === 'update' ? baselines.find(({ id }) => id === mode.earlier) : undefined
  if (mode.kind === 'update' && !earlier)
    throw new UserError('The project has no such earlier import to update.')

  const base = mode.kind === 'revise' ? project : earlier
  const names = namesInBase(dataset, base?.dataset)
  const isRenamed = names.some((name, index) => name !== dataset.languages[index]!.name)
  const fresh = isRenamed ? new Outline(dataset, names) : asNamed
  const languages = knownLanguages(sql, names, earlier)
  // An export may have a name that the linguist has changed since.
  const renamed = earlier ? renamings(sql, dataset, names) : []
  const readers = languages.map((id) =>
    id === undefined ? undefined : rawTextReader(sql, id, transcription.id),
  )
  const asKept = (form: DatasetForm): DatasetForm => readers[form.language]?.(form) ?? form
  await sql.pause()
  const links = await linksOf(sql, fresh, source.hasIds, mode.kind, base, project, present)
  const others = baselines.filter((baseline) => baseline !== earlier)
  const isExport = base === project || (base !== undefined && source.isExport)
  const former = isExport ? await formerOf(sql, transcription.id, baselines) : undefined
  if (former) linkDeleted(links, fresh, languages, former, project)
  const merge = new Merge({
    fresh,
    source,
    former,
    mode,
    base,
    others,
    project,
    present,
    links,
    asKept,
  })
  const fields = await merge.plan(sql)
  if (base) await planRemovals(merge, sql, base, ...fields)

  async function apply(): Promise<void> {
    const newForms = dataset.forms.filter((_, index) => !links.forms[index])
    const newSets = dataset.sets.filter((_, index) => !links.sets[index])
    // A language that the linguist deleted comes back only with new forms.
    const needed = new Set(newForms.map(({ language }) => language))
    const wasImported = (index: number): boolean =>
      earlier?.dataset.languages.some(({ name }) => name === names[index]) ?? false
    const languageIds = joinLanguages(
      sql,
      dataset,
      languages.map((id, index) => id ?? (wasImported(index) && !needed.has(index) ? 0 : undefined)),
    )
    for (const { id, after } of renamed) renameLanguage(sql, id, after)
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
    if (earlier && earlier === repeated && merge.steps.length === 0) return
    const placed = { dataset: withRetained(dataset, merge), languages: languageIds, forms, sets }
    const baseline = {
      ...source,
      ...(earlier ? withLeftovers(placed, earlier, merge) : placed),
      marks: [...new Set([earlier?.location, earlier?.marks, source.marks].flatMap((some) => some || []))],
      own: { digest: digestOf(dataset), forms: forms.length },
      columns: allColumns(source.columns, earlier?.columns),
    }
    await saveBaseline(sql, baseline, earlier?.id)
  }

  return {
    diff: {
      mode,
      earlier: baselines.map(({ id, name }) => ({ id, name })),
      ...(transcriptionsOf(sql).length > 1 && { transcription: transcription.name }),
      ...merge.ledger.summary(),
      missingLanguages: merge.coverage.isWide && earlier ? missingLanguages(sql, earlier, languages) : [],
      renamed: renamed.map(({ before, after }) => ({ before, after })),
    },
    apply: () => inTranscription(sql, transcription.id, apply),
  }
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
