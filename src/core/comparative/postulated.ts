// The columns that the linguist's postulates speak for.
import { environmentWithin } from '../correspondences/sites.ts'
import { holds } from '../correspondences/environments.ts'
import type { Postulate } from '../correspondences/postulates.ts'
import { commonest } from '../correspondences/tally.ts'
import type { Columns } from './columns.ts'

/** For each column, the proto-sound of the postulates that all its reflexes fit, unless those disagree or there is none. */
export function postulatedIn({ rows }: Columns, postulates: readonly Postulate[]): (string | null)[] {
  if (postulates.length === 0) return []
  const columns = (rows[0]?.cells ?? []).map((_, at) => rows.map(({ cells }) => cells[at]?.segment ?? ''))
  const typical = columns.map((sounds) => commonest(sounds) ?? '')
  return columns.map((sounds, column) => {
    const fits = (reflexes: Record<number, string>): boolean =>
      rows.every(({ language }, row) => (reflexes[language] ?? sounds[row]) === sounds[row]) &&
      rows.some(({ language }) => reflexes[language]) &&
      rows.filter(({ language }) => language in reflexes).length >= Math.min(2, rows.length)
    const protos = postulates
      .filter(({ signatures }) => signatures.some(({ reflexes }) => fits(reflexes)))
      .map(({ proto, splits }) => {
        const split = splits.find(({ condition }) => holds(condition, environmentWithin(typical, column)))
        return split ? split.proto : proto
      })
    const assigned = new Set(protos.filter((proto) => proto !== null))
    return assigned.size === 1 ? [...assigned][0]! : null
  })
}
