import { pathTo, type ProtoNode } from '../family/node.ts'
import { firstReading } from '../phonology/alternatives.ts'
import { analysed, syllableBreak } from '../phonology/segments.ts'
import { type Bracketed, openPlaces, withOpenPlaces } from './brackets.ts'
import type { Evidence, Word } from './cognates.ts'
import { isStanding, type ProtoformStatus } from './dataset.ts'
import {
  cognateSpans,
  type Coverage,
  covers,
  type Extent,
  narrowed,
  tokensCovered,
  wholeForm,
} from './extent.ts'
import type { PlacedPreform } from '../preforms/preform.ts'

/** What matters of a set's member when it is read as evidence. */
export interface Member extends Coverage {
  form: { language: number; text?: string; segments: Word; loan: boolean }
  doubtful: boolean
  exception: string | null
  preform?: PlacedPreform
  isLeftOut?: true
  status: ProtoformStatus
}

export function sameWord(left: Word, right: Word): boolean {
  return left.length === right.length && left.every((segment, index) => segment === right[index])
}

/**
 * The sounds of a form that are cognate with its set: those that the membership covers, less those in columns that are
 * set aside. All analysis reads a member through this.
 */
export function cognatePart(segments: Word, coverage: Coverage = wholeForm): Word {
  const extent = narrowed(segments, coverage)
  return extent ? alignedPart(segments, extent) : []
}

/** The cognate part of a protoform, with a token such as `(s)` or `[t,d]` for each place that it leaves open. */
export function positedPart(form: Bracketed, coverage: Coverage = wholeForm): Word {
  if (openPlaces(form).length === 0) return cognatePart(form.segments, coverage)
  const spans = cognateSpans(form.segments, coverage)
  return cognatePart(
    withOpenPlaces(form).filter((token, at) => !spans || (covers(spans, at) && token !== syllableBreak)),
  )
}

/** A member as a reflex. A subgroup's protoform speaks by its first reading. */
export function reflexPart(member: Coverage & { form: Bracketed }, isReconstructed: boolean): Word {
  return isReconstructed
    ? firstReading(positedPart(member.form, member))
    : cognatePart(member.form.segments, member)
}

/** The sounds that a membership covers, with `a/b` read as `b`. Only an alignment, which sets some aside, has them all. */
export function alignedPart(segments: Word, extent: Extent): Word {
  return tokensCovered(segments, extent)
    .map(analysed)
    .filter((segment) => segment !== '')
}

/** Whether a member is held to descend by regular change. Loans, declared exceptions and sources left out are not. */
export function isInherited({ form, exception, status, isLeftOut }: Member): boolean {
  return !form.loan && exception === null && !isLeftOut && isStanding({ status })
}

/** Whether a member continues a pre-form of its own, and so is no evidence for its set's protoform. */
export function standsApart({ preform }: Member): boolean {
  return preform !== undefined && preform.place !== 'outside'
}

/** What a member's derivation starts from, if it has a pre-form of its own at the node. */
export function ownStart({ preform }: Member): Word | undefined {
  return preform?.place === 'here' ? positedPart(preform) : undefined
}

/** The languages that tell how far back a set goes. A draft is not among them. */
export function inheritedIn(members: readonly Member[]): number[] {
  return members.flatMap((member) =>
    isInherited(member) && member.status === 'accepted' ? member.form.language : [],
  )
}

/** The members in a node's witnesses. A proto-language's must be accepted. */
export function witnessing<Each extends Member>(
  members: readonly Each[],
  { witnesses, reconstructed }: ProtoNode,
): Each[] {
  return members.filter(
    ({ form: { language }, status, isLeftOut }) =>
      !isLeftOut &&
      witnesses.includes(language) &&
      (status === 'accepted' || !reconstructed.includes(language)),
  )
}

/** Those of them that speak. A language with an inherited form speaks for all below it. */
export function speaking<Each extends Member>(members: readonly Each[], node: ProtoNode): Each[] {
  const { proto, parents } = node
  const heard = witnessing(members, node)
  const speaks = (language: number): boolean =>
    heard.some(
      (member) => member.form.language === language && isInherited(member) && member.form.segments.length > 0,
    )
  return heard.filter(
    ({ form: { language } }) =>
      parents[language] === proto || !pathTo(node, language).slice(0, -1).some(speaks),
  )
}

/** The inherited reflexes among a set's members, by language, each language's preferred form first. */
export function evidenceOf(members: readonly Member[], node: ProtoNode): Evidence {
  const reflexes = speaking(members, node)
    .filter((member) => isInherited(member) && !standsApart(member))
    .map((member) => ({
      language: member.form.language,
      segments: reflexPart(member, node.reconstructed.includes(member.form.language)),
    }))
    .filter(({ segments }) => segments.length > 0)
  return { reflexes: reflexes.sort((left, right) => left.language - right.language) }
}

/**
 * The witnesses whose reflexes are worth predicting for a set: those that speak, and those that no ancestor speaks
 * for. A subgroup's protoform is reconstructed at its own node, not predicted from above.
 */
export function predictable({ reflexes }: Evidence, node: ProtoNode): number[] {
  const speaks = (id: number): boolean => reflexes.some(({ language }) => language === id)
  const isSubgroup = (id: number): boolean =>
    node.reconstructed.includes(id) && Object.values(node.parents).includes(id)
  return node.witnesses.filter((id) => speaks(id) || !(isSubgroup(id) || pathTo(node, id).some(speaks)))
}

/** The protoforms among a set's members, in their order, whatever their status. */
export function protoformsAmong(
  members: readonly Member[],
  { proto }: ProtoNode,
): { segments: Word; status: ProtoformStatus }[] {
  return members
    .filter(({ form }) => form.language === proto)
    .map((member) => ({ segments: positedPart(member.form, member), status: member.status }))
    .filter(({ segments }) => segments.length > 0)
}
