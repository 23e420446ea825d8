import type { BookSettings } from '../../../core/book/settings.ts'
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
import { Alphabet } from './alphabet.ts'
import { spelling } from './forms.ts'
import { compareGlosses } from './glosses.ts'
import type { Relation, Relations } from './relations.ts'

/** A member of a set, with its form looked up. */
export interface Citation extends Omit<DatasetMember, 'form'> {
  form: DatasetForm
  language: string
  isProtoform: boolean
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
  /** For a set with no headword: the one of its `lower` protoforms that heads it instead. */
  subgroup: Citation | null
  /** The headword is a proposal that nobody has reviewed. */
  proposed: boolean
  rivals: Citation[]
  superseded: Citation[]
  rejected: Citation[]
  gloss: string
  /** The attested forms that descend from it, in the order of the tree. */
  reflexes: Citation[]
  /** The protoforms of the nodes below. */
  lower: Citation[]
  /** The forms of its ancestors, the nearest first. */
  ancestral: Citation[]
  /** The forms of the languages that neither descend from it nor lead to it. */
  compared: Citation[]
}

/** Why a set is not printed. */
export type Omission = 'outside' | 'status' | 'isolated' | 'witnesses'

/**
 * The sets that the settings admit: those with a headword in alphabetical order, then likewise those of each subgroup,
 * and then the others by gloss.
 */
export function entriesOf(
  dataset: Dataset,
  relations: Relations,
  settings: BookSettings,
): { entries: Entry[]; omissions: Omission[] } {
  const alphabet = new Alphabet(settings.alphabet)
  const judged = dataset.sets.flatMap((set) =>
    set.members.length > 0 ? entryOf(dataset, relations, set, settings) : [],
  )
  const byGloss = judged
    .filter((each) => typeof each !== 'string')
    .sort((one, other) => compareGlosses(one.gloss, other.gloss))
  const headed = Map.groupBy(
    byGloss.filter(({ headword }) => headword !== null),
    ({ headword }) => headword?.normalize() ?? '',
  )
  const bySubgroup = Map.groupBy(byGloss, ({ subgroup }) => subgroup?.form.language)
  const entries = [
    ...alphabet
      .sorted([...headed], ([headword]) => headword)
      .flatMap(([, homonyms]) =>
        homonyms.map((entry, index) => ({ ...entry, homonym: homonyms.length > 1 ? index + 1 : null })),
      ),
    ...relations.descendants.flatMap((id) =>
      alphabet.sorted(bySubgroup.get(id) ?? [], ({ subgroup }) => subgroup!.text),
    ),
    ...byGloss.filter(({ headword, subgroup }) => headword === null && !subgroup),
  ].map((entry, index) => ({ ...entry, number: index + 1 }))
  return { entries, omissions: judged.filter((each) => typeof each === 'string') }
}

/** Every form that an entry prints, the protoforms first. */
export function citationsOf(entry: Entry): Citation[] {
  const { protoform, rivals, superseded, rejected, lower, reflexes, ancestral, compared } = entry
  return [protoform ?? [], rivals, superseded, rejected, lower, reflexes, ancestral, compared].flat()
}

/** Whether a set has a form of the proto-language or of a language below it. */
function belongs({ forms }: Dataset, relations: Relations, { members }: DatasetSet): boolean {
  return members.some(({ form }) =>
    ['own', 'subgroup', 'daughter'].includes(relations.of[forms[form]!.language]!),
  )
}

