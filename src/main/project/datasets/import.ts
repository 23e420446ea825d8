import { UserError } from '../../../core/errors.ts'
import type { Dataset, DatasetForm, DatasetSet } from '../../../core/lexicon/dataset.ts'
import type { ImportDiff, ImportMode } from '../../../shared/import/merging.ts'
import { renameLanguage } from '../edits/languages.ts'
import { inTranscription } from '../edits/transcriptions.ts'
import { queueInstead } from '../merging/disagreements.ts'
import { rawTextReader } from '../profiles.ts'
import { transcriptionsOf, transcriptionWithId } from '../queries/transcriptions.ts'
import type { Sql } from '../sql.ts'
import { adoptTones } from '../tones/tones.ts'
import {
  addAffixes,
  addBibliography,
  addConcepts,
  addForms,
  addMembers,
  addSets,
  joinLanguages,
} from './add.ts'
import {
  type Baseline,
  baselinesOf,
  digestOf,
  isOfSource,
  type Provenance,
  saveBaseline,
} from './baselines.ts'
import { allColumns } from './coverage.ts'
import { formerOf } from './former.ts'
import { knownLanguages, missingLanguages, namesInBase, renamings } from './languages.ts'
import { withLeftovers, withRetained } from './leftovers.ts'
import { linkDeleted, linksOf } from './links.ts'
import { Outline } from './matching.ts'
import { Merge, type MergeInput } from './merge.ts'
import { planRemovals } from './removals.ts'
import { predecessorOf, withHeadersOf } from './returned.ts'
import { planRivals } from './rivals.ts'
import { snapshotOf, splitInUse } from './snapshot.ts'
import { closestBaseline, likeliestTranscription, suggestMode } from './suggest.ts'
import { exportedAt } from './versions.ts'

export interface ImportPlan {
  diff: ImportDiff
  /** Makes the changes, within the write in which the plan was made. */
  apply(progress?: (fraction: number) => void): Promise<void>
}

/**
 * Without a mode, the likeliest is taken, which removes and clears nothing. `clear` is that with its blanks clearing.
 * `closest` updates the likeliest earlier import, or the export that the log knows, removals and blanks included.
 */
export type ModeChoice = ImportMode | 'closest' | 'clear' | undefined

/** A merge, with the name that each language of the source has in its base, and its id if the project has it. */
interface Planned {
  merge: Merge
  names: string[]
  languages: (number | undefined)[]
}

