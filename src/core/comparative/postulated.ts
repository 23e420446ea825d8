// The columns that the linguist's postulates speak for.
import { environmentWithin } from '../correspondences/sites.ts'
import { holds, isSlot, type Place } from '../correspondences/environments.ts'
import type { Postulate } from '../correspondences/postulates.ts'
import { commonest } from '../correspondences/tally.ts'
import { syllablesAt } from '../tones/syllables.ts'
import type { Columns } from './columns.ts'

/** For each column, the proto-sound of the postulates that all its reflexes fit, unless those disagree or there is none. */
export function postulatedIn({ rows }: Columns, postulates: readonly Postulate[]): (string | null)[] {
  if (postulates.length === 0) return []
  const columns = (rows[0]?.cells ?? []).map((_, at) => rows.map(({ cells }) => cells[at]?.segment ?? ''))
  const typical = columns.map((sounds) => commonest(sounds) ?? '')
  const protoAt = (column: number, place: Place): string | null => {
    const sounds = columns[column]!
    const fits = (reflexes: Record<number, string>): boolean =>
      rows.every(({ language }, row) => (reflexes[language] ?? sounds[row]) === sounds[row]) &&
      rows.some(({ language }) => reflexes[language]) &&
      rows.filter(({ language }) => language in reflexes).length >= Math.min(2, rows.length)
    const protos = postulates
      .filter(({ signatures }) => signatures.some(({ reflexes }) => fits(reflexes)))
      .map(({ proto, splits }) => {
        const split = splits.find(({ condition }) => holds(condition, place))
        return split ? split.proto : proto
      })
    const assigned = new Set(protos.filter((proto) => proto !== null))
    return assigned.size === 1 ? [...assigned][0]! : null
  }
  const places = columns.map((_, column) => environmentWithin(typical, column))
  const byNeighbours = places.map((place, column) => protoAt(column, place))
  if (!postulates.some(({ splits }) => splits.some(({ condition }) => isSlot(condition.side))))
    return byNeighbours
  const syllableAt = syllablesAt(byNeighbours.map((proto, column) => proto ?? typical[column]!))
  return places.map((place, column) => protoAt(column, { ...place, ...syllableAt(column) }))
}