function entryOf(
  dataset: Dataset,
  relations: Relations,
  set: DatasetSet,
  { include, fields, leastWitnesses }: BookSettings,
): Entry | Omission {
  if (!belongs(dataset, relations, set)) return 'outside'
  if (set.deferred && !include.includes('deferred')) return 'status'
  const members = set.members.map((member) => citation(dataset, member))
  const protoforms = members.filter(({ form }) => form.language === dataset.target)
  const standing = protoforms.filter(isStanding)
  const isAdmitted = (cited: Citation): boolean =>
    include.includes(isUnreviewedDraft(cited.form, cited) ? 'proposed' : (cited.status ?? 'accepted'))
  const [protoform = null, ...rivals] = standing.filter(isAdmitted)
  if (standing.length > 0 && !protoform) return 'status'

  const recorded = (wanted: RecordStatus): Citation[] =>
    include.includes(wanted) ? protoforms.filter(({ status }) => status === wanted) : []
  const [superseded, rejected] = [recorded('superseded'), recorded('rejected')]
  const proposal = !protoform && include.includes('proposed') ? set.proposal : undefined
  const headword = protoform?.text ?? (proposal ? starred(proposalText(set)!) : null)
  const isOwn = [...standing.filter(isAdmitted), ...superseded, ...rejected].some(
    (cited) => !isUnreviewedDraft(cited.form, cited),
  )
  if (!isOwn && !relations.hasCognates(set)) {
    if (!include.includes('isolated')) return protoforms.length > 0 ? 'status' : 'isolated'
  } else if (!isOwn && headword === null && !set.deferred && !include.includes('bare')) return 'status'
  else if (leastWitnesses > 1 && relations.isComparative && relations.witnessesOf(set) < leastWitnesses)
    return 'witnesses'

  // What another node has rejected or superseded belongs in its own dictionary.
  const formsOf = (relation: Relation, order: readonly number[]): Citation[] =>
    members
      .filter(({ form }) => relations.of[form.language] === relation)
      .filter((cited) => cited.status === undefined || (isStanding(cited) && isAdmitted(cited)))
      .filter(({ form, doubtful }) => (fields.loans || !form.loan) && (fields.doubtful || !doubtful))
      .sort((one, other) => order.indexOf(one.form.language) - order.indexOf(other.form.language))
  const reflexes = formsOf('daughter', relations.descendants)
  // A proto-language with nothing below it is a witness like any other.
  const lower = formsOf('subgroup', relations.descendants).filter(
    ({ form }) => fields.lowerProtoforms || relations.childrenOf(form.language).length === 0,
  )
  const subgroup = headword === null ? subgroupProtoform(lower, reflexes, relations) : null
  return {
    ...{ set, number: 0, headword, homonym: null, protoform, subgroup, proposed: proposal !== undefined },
    ...{ rivals, superseded, rejected, reflexes, lower },
    compared: fields.outgroups ? formsOf('outgroup', [...dataset.languages.keys()]) : [],
    ancestral: fields.ancestors ? formsOf('ancestor', relations.ancestors) : [],
    gloss: set.gloss || (protoform ?? subgroup)?.form.gloss || commonestGloss(reflexes),
  }
}

/** Loans and doubtful reflexes are printed after the others. A doubtful protoform keeps its place above its own. */
export function isSetApart({ form, doubtful, isProtoform }: Citation): boolean {
  return Boolean(form.loan || (doubtful && !isProtoform))
}

/** The protoform that most of the reflexes descend from. `lower` is in the order of the tree, so a tie goes to the higher. */
function subgroupProtoform(
  lower: readonly Citation[],
  reflexes: readonly Citation[],
  { family, childrenOf }: Relations,
): Citation | null {
  const reach = (head: Citation): number =>
    reflexes.filter(({ form }) => family.descends(form.language, head.form.language)).length
  const heads = lower.filter(({ form }) => !form.loan && childrenOf(form.language).length > 0)
  return heads.sort((one, other) => reach(other) - reach(one))[0] ?? null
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
  const isProtoform = form.language === target || Boolean(languages[form.language]?.reconstructed)
  const text = isProtoform ? starred(spelling(form)) : spelling(form)
  return { ...member, form, text, isProtoform, language: languages[form.language]?.name ?? '' }
}

function commonestGloss(reflexes: readonly Citation[]): string {
  const glosses = reflexes.flatMap(({ form }) => form.gloss || [])
  const groups = [...Map.groupBy(glosses, (gloss) => gloss).values()]
  return groups.sort((one, other) => other.length - one.length)[0]?.[0] ?? ''
}