/** Works out what importing a dataset would do, and changes nothing. */
export async function planImport(
  sql: Sql,
  given: Dataset,
  source: Provenance,
  choice?: ModeChoice,
): Promise<ImportPlan> {
  const exported = await exportedAt(sql, source.version)
  const dataset = exported ? withHeadersOf(exported.snapshot.dataset, given) : given
  const transcription = exported
    ? transcriptionWithId(sql, exported.transcription)
    : await likeliestTranscription(sql, dataset)
  const [all, project] = [await baselinesOf(sql), await snapshotOf(sql, transcription.id, exported?.split)]
  const baselines = all.filter(({ returned }) => !returned?.edits)
  const [asNamed, present] = [new Outline(dataset), new Outline(project.dataset)]
  await sql.pause()
  const isKnown = exported !== undefined
  const mode = modeFor(choice, isKnown, asNamed, source, baselines, present)
  const corrected = mode.kind === 'update' ? baselines.find(({ id }) => id === mode.earlier) : undefined
  if (mode.kind === 'update' && !corrected)
    throw new UserError('The project has no such earlier import to update.')
  const isReturned = mode.kind === 'revise' && isKnown

  const hasStatus = (form: number): boolean => {
    const { snapshot, target } = exported ?? {}
    const language = snapshot?.formById.get(form)?.language
    if (language === undefined || source.shape === 'cldf') return true
    // Another node may have been in view when it was written.
    const shown = snapshot!.dataset.languages.findIndex(({ name }) => name === source.columns?.statusOf)
    return shown >= 0 ? language === shown : snapshot!.languages[language] === target
  }

  async function mergeWith(base: MergeInput['base']): Promise<Planned> {
    const names = namesInBase(sql, dataset, base)
    const isRenamed = names.some((name, index) => name !== dataset.languages[index]!.name)
    const fresh = isRenamed ? new Outline(dataset, names) : asNamed
    const languages = knownLanguages(sql, names, base)
    const readers = languages.map((id) =>
      id === undefined ? undefined : rawTextReader(sql, id, transcription.id),
    )
    const asKept = (form: DatasetForm): DatasetForm => readers[form.language]?.(form) ?? form
    await sql.pause()
    const links = await linksOf(sql, fresh, source.hasIds, mode.kind, base, project, present)
    const others = isReturned ? [] : baselines.filter((baseline) => baseline !== base)
    const isOfUnknownAge = !isReturned && (base === project || (base !== undefined && source.isExport))
    const former = isOfUnknownAge ? await formerOf(sql, transcription.id, baselines) : undefined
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
      hasStatus,
    })
    const fields = await merge.plan(sql)
    if (base) await planRemovals(merge, sql, base, ...fields)
    if (base && isReturned) await planRivals(merge, sql, base)
    return { merge, names, languages }
  }

  const first = await mergeWith(isReturned ? exported.snapshot : mode.kind === 'revise' ? project : corrected)
  const predecessor = isReturned ? predecessorOf(source, first.merge.edits, all) : undefined
  const { merge, names, languages } = predecessor ? await mergeWith(predecessor) : first
  const { base, links, asKept } = merge.input
  const earlier = predecessor ?? corrected
  /** What the source is known to have started from. */
  const ancestor = base === project ? undefined : base
  // An export of unknown age may have a name that the linguist has changed since.
  const renamed = ancestor ? renamings(sql, dataset, names) : []

  async function apply(progress?: (fraction: number) => void): Promise<void> {
    // The project's own export must not bring back a tone that the linguist has taken away since.
    if (!isKnown) adoptTones(sql, dataset.tones ?? [])
    const newForms = dataset.forms.filter((_, index) => !links.forms[index])
    const newSets = dataset.sets.filter((_, index) => !links.sets[index])
    // A language that the linguist deleted comes back only with new forms.
    const needed = new Set(newForms.map(({ language }) => language))
    const wasImported = (index: number): boolean =>
      ancestor?.dataset.languages.some(({ name }) => name === names[index]) ?? false
    const languageIds = joinLanguages(
      sql,
      dataset,
      languages.map((id, index) => id ?? (wasImported(index) && !needed.has(index) ? 0 : undefined)),
      (index) =>
        !wasImported(index) ||
        (!isReturned &&
          parentIn(dataset, dataset.languages[index]!.name) !== parentIn(ancestor!.dataset, names[index]!)),
    )
    for (const { id, after } of renamed) renameLanguage(sql, id, after)
    // What the source said before is no news, so an entry that the linguist has edited or deleted stays so.
    const known = isReturned
      ? exported.bibliography
      : new Set(ancestor?.dataset.bibliography?.map(({ entry }) => entry))
    const bibliography = dataset.bibliography?.filter(({ entry }) => !known.has(entry))
    await addBibliography(sql, { ...dataset, bibliography }, base !== undefined)
    await addConcepts(sql, dataset, base !== undefined, isReturned ? exported.concepts : [])
    await sql.each(merge.steps, (step) => step(sql))
    const added: number[][] = []
    for (const some of inSlices(newForms, (share) => progress?.(0.1 + 0.5 * share)))
      added.push(await addForms(sql, some.map(asKept), languageIds))
    // Only a new entry brings its affix, so that one which the linguist has removed stays away.
    const affixes = (dataset.affixes ?? []).flatMap(({ form, kind }) =>
      links.forms[form] ? [] : { kind, form: asKept(dataset.forms[form]!) },
    )
    await addAffixes(sql, affixes, languageIds)
    const formIds = added.flat().values()
    const setIds = (
      await addSets(sql, withFreeCodes(newSets, sql.column('SELECT code FROM sets'), source.hasIds))
    ).values()
    const forms = links.forms.map((link) => link?.id ?? formIds.next().value!)
    const sets = links.sets.map((link) => link?.id ?? setIds.next().value!)
    for (const some of inSlices(merge.joining, (share) => progress?.(0.6 + 0.3 * share)))
      await addMembers(
        sql,
        some.map(({ set, member }) => ({ set: sets[set]!, form: forms[member.form]!, member })),
      )
    await sql.each(merge.lastSteps, (step) => step(sql, forms))
    await queueInstead(
      sql,
      source.name,
      merge.waiting.map((step) => () => step(sql, forms)),
    )
    const isRepeated =
      earlier &&
      isOfSource(earlier, dataset) &&
      (!earlier.returned || earlier.fingerprint === source.fingerprint)
    if (isRepeated && merge.steps.length === 0 && (isReturned || !bibliography?.length)) return
    const placed = { dataset: withRetained(dataset, merge), languages: languageIds, forms, sets }
    const baseline = {
      ...source,
      ...(ancestor ? withLeftovers(placed, ancestor, merge) : placed),
      marks: [...new Set([earlier?.location, earlier?.marks, source.marks].flatMap((some) => some || []))],
      own: { digest: digestOf(dataset), forms: forms.length },
      columns: allColumns(source.columns, earlier?.columns),
      returned: isReturned
        ? { edits: [...first.merge.edits] }
        : mode.kind === 'revise' && source.isExport
          ? {}
          : earlier?.returned,
    }
    await saveBaseline(sql, baseline, earlier?.id)
  }

  return {
    diff: {
      mode,
      earlier: baselines.map(({ id, name }) => ({ id, name })),
      ...(transcriptionsOf(sql).length > 1 && { transcription: transcription.name }),
      ...merge.ledger.summary(),
      waiting: merge.waiting.length,
      knowsExport: isKnown,
      missingLanguages: merge.coverage.isWide && earlier ? missingLanguages(sql, earlier, languages) : [],
      newLanguages: dataset.languages.flatMap(({ name }, index) =>
        languages[index] === undefined ? name : [],
      ),
      renamed: renamed.map(({ before, after }) => ({ before, after })),
    },
    apply: (progress) =>
      inTranscription(sql, transcription.id, () => inSplit(sql, exported?.split, () => apply(progress))),
  }
}

