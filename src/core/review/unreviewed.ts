import type { Dataset, DatasetForm, DatasetMember } from '../lexicon/dataset.ts'

/** Whether a protoform was drafted from the correspondences, and still waits for the linguist's decision. */
export function isUnreviewedDraft(
  { origin }: DatasetForm,
  { status }: Pick<DatasetMember, 'status'>,
): boolean {
  return origin === 'pattern' && status === 'draft'
}

/**
 * A dataset without what a machine made and nobody reviewed: a model's proposals, and drafts from the correspondences.
 * With `keepAnnotated`, a draft stays if it has a note or a source, which would be lost with it.
 */
export function withoutUnreviewed(
  dataset: Dataset,
  keepAnnotated: boolean,
): { dataset: Dataset; removed: number } {
  const goes = (member: DatasetMember): boolean => {
    const form = dataset.forms[member.form]!
    return isUnreviewedDraft(form, member) && !(keepAnnotated && (form.note || form.source))
  }
  const members = dataset.sets.flatMap((set) => set.members)
  const formsOf = (some: DatasetMember[]): Set<number> => new Set(some.map(({ form }) => form))
  const drafts = members.filter(goes)
  const gone = formsOf(drafts).difference(formsOf(members.filter((member) => !goes(member))))
  const kept = [...dataset.forms.keys()].filter((form) => !gone.has(form))
  const indexes = new Map(kept.map((form, index) => [form, index]))
  const sets = dataset.sets.map((set) => ({
    ...set,
    proposal: undefined,
    members: set.members.flatMap((member) =>
      goes(member) ? [] : { ...member, form: indexes.get(member.form)! },
    ),
  }))
  return {
    dataset: { ...dataset, forms: kept.map((form) => dataset.forms[form]!), sets },
    removed: drafts.length + dataset.sets.filter(({ proposal }) => proposal).length,
  }
}
