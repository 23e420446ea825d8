import { setImmediate } from 'node:timers/promises'
import type { CognateSet, Evidence, Word } from '../../../core/lexicon/cognates.ts'
import type { Part } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { cognatePart, evidenceOf, isInherited } from '../../../core/lexicon/evidence.ts'
import { type Scorable, unscored } from '../../../core/training/scorable.ts'
import type { LanguageView, SetView } from '../../../shared/lexicon/contract.ts'
import type { Project } from '../../project/project.ts'
import { bareSets } from '../../project/queries/sets.ts'
import { languagesOf, targetOf } from '../../project/queries/summary.ts'

/** A set as training and evaluation see it. Its own `reflexes` are those that may teach: no doubtful ones. */
export interface StudySet extends CognateSet {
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
export interface Study {
  target: number
  languages: LanguageView[]
  sets: StudySet[]
}

const pageSize = 256

/** It reads a page at a time, so that an edit need not wait for all of a large project. */
export async function studyOf(project: Project): Promise<Study> {
  const { target, languages, ids } = await project.read((sql) => ({
    target: targetOf(sql),
    languages: languagesOf(sql),
    ids: sql.column<number>('SELECT id FROM sets ORDER BY id'),
  }))
  if (target === null)
    throw new UserError('Choose the proto-language first: it is what a model learns to write.')
  const sets: StudySet[] = []
  for (let start = 0; start < ids.length; start += pageSize) {
    const page = await project.read((sql) => bareSets(sql, ids.slice(start, start + pageSize)))
    sets.push(...page.map((set) => studySet(set, target)))
    await setImmediate()
  }
  return { target, languages, sets }
}

/** Only what a model may learn from, so that nothing else crosses to the worker. A row that is repeated counts once. */
export function lessons(sets: readonly StudySet[]): CognateSet[] {
  const rows = Map.groupBy(
    sets.filter(({ reflexes }) => reflexes.length > 0),
    ({ gloss, protoform, reflexes }) => JSON.stringify([gloss, protoform, reflexes]),
  )
  return [...rows.values()].map(([first]) => ({ reflexes: first!.reflexes, protoform: first!.protoform }))
}

/** Whether a proposal for the set could be marked right or wrong. */
export function isScorable(set: StudySet): boolean {
  return set.gold !== null && set.evidence.reflexes.length > 0
}

export function countScorable(sets: readonly StudySet[]): Scorable {
  const labelled = sets.filter(({ protoform, evidence }) => protoform && evidence.reflexes.length > 0)
  const own = labelled.filter(isScorable).length
  return { own, suggested: labelled.length - own }
}

/** The error that `sets` have too few protoforms to score, which names those that do not count. */
export function tooFewToScore(message: string, sets: readonly StudySet[]): UserError {
  return new UserError([message, ...unscored(countScorable(sets))].join(' '))
}

/** The sets by their stored part. One without a part is for training. */
export function storedParts(sets: readonly StudySet[]): Record<Part, StudySet[]> {
  return { train: [], dev: [], test: [], ...Object.groupBy(sets, ({ part }) => part ?? 'train') }
}

export function without(sets: readonly StudySet[], removed: readonly StudySet[]): StudySet[] {
  const gone = new Set(removed)
  return sets.filter((set) => !gone.has(set))
}

function studySet({ id, code, gloss, part, members }: SetView, target: number): StudySet {
  const accepted = members.filter(({ form, status }) => form.language === target && status === 'accepted')
  const teacher = accepted.find((member) => isInherited(member) && !member.doubtful)
  const sounds = teacher ? cognatePart(teacher.form.segments, teacher.morpheme) : []
  const protoform = sounds.length > 0 ? sounds : null
  const evidence = evidenceOf(members, target)
  const sure = members.filter(({ doubtful }) => !doubtful)
  return {
    id,
    code,
    gloss,
    part,
    evidence,
    reflexes: sure.length === members.length ? evidence.reflexes : evidenceOf(sure, target).reflexes,
    protoform,
    settled: accepted.length > 0,
    gold: teacher?.form.origin === 'imported' || teacher?.form.origin === 'typed' ? protoform : null,
  }
}