/** A list in some pieces. `progress` hears of the share that has been taken. */
function* inSlices<Item>(items: readonly Item[], progress: (share: number) => void): Generator<Item[]> {
  const size = Math.max(5000, Math.ceil(items.length / 20))
  for (let start = 0; start < items.length; start += size) {
    progress(start / items.length)
    yield items.slice(start, start + size)
  }
}

function parentIn({ languages }: Dataset, name: string): string | undefined {
  return languages[languages.find((language) => language.name === name)?.parent ?? -1]?.name
}

function modeFor(
  choice: ModeChoice,
  isKnownExport: boolean,
  fresh: Outline,
  source: Provenance,
  baselines: readonly Baseline[],
  present: Outline,
): ImportMode {
  // Without knowing what an export had, all that was added since would seem to have been removed from it.
  if (typeof choice === 'object')
    return choice.kind === 'revise' && choice.remove && !isKnownExport ? { ...choice, remove: false } : choice
  const clear = choice && { clear: true }
  if (isKnownExport) return { kind: 'revise', ...clear, ...(choice === 'closest' && { remove: true }) }
  const candidates = baselines.filter(({ returned }) => source.isExport || !returned)
  const repeated = candidates.find((baseline) => isOfSource(baseline, fresh.dataset))
  const mode: ImportMode =
    repeated && present.dataset.forms.length > 0
      ? { kind: 'update', earlier: repeated.id, remove: false }
      : suggestMode(fresh, source, candidates, present)
  if (choice !== 'closest')
    return mode.kind === 'update' || mode.kind === 'revise' ? { ...mode, ...clear } : mode
  const alike = candidates.filter(({ isExport }) => source.isExport || !isExport)
  const closest =
    mode.kind === 'update'
      ? mode.earlier
      : closestBaseline(alike.length > 0 ? alike : candidates, fresh, source.name)?.baseline.id
  return { kind: 'update', earlier: closest ?? 0, remove: true, clear: true }
}

/** Runs `work` with the split that an export showed, if the project still has it. */
async function inSplit(sql: Sql, split: number | undefined, work: () => Promise<void>): Promise<void> {
  const current = splitInUse(sql)
  if (split === current || !sql.value('SELECT 1 FROM splits WHERE id = ?', split ?? null)) return work()
  sql.run('UPDATE project SET split_id = ?', split)
  await work()
  sql.run('UPDATE project SET split_id = ?', current)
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
