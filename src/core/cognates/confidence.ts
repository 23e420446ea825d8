// How far a grouping can be trusted. Each chance is a logistic regression on the features that are made here.
import { sigmoid } from '../math/logistic.ts'
import { dot, sum } from '../math/numbers.ts'
import { type Grouping, linkBetween } from './grouping.ts'
import type { Model } from './model.ts'

export function logOdds(chance: number): number {
  return Math.log((chance + 0.001) / (1.001 - chance))
}

export function chanceBy(coefficients: readonly number[], features: readonly number[]): number {
  return sigmoid(dot(coefficients, features))
}

/** For a piece among others: how well it fits them, and the best of the other groups. */
export function memberFeatures(grouping: Grouping, group: readonly number[], piece: number): number[] {
  let rival = 0
  for (const other of grouping.groups)
    if (other !== group) rival = Math.max(rival, linkBetween(grouping, [piece], other))
  return [1, logOdds(linkBetween(grouping, [piece], group)), rival]
}

/** For a piece that is alone: its best link, and the number of cognates that it can expect. */
export function loneFeatures({ pieces, chances }: Grouping, piece: number): number[] {
  const links = [...chances.subarray(piece * pieces.length, (piece + 1) * pieces.length)].toSpliced(piece, 1)
  return [1, logOdds(Math.max(0, ...links)), Math.log(sum(links) + 0.01)]
}

/** For each piece, the chance that it is cognate with most of its group, or with nothing if it is alone. */
export function placements(grouping: Grouping, model: Model): number[] {
  const found = grouping.pieces.map(() => 1)
  for (const group of grouping.groups) {
    for (const piece of group) {
      const { judgement, form } = grouping.pieces[piece]!
      if (judgement || form.loan || found.length === 1) continue
      found[piece] =
        group.length > 1
          ? chanceBy(model.member, memberFeatures(grouping, group, piece))
          : chanceBy(model.lone, loneFeatures(grouping, piece))
    }
  }
  return found
}

/** For the whole grouping: the number of pieces that are expected to be misplaced, and the best link between groups. */
export function conceptFeatures(grouping: Grouping, placed: readonly number[]): number[] {
  const isOpen = (group: readonly number[]): boolean => group.every((at) => !grouping.pieces[at]!.judgement)
  let nearest = 0
  grouping.groups.forEach((group, at) => {
    for (const other of grouping.groups.slice(0, at))
      if (isOpen(group) || isOpen(other)) nearest = Math.max(nearest, linkBetween(grouping, group, other))
  })
  const misplaced = placed.length - sum(placed)
  return [1, Math.log(misplaced + 0.01), misplaced, nearest]
}

/** What a decision would teach: the entropy of the pairs that it settles, for each form that has to be read. */
export function priorityOf({ pieces, chances }: Grouping): number {
  let entropy = 0
  for (let other = 1; other < pieces.length; other++) {
    for (let one = 0; one < other; one++) {
      const chance = chances[one * pieces.length + other]!
      if ((pieces[one]!.judgement && pieces[other]!.judgement) || chance <= 0 || chance >= 1) continue
      entropy -= chance * Math.log(chance) + (1 - chance) * Math.log(1 - chance)
    }
  }
  return 0.001 + entropy / pieces.length
}
