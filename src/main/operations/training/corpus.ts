import { cached } from '../../../core/cache.ts'
import type { Postulate } from '../../../core/correspondences/postulates.ts'
import { UserError } from '../../../core/errors.ts'
import type { CognateSet, Evidence, Word } from '../../../core/lexicon/cognates.ts'
import type { Part } from '../../../core/lexicon/dataset.ts'
import { evidenceOf, isInherited, positedPart } from '../../../core/lexicon/evidence.ts'
import { type ProtoNode, protoOf } from '../../../core/family/node.ts'
import { nearestReading } from '../../../core/phonology/alternatives.ts'
import { isIncomplete } from '../../../core/phonology/signs.ts'
import { withBestReadings } from '../../../core/training/readings.ts'
import { type Scorable, unscored } from '../../../core/training/scorable.ts'
import type { LanguageView, SetView } from '../../../shared/lexicon/contract.ts'
import { postulatesOf } from '../../project/patterns.ts'
import type { Project } from '../../project/project.ts'
import { languageName } from '../../project/edits/languages.ts'
import { bareSets } from '../../project/queries/sets.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import { currentTranscription } from '../../project/queries/transcriptions.ts'
import { StaleSets } from '../../project/stale-sets.ts'

/** A set as training and evaluation see it. Its own `reflexes` are those that may teach: no doubtful ones. */
export interface CorpusSet extends CognateSet {
  id: number
  code: string
  gloss: string
  part: Part | null
  /** What a proposal for it rests on, doubtful reflexes included. */
  evidence: Evidence
  /** Whether it has an accepted protoform, even one that may not teach. */
  settled: boolean
  /** Its protoform, unless Urform itself suggested that. Only such a form counts as truth in a score. */
  gold: Word | null
}

/** A copy of the project's sets, which later edits do not touch. */
export interface Corpus {
  node: ProtoNode
  target: number
  /** The one that was current when the copy was made. */
  transcription: number
  languages: LanguageView[]
  sets: CorpusSet[]
  postulates: Postulate[]
}

const setsAt = cached<Project, [ProtoNode], { stale: StaleSets; sets: Map<number, CorpusSet> }>(() => ({
  stale: new StaleSets(),
  sets: new Map(),
}))

/** It reads only the sets that have changed, a few at a time, so that an edit need not wait for all of a large project. */
export async function corpusOf(project: Project, node: ProtoNode): Promise<Corpus> {
  const target = protoOf(node, 'it is what a model learns to write')
  if (node.witnesses.length === 0) {
    const name = await project.read(languageName, target)
    throw new UserError(
      `${name} has no witnesses: no language that counts descends from it. Place some under it in the tree.`,
    )
  }
  const { stale, sets } = setsAt(project, node)
  for (;;) {
    const corpus = await project.read((sql) => {
      const ids = stale.take(sql)
      for (const id of ids) sets.delete(id)
      for (const set of bareSets(sql, node, ids)) sets.set(set.id, corpusSet(set, node))
      if (ids.length > 0) return null
      return {
        node,
        target,
        transcription: currentTranscription(sql),
        languages: languagesOf(sql),
        postulates: postulatesOf(sql, node),
        sets: [...sets.values()].sort((one, other) => one.id - other.id),
      }
    })
    if (corpus) return corpus
  }
}

/** Only what a model may learn from, so that nothing else crosses to the worker. A row that is repeated counts once. */
export function examplesOf(sets: readonly CorpusSet[]): CognateSet[] {
  const rows = Map.groupBy(
    sets.filter(({ reflexes }) => reflexes.length > 0),
    ({ gloss, protoform, reflexes }) => JSON.stringify([gloss, protoform, reflexes]),
  )
  return withBestReadings([...rows.values()].map(([first]) => first!))
}

/** Whether a proposal for the set could be marked right or wrong. */
export function isScorable(set: CorpusSet): boolean {
  return set.gold !== null && set.evidence.reflexes.length > 0
}

/** What a ranking is marked against: of a protoform that leaves places open, the reading that it comes nearest to. */
export function goldFor({ gold }: CorpusSet, ranking: readonly { segments: Word }[]): Word | null {
  return (
    gold &&
    nearestReading(
      gold,
      ranking.map(({ segments }) => segments),
    )
  )
}

export function countScorable(sets: readonly CorpusSet[]): Scorable {
  const labelled = sets.filter(({ protoform, evidence }) => protoform && evidence.reflexes.length > 0)
  const own = labelled.filter(isScorable).length
  return { own, suggested: labelled.length - own }
}

/** The error that `sets` have too few protoforms to score, which names those that do not count. */
export function tooFewToScore(message: string, sets: readonly CorpusSet[]): UserError {
  return new UserError([message, ...unscored(countScorable(sets))].join(' '))
}

/** The sets by their stored part. One without a part is for training. */
export function storedParts(sets: readonly CorpusSet[]): Record<Part, CorpusSet[]> {
  return { train: [], dev: [], test: [], ...Object.groupBy(sets, ({ part }) => part ?? 'train') }
}

export function without(sets: readonly CorpusSet[], removed: readonly CorpusSet[]): CorpusSet[] {
  const gone = new Set(removed)
  return sets.filter((set) => !gone.has(set))
}

function corpusSet({ id, code, gloss, part, members }: SetView, node: ProtoNode): CorpusSet {
  const accepted = members.filter(({ form, status }) => form.language === node.proto && status === 'accepted')
  const teacher = accepted.find(
    (member) => isInherited(member) && !member.doubtful && !isIncomplete(member.form.text),
  )
  const sounds = teacher ? positedPart(teacher.form, teacher) : []
  const protoform = sounds.length > 0 ? sounds : null
  const evidence = evidenceOf(members, node)
  const sure = members.filter(({ doubtful }) => !doubtful)
  return {
    id,
    code,
    gloss,
    part,
    evidence,
    reflexes: sure.length === members.length ? evidence.reflexes : evidenceOf(sure, node).reflexes,
    protoform,
    settled: accepted.length > 0,
    gold: teacher?.form.origin === 'imported' || teacher?.form.origin === 'typed' ? protoform : null,
  }
}
