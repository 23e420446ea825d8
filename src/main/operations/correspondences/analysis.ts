import { setImmediate } from 'node:timers/promises'
import type { AlignedSet } from '../../../core/alignment/aligned.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { type Cluster, clustersOf } from '../../../core/correspondences/clustering.ts'
import { draftOf } from '../../../core/correspondences/drafting.ts'
import {
  type Pattern,
  type Placement,
  placeSites,
  type Postulate,
} from '../../../core/correspondences/postulates.ts'
import { type Site, sitesOf } from '../../../core/correspondences/sites.ts'
import type { Each } from '../../../core/correspondences/tally.ts'
import type { SetName } from '../../../shared/correspondences/contract.ts'
import type { LanguageView } from '../../../shared/lexicon/contract.ts'
import { postulatesOf, type Protoform, protoformsBySet } from '../../project/patterns.ts'
import type { Project } from '../../project/project.ts'
import { languagesOf, targetOf } from '../../project/queries/summary.ts'
import { alignedSets } from '../alignment/alignments.ts'

/** As `Sql.each`, for work that does not hold the project's turn. */
export const each: Each = async (items, visit) => {
  let index = 0
  let pausedAt = performance.now()
  for (const item of items) {
    visit(item, index++)
    if (index % 8 > 0 || performance.now() - pausedAt < 20) continue
    await setImmediate()
    pausedAt = performance.now()
  }
}

export interface StudiedSet extends SetName {
  aligned: AlignedSet
  sites: Site[]
  protoforms: Protoform[]
  deferred: boolean
}

/** The aligned sets of one revision of a project. */
export interface Survey {
  revision: number
  target: LanguageView | null
  /** The daughters, in the order of every site's sounds. */
  languages: number[]
  sets: Map<number, StudiedSet>
  postulates: Postulate[]
}

/** The patterns of a survey under some postulates, and the drafts that they spell out. */
export interface Analysis {
  survey: Survey
  clustered: ReadonlyMap<Site, Cluster>
  patterns: Pattern[]
  placements: Map<Site, Placement>
  drafts: Map<number, Word>
}

/** Makes `compute` run once for each object that it is asked about. */
export function once<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>()
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key))
    return known.get(key)!
  }
}

/** Follows one project. Sites and clusters are worked out anew only when the daughters' alignments change. */
class Analyst {
  readonly #project: Project
  #survey: Survey | null = null
  #clustered: ReadonlyMap<Site, Cluster> = new Map()
  #surveying: Promise<unknown> = Promise.resolve()
  #clustering: Promise<unknown> = Promise.resolve()

  constructor(project: Project) {
    this.#project = project
  }

  survey(): Promise<Survey> {
    const survey = this.#surveying.then(async () => {
      await this.#project.read(() => undefined)
      if (this.#survey?.revision !== this.#project.revision) this.#survey = await this.#read()
      return this.#survey
    })
    this.#surveying = survey.catch(() => undefined)
    return survey
  }

  readonly analysis = once((survey: Survey): Promise<Analysis> => {
    const clustered = this.#clustering.then(() => this.#cluster(survey))
    this.#clustering = clustered.catch(() => undefined)
    return clustered.then((found) => analyse(survey, found, survey.postulates))
  })

  async #read(): Promise<Survey> {
    const project = this.#project
    const { revision } = project
    const alignments = await alignedSets(project)
    const { all, targetId, names, protoforms, deferred, postulates } = await project.read(async (sql) => ({
      all: languagesOf(sql),
      targetId: targetOf(sql),
      names: sql.all<SetName>(`SELECT id AS "set", iif(gloss = '', code, gloss) AS name FROM sets`),
      protoforms: await protoformsBySet(sql),
      deferred: new Set(sql.column<number>('SELECT id FROM sets WHERE deferred')),
      postulates: postulatesOf(sql),
    }))
    const languages = all.flatMap(({ id }) => (id === targetId ? [] : id))
    const earlier = this.#survey?.languages.join() === languages.join() ? this.#survey.sets : null
    const nameOf = new Map(names.map(({ set, name }) => [set, name]))
    const sets = new Map<number, StudiedSet>()
    await each(alignments, (aligned) => {
      const { set } = aligned
      const known = earlier?.get(set)
      const sites = known?.aligned === aligned ? known.sites : sitesOf(aligned, languages)
      sets.set(set, {
        set,
        name: nameOf.get(set) ?? '',
        aligned,
        sites,
        protoforms: protoforms.get(set) ?? [],
        deferred: deferred.has(set),
      })
    })
    return { revision, target: all.find(({ id }) => id === targetId) ?? null, languages, sets, postulates }
  }

  async #cluster({ sets }: Survey): Promise<ReadonlyMap<Site, Cluster>> {
    const sites = [...sets.values()].flatMap((set) => set.sites.filter(({ compared }) => compared))
    const earlier = [...this.#clustered.keys()]
    if (sites.length === earlier.length && sites.every((site, index) => site === earlier[index]))
      return this.#clustered
    const sameSounds = (left: Site, right: Site): boolean =>
      left.sounds.length === right.sounds.length &&
      left.sounds.every((sound, at) => sound === right.sounds[at])
    const clusters =
      sites.length === earlier.length && sites.every((site, index) => sameSounds(site, earlier[index]!))
        ? [...this.#clustered.values()]
        : await clustersOf(
            sites.map(({ sounds }) => sounds),
            each,
          )
    const clustered = new Map<Site, Cluster>()
    await each(sites, (site, index) => clustered.set(site, clusters[index]!))
    return (this.#clustered = clustered)
  }
}

const analystOf = once((project: Project) => new Analyst(project))

/** Work on the project must not wait for this, nor for `analysisOf`. */
export function surveyOf(project: Project): Promise<Survey> {
  return analystOf(project).survey()
}

export async function analysisOf(project: Project, survey?: Survey): Promise<Analysis> {
  return analystOf(project).analysis(survey ?? (await surveyOf(project)))
}

export async function analyse(
  survey: Survey,
  clustered: ReadonlyMap<Site, Cluster>,
  postulates: readonly Postulate[],
): Promise<Analysis> {
  const { patterns, placements } = await placeSites(clustered, postulates, survey.languages, each)
  const drafts = new Map<number, Word>()
  await each(survey.sets.values(), ({ set, sites }) => {
    const draft = draftOf(sites, placements)
    if (draft) drafts.set(set, draft)
  })
  return { survey, clustered, patterns, placements, drafts }
}

export function namesOf({ sets }: Survey, ids: Iterable<number>): SetName[] {
  return [...ids].map((set) => ({ set, name: sets.get(set)?.name ?? '' }))
}

/** The distinct sets of some sites or occurrences. */
export function setsOf(places: readonly { set: number }[]): number[] {
  return [...new Set(places.map(({ set }) => set))]
}
