import {
  type Dataset,
  type DatasetForm,
  type DatasetMember,
  type DatasetSet,
  isStanding,
  proposalText,
  type RecordStatus,
} from '../../../core/lexicon/dataset.ts'
import { starred } from '../../../core/phonology/segments.ts'
import { isUnreviewedDraft } from '../../../core/review/unreviewed.ts'
import type { EntryStatus } from '../../../shared/export/dictionary.ts'
import { compareText, sortedByForm } from './alphabet.ts'
import { spelling } from './forms.ts'
import { type Relation, type Relations, relationsIn } from './relations.ts'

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
  /** The attested forms that descend from it, in the order of the languages. */
  reflexes: Citation[]
  /** The protoforms of the nodes below. */
  lower: Citation[]
  /** The forms of its ancestors, the nearest first. */
  ancestral: Citation[]
  /** The forms of the languages that neither descend from it nor lead to it. */
  compared: Citation[]
}

/** The sets that `include` admits: those with a headword in alphabetical order, then the others by gloss. */
export function entriesOf(dataset: Dataset, include: readonly EntryStatus[]): Entry[] {
  const relations = relationsIn(dataset)
  const byGloss = dataset.sets
    .flatMap((set) => entryOf(dataset, relations, set, include) ?? [])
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
export function citationsOf(entry: Entry): Citation[] {
  const { protoform, rivals, superseded, rejected, lower, reflexes, ancestral, compared } = entry
  return [protoform ?? [], rivals, superseded, rejected, lower, reflexes, ancestral, compared].flat()
}

/** Whether a set has a form of the proto-language or of a language below it. */
export function belongs({ forms }: Dataset, relations: Relations, { members }: DatasetSet): boolean {
  return members.some(({ form }) =>
    ['own', 'subgroup', 'daughter'].includes(relations.of[forms[form]!.language]!),
  )
}

function entryOf(
  dataset: Dataset,
  relations: Relations,
  set: DatasetSet,
  include: readonly EntryStatus[],
): Entry | null {
  if (!belongs(dataset, relations, set) || (set.deferred && !include.includes('deferred'))) return null
  const members = set.members.map((member) => citation(dataset, member))
  const protoforms = members.filter(({ form }) => form.language === dataset.target)
  const standing = protoforms.filter(isStanding)
  const isAdmitted = (cited: Citation): boolean =>
    include.includes(isUnreviewedDraft(cited.form, cited) ? 'proposed' : (cited.status ?? 'accepted'))
  const [protoform = null, ...rivals] = standing.filter(isAdmitted)
  if (standing.length > 0 && !protoform) return null

  const recorded = (wanted: RecordStatus): Citation[] =>
    include.includes(wanted) ? protoforms.filter(({ status }) => status === wanted) : []
  const [superseded, rejected] = [recorded('superseded'), recorded('rejected')]
  const proposal = !protoform && include.includes('proposed') ? set.proposal : undefined
  const headword = protoform?.text ?? (proposal ? starred(proposalText(set)!) : null)
  const isOwn = [...standing.filter(isAdmitted), ...superseded, ...rejected].some(
    (cited) => !isUnreviewedDraft(cited.form, cited),
  )
  const wanted =
    isOwn ||
    (relations.hasCognates(set)
      ? headword !== null || set.deferred || include.includes('bare')
      : include.includes('isolated'))
  if (!wanted) return null

  // What another node has rejected or superseded belongs in its own dictionary.
  const formsOf = (relation: Relation): Citation[] =>
    members
      .filter(({ form }) => relations.of[form.language] === relation)
      .filter((cited) => cited.status === undefined || (isStanding(cited) && isAdmitted(cited)))
      .sort((one, other) => one.form.language - other.form.language)
  const reflexes = formsOf('daughter')
  return {
    ...{ set, number: 0, headword, homonym: null, protoform, proposed: proposal !== undefined },
    ...{ rivals, superseded, rejected, reflexes, lower: formsOf('subgroup'), compared: formsOf('outgroup') },
    ancestral: relations.ancestors.flatMap((id) =>
      formsOf('ancestor').filter(({ form }) => form.language === id),
    ),
    gloss: set.gloss || protoform?.form.gloss || commonestGloss(reflexes),
  }
}

/** A loan's source form is printed as it is in the donor's own entries. */
function withSourceSpelled(form: DatasetForm, { forms, languages }: Dataset): DatasetForm {
  const source =
    /[. ]/.test(form.sourceForm ?? '') &&
    forms.find(({ language, text }) => text === form.sourceForm && languages[language]?.name === form.donor)
  return source ? { ...form, sourceForm: spelling(source) } : form
}

function citation(dataset: Dataset, member: DatasetMember): Citation {
  const { forms, languages, target } = dataset
  const form = withSourceSpelled(forms[member.form] as DatasetForm, dataset)
  const text =
    form.language === target || languages[form.language]?.reconstructed
      ? starred(spelling(form))
      : spelling(form)
  return { ...member, form, text, language: languages[form.language]?.name ?? '' }
}

function commonestGloss(reflexes: readonly Citation[]): string {
  const glosses = reflexes.flatMap(({ form }) => form.gloss || [])
  const groups = [...Map.groupBy(glosses, (gloss) => gloss).values()]
  return groups.sort((one, other) => other.length - one.length)[0]?.[0] ?? ''
}
