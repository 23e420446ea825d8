import { setImmediate } from 'node:timers/promises'
import type { AlignedSet } from '../../../core/alignment/aligned.ts'
import { Aligner } from '../../../core/alignment/aligner.ts'
import type { Steps } from '../../../core/alignment/learning.ts'
import { fittedMembers } from '../../../core/alignment/sets.ts'
import type { AlignmentView } from '../../../shared/alignment/contract.ts'
import type { Project } from '../../project/project.ts'
import { takeTouchedSets, wordsOfSets } from '../../project/queries/alignments.ts'

/** Runs long work, and now and then lets the process attend to its window. */
async function paced<Result>(steps: Steps<Result>): Promise<Result> {
  let pausedAt = performance.now()
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value
    if (performance.now() - pausedAt < 20) continue
    await setImmediate()
    pausedAt = performance.now()
  }
}

/** An aligner that follows one project. It holds the project's turn only to read a few sets at a time. */
class Follower {
  readonly #aligner = new Aligner()
  #turn: Promise<unknown> = Promise.resolve()

  ask<Result>(project: Project, question: (aligner: Aligner) => Result | Promise<Result>): Promise<Result> {
    const answer = this.#turn.then(async () => {
      for (let sets; (sets = await project.read(takeTouchedSets)).size > 0; await setImmediate()) {
        for (const [set, words] of sets) this.#aligner.update(set, words)
      }
      await paced(this.#aligner.learn())
      return question(this.#aligner)
    })
    this.#turn = answer.catch(() => undefined)
    return answer
  }
}

/** A follower goes when its project does. */
const followers = new WeakMap<Project, Follower>()

function followerOf(project: Project): Follower {
  if (!followers.has(project)) followers.set(project, new Follower())
  return followers.get(project)!
}

function* everySet(aligner: Aligner): Steps<AlignedSet[]> {
  const sets: AlignedSet[] = []
  for (const set of aligner.ids) {
    sets.push(aligner.aligned(set)!)
    if (sets.length % 4 === 0) yield
  }
  return sets
}

/**
 * Every set in columns, in the order of their ids: as kept where that still fits, else automatically. A row's cells,
 * joined, are its `cognatePart`. A set whose alignment was not worked out anew is the same object as last time.
 * Work on the project must not wait for this.
 */
export function alignedSets(project: Project): Promise<AlignedSet[]> {
  return followerOf(project).ask(project, (aligner) => paced(everySet(aligner)))
}

/** One of `alignedSets`, for the editor; null if the set is gone. */
export async function openAlignment(project: Project, set: number): Promise<AlignmentView | null> {
  const aligned = await followerOf(project).ask(project, (aligner) => aligner.aligned(set))
  const words = await project.read((sql) => wordsOfSets(sql, [set]).get(set))
  return aligned && words ? { ...aligned, fitted: fittedMembers(words) } : null
}
