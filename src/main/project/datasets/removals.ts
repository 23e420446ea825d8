import { type DatasetForm, type DatasetSet, recordStatuses } from '../../../core/lexicon/dataset.ts'
import { isUnreviewedDraft } from '../../../core/review/unreviewed.ts'
import { sameExtent } from '../../../core/lexicon/extent.ts'
import { removeForm } from '../edits/forms.ts'
import { removeSet } from '../edits/sets.ts'
import type { Sql } from '../sql.ts'
import type { Placed } from './baselines.ts'
import { type Field, memberFields } from './fields.ts'
import { setOfSize, type Subject, titleOf } from './ledger.ts'
import { languageKey } from './matching.ts'
import type { Merge } from './merge.ts'

/**
 * Lists what the base had and the source lacks, and removes it if the user has asked for that. What the linguist has
 * worked on stays even then, as does what another import has, and what was in a column that is missing.
 */
export async function planRemovals(
  merge: Merge,
  sql: Sql,
  base: Placed,
  ofSets: Field<DatasetSet>[],
  ofForms: Field<DatasetForm>[],
): Promise<void> {
  const { links, project, present, others, mode, fresh, source } = merge.input
  const removes = 'remove' in mode && mode.remove === true
  const idsOf = (thing: 'sets' | 'forms'): Set<number | undefined> =>
    new Set(links[thing].map((link) => link?.id))
  const [sets, forms] = [idsOf('sets'), idsOf('forms')]
  const shared = (thing: 'sets' | 'forms'): Set<number> =>
    new Set(removes ? others.flatMap((other) => other[thing]) : [])
  const [sharedSets, sharedForms] = [shared('sets'), shared('forms')]
  const differs = <Item>(fields: readonly Field<Item>[], one: Item, other: Item): boolean =>
    fields.some((field) => field.read(one) !== field.read(other))
  const formAt = new Map(project.forms.map((id, index) => [id, index]))
  const isUntouched = (id: number): boolean => {
    const homes = merge.homes.get(id) ?? []
    return (
      present.setsOf[formAt.get(id)!]!.length === homes.length &&
      homes.every(({ set, member }) =>
        project
          .membershipsOf(set, id)
          .some((now) => (merge.isExport || !now.preferred) && !differs(memberFields, member, now)),
      )
    )
  }
  const formsOfBase = new Map(base.forms.map((id, index) => [id, base.dataset.forms[index]!]))
  const isWorkedOn = (id: number): boolean => {
    const [before, now] = [formsOfBase.get(id), project.formById.get(id)!]
    return (
      !before ||
      now.origin !== ((merge.isExport && before.origin) || 'imported') ||
      project.writtenElsewhere.has(id) ||
      now.text !== before.text ||
      differs(ofForms, before, now) ||
      !isUntouched(id)
    )
  }

  const { coverage } = merge
  const hasColumn = new Set(fresh.languageKeys)
  const isInMissingColumn = (id: number): boolean => {
    const before = formsOfBase.get(id)
    if (!before) return false
    // An export has no form that its transcription lacks.
    if (merge.isExport && before.segments.length === 0) return true
    const record = recordStatuses.find((status) =>
      merge.homes.get(id)?.every(({ member }) => member.status === status),
    )
    if (record && !merge.input.hasStatus(id)) return true
    // Only a wide table has columns for protoforms that no longer stand, and the long formats leave rejected ones out.
    if (record && (coverage.isWide || merge.isExport) && coverage.lacks(record)) return true
    const language = languageKey(base.dataset.languages[before.language]!.name)
    return (coverage.isWide || merge.isExport) && !hasColumn.has(language)
  }

  // A set that the linguist has worked on stays whole, for a note or a protoform means little without the reflexes.
  const spared = new Set<number>()
  const dropped = merge.removed.sets
  await sql.each(base.sets, (id, index) => {
    const now = project.setById.get(id)
    if (!now || sets.has(id)) return
    if (coverage.lacks('set')) return void spared.add(id)
    const staying = now.members
      .filter((member) => !merge.leaving.has(member))
      .map(({ form }) => project.forms[form]!)
    const isBeyondSource = staying.some(isInMissingColumn)
    const keeps =
      !removes ||
      isBeyondSource ||
      sharedSets.has(id) ||
      differs(ofSets, base.dataset.sets[index]!, now) ||
      staying.some((form) => sharedForms.has(form) || isWorkedOn(form))
    if (keeps) spared.add(id)
    else dropped.add(id)
    const reason =
      !removes || !keeps
        ? ''
        : isBeyondSource
          ? 'it has forms in a column that the file lacks'
          : 'your work or another import is in it'
    merge.ledger.note(
      keeps ? 'kept' : 'removed',
      merge.setSubject(id, now),
      setOfSize(now.members.length),
      reason,
    )
  })

  await sql.each(formsOfBase.keys(), (id) => {
    const now = project.formById.get(id)
    if (!now) return
    const homes = merge.homes.get(id) ?? []
    const place = (): string => {
      const set = project.setById.get(homes[0]?.set ?? 0)
      return `${set ? titleOf(set) : 'In no set'}, ${project.dataset.languages[now.language]!.name}`
    }
    const subject: Subject = { thing: 'forms', id, place }
    if (!forms.has(id)) {
      // An export leaves these out by itself.
      const isUnreviewed = merge.isExport && homes.some(({ member }) => isUnreviewedDraft(now, member))
      const isBeyondSource =
        isUnreviewed || isInMissingColumn(id) || ((merge.isExport || coverage.isWide) && homes.length === 0)
      if (isBeyondSource || (!coverage.lacks('set') && homes.some(({ set }) => spared.has(set)))) return
      const keeps = !removes || sharedForms.has(id) || isWorkedOn(id)
      const reason = removes && keeps ? 'you worked on it, or another import has it' : ''
      merge.ledger.note(keeps ? 'kept' : 'removed', subject, now.text, reason)
      if (!keeps) merge.removed.forms.add(id)
      return
    }
    for (const { set, member } of homes) {
      const held = project.membershipsOf(set, id).findLast((other) => !merge.leaving.has(other))
      if (!held || merge.confirmed.has(member) || spared.has(set)) continue
      // A wordlist has room for one set of each morpheme, and for no rejected protoform.
      const isSecond =
        source.shape === 'long' &&
        homes.some((home) => home.member !== member && sameExtent(home.member, member))
      if (merge.isExport && (isSecond || (member.status === 'rejected' && coverage.lacks('rejected'))))
        continue
      const keeps = !removes || (!dropped.has(set) && differs(memberFields, member, held))
      merge.ledger.note(
        keeps ? 'kept' : 'moved',
        subject,
        titleOf(project.setById.get(set)!),
        keeps ? '' : 'out of the set',
        now.text,
      )
      if (!keeps) merge.leave(held)
    }
  })
  for (const id of merge.removed.forms) merge.steps.push((sql) => removeForm(sql, id))
  for (const id of dropped) merge.steps.push((sql) => removeSet(sql, id))
}
