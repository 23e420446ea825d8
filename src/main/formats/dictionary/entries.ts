import {
  type Dataset,
  type DatasetForm,
  type DatasetMember,
  type DatasetSet,
  isStanding,
  type RecordStatus,
} from '../../../core/lexicon/dataset.ts'
import { starred } from '../../../core/phonology/segments.ts'
import { isUnreviewedDraft } from '../../../core/review/unreviewed.ts'
import type { EntryStatus } from '../../../shared/export/dictionary.ts'
import { compareText, sortedByForm } from './alphabet.ts'
import { closedUp, spelling } from './forms.ts'

/** A member of a set, with its form looked up. */
export interface Citation extends Omit<DatasetMember, 'form'> {
  form: DatasetForm
  language: string
  /** As it is printed; a protoform has its asterisk. */
  text: string
}

export interface Entry {
  set: DatasetSet
  /** Its place in the dictionary, from 1. The indexes refer to it. */
  number: number
  /** Starred; null for a set with no protoform. Only one that stands is a headword. */
  headword: string | null
  /** Its place among the entries with the same headword, from 1, if there are several. */
  homonym: number | null
  /** The protoform behind the headword; null if that is a proposal or there is none. */
  protoform: Citation | null
  /** The headword is a proposal that nobody has reviewed. */
  proposed: boolean
  rivals: Citation[]
  superseded: Citation[]
  rejected: Citation[]
  gloss: string
  /** In the order of the languages. */
  reflexes: Citation[]
}

/** The sets that `include` admits: those with a headword in alphabetical order, then the others by gloss. */
export function entriesOf(dataset: Dataset, include: readonly EntryStatus[]): Entry[] {
  const byGloss = dataset.sets
    .flatMap((set) => entryOf(dataset, set, include) ?? [])
    .sort((one, other) => compareText(one.gloss, other.gloss))
  const headed = Map.groupBy(
    byGloss.filter(({ headword }) => headword !== null),
    ({ headword }) => headword?.normalize() ?? '',
  )
  return [
    ...sortedByForm([...headed], ([headword]) => headword).flatMap(([, homonyms]) =>
      homonyms.map((entry, index) => ({ ...entry, homonym: homonyms.length > 1 ? index + 1 : null })),
    ),
    ...byGloss.filter(({ headword }) => headword === null),
  ].map((entry, index) => ({ ...entry, number: index + 1 }))
}

/** Every form that an entry prints, the protoforms first. */
export function citationsOf({ protoform, rivals, superseded, rejected, reflexes }: Entry): Citation[] {
  return [protoform ?? [], rivals, superseded, rejected, reflexes].flat()
}

function entryOf(dataset: Dataset, set: DatasetSet, include: readonly EntryStatus[]): Entry | null {
  if (set.deferred && !include.includes('deferred')) return null
  const members = set.members.map((member) => citation(dataset, member))
  const protoforms = members.filter(({ form }) => form.language === dataset.target)
  const standing = protoforms.filter(isStanding)
  const [protoform = null, ...rivals] = standing.filter((cited) =>
    include.includes(isUnreviewedDraft(cited.form, cited) ? 'proposed' : (cited.status ?? 'accepted')),
  )
  if (standing.length > 0 && !protoform) return null

  const recorded = (wanted: RecordStatus): Citation[] =>
    include.includes(wanted) ? protoforms.filter(({ status }) => status === wanted) : []
  const [superseded, rejected] = [recorded('superseded'), recorded('rejected')]
  const proposal = !protoform && include.includes('proposed') ? set.proposal : undefined
  const headword = protoform?.text ?? (proposal ? starred(closedUp(proposal.segments)) : null)
  const wanted =
    headword !== null || superseded.length + rejected.length > 0 || set.deferred || include.includes('bare')
  if (!wanted || members.length === 0) return null

  const reflexes = members
    .filter(({ form }) => form.language !== dataset.target)
    .sort((one, other) => one.form.language - other.form.language)
  return {
    ...{ set, number: 0, headword, homonym: null, protoform, proposed: proposal !== undefined },
    ...{ rivals, superseded, rejected, reflexes },
    gloss: set.gloss || protoform?.form.gloss || commonestGloss(reflexes),
  }
}

function citation({ forms, languages, target }: Dataset, member: DatasetMember): Citation {
  const form = forms[member.form] as DatasetForm
  const text = form.language === target ? starred(spelling(form)) : spelling(form)
  return { ...member, form, text, language: languages[form.language]?.name ?? '' }
}

function commonestGloss(reflexes: readonly Citation[]): string {
  const glosses = reflexes.flatMap(({ form }) => form.gloss || [])
  const groups = [...Map.groupBy(glosses, (gloss) => gloss).values()]
  return groups.sort((one, other) => other.length - one.length)[0]?.[0] ?? ''
}
