import { type Subgroups, subgroupsAt } from '../../../core/family/node.ts'
import { isGrounded } from '../../../core/family/reach.ts'
import { inheritedIn, positedPart, speaking } from '../../../core/lexicon/evidence.ts'
import type { AlignedSet } from '../../../core/alignment/aligned.ts'
import { cached } from '../../../core/cache.ts'
import { type Cluster, clustersOf } from '../../../core/correspondences/clustering.ts'
import { draftOf } from '../../../core/correspondences/drafting.ts'
import { placeSites, type Placing, type Postulate } from '../../../core/correspondences/postulates.ts'
import { type Site, sitesOf } from '../../../core/correspondences/sites.ts'
import { Suggester } from '../../../core/correspondences/suggesting.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { type Origin, type ProtoformStatus } from '../../../core/lexicon/dataset.ts'
import type { SetName } from '../../../shared/correspondences/contract.ts'
import type { MemberView } from '../../../shared/lexicon/contract.ts'
import { withOptions } from '../../../core/correspondences/open-sites.ts'
import type { Replica } from '../replica.ts'

export interface Protoform {
  member: number
  form: number
  segments: Word
  origin: Origin
  status: ProtoformStatus
  /** Whether it has a note or a source, which would be lost with it. */
  annotated: boolean
}

/** A set with its columns, and the site in each. */
export interface SurveyedSet extends SetName {
  aligned: AlignedSet
  sites: Site[]
  /** The preferred one first. */
  protoforms: Protoform[]
  members: MemberView[]
  deferred: boolean
}

/** All the sets, aligned. */
export interface Survey {
  /** The witnesses by subgroups, in the order of every site's sounds. */
  languages: readonly number[]
  sets: Map<number, SurveyedSet>
  postulates: Postulate[]
  subgroups: Subgroups
}

/** The patterns of a survey under some postulates, and the drafts that they spell out. */
export interface Analysis extends Placing {
  survey: Survey
  clustered: ReadonlyMap<Site, Cluster>
  drafts: Map<number, Word>
}

const sitesIn = cached(sitesOf, (_, languages, speakers) => [languages.join(), speakers?.join()])

export const surveyOf = cached(
  (replica: Replica): Survey => {
    const [{ node, postulates }, { family }] = [replica.settings, replica]
    const languages = family.byBranch(node)
    const sets = replica.sets.map(({ id: set, gloss, code, members, deferred }): SurveyedSet => {
      const protoforms = members.filter(({ form }) => form.language === node.proto).map(protoformOf)
      // A word of one subgroup shows no pattern of the node and must get no draft there, so it is not even aligned.
      const belongs =
        !family.hasTree ||
        protoforms.some(({ status }) => status === 'accepted') ||
        isGrounded(family, node, inheritedIn(members))
      const aligned = belongs
        ? replica.aligned(set)!
        : { set, rows: [], protoform: null, aside: [], kept: false }
      const speakers = speaking(members, node).map(({ form }) => form.language)
      return {
        set,
        name: gloss || code,
        aligned,
        sites: withOptions(
          sitesIn(aligned, languages, speakers),
          aligned,
          members.find(({ id }) => id === aligned.protoform?.member),
        ),
        protoforms,
        members,
        deferred,
      }
    })
    return {
      languages,
      sets: new Map(sets.map((each) => [each.set, each])),
      postulates,
      subgroups: subgroupsAt(node),
    }
  },
  ({ revision, settings }) => [revision, settings],
)

export const suggesterOf = cached(
  (survey: Survey) => new Suggester([...survey.sets.values()], survey.languages, survey),
)

function protoformOf({ id: member, form, status, ...extent }: MemberView): Protoform {
  const annotated = form.note + form.source !== ''
  return {
    member,
    form: form.id,
    segments: positedPart(form, extent),
    origin: form.origin,
    status,
    annotated,
  }
}

/** The slowest step, which only a change to the daughters' columns repeats. */
const clustersIn = cached(
  (_: Replica, columns: Site['sounds'][]) => clustersOf(columns),
  (_, columns) => [JSON.stringify(columns)],
)

export const analysisOf = cached(
  (replica: Replica): Analysis => {
    const survey = surveyOf(replica)
    const sites = [...survey.sets.values()].flatMap((set) => set.sites.filter(({ compared }) => compared))
    const clusters = clustersIn(
      replica,
      sites.map(({ sounds }) => sounds),
    )
    return analyse(survey, new Map(sites.map((site, index) => [site, clusters[index]!])), survey.postulates)
  },
  (replica) => [surveyOf(replica)],
)

export function analyse(
  survey: Survey,
  clustered: ReadonlyMap<Site, Cluster>,
  postulates: readonly Postulate[],
): Analysis {
  const placing = placeSites(clustered, postulates, survey.languages, (set) => survey.sets.get(set)!.sites)
  const drafts = new Map<number, Word>()
  for (const { set, sites } of survey.sets.values()) {
    const draft = draftOf(sites, placing.placements)
    if (draft) drafts.set(set, draft)
  }
  return { survey, clustered, drafts, ...placing }
}

export function namesOf({ sets }: Survey, ids: Iterable<number>): SetName[] {
  return [...ids].map((set) => ({ set, name: sets.get(set)?.name ?? '' }))
}

/** The distinct sets of some sites or occurrences. */
export function setsOf(places: readonly { set: number }[]): number[] {
  return [...new Set(places.map(({ set }) => set))]
}
