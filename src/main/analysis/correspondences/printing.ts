import type { Occurrence } from '../../../core/correspondences/reflexes.ts'
import { soundOf, writesGlideAsY } from '../../../core/phonology/sound-classes.ts'
import type { CorrespondenceTable } from '../../../shared/correspondences/contract.ts'
import type { Instance, ProtoSound } from '../../formats/dictionary/sound-history.ts'
import type { Replica } from '../replica.ts'
import { conditionedReflex, correspondenceTable, protoSoundsOf } from './reflexes.ts'
import { analysisOf } from './survey.ts'

/** The correspondences for the dictionary, with every place where each proto-sound is found. */
export function printedCorrespondences(replica: Replica): {
  table: CorrespondenceTable
  protoSounds: ProtoSound[]
} {
  const table = correspondenceTable(replica)
  const analysis = analysisOf(replica)
  const { occurrences, outcomes } = protoSoundsOf(analysis)
  const codes = new Map(replica.sets.map(({ id, code }) => [id, code]))
  const yIsGlide = writesGlideAsY(
    [...analysis.survey.sets.values()].flatMap(({ protoforms }) =>
      protoforms.map(({ segments }) => segments),
    ),
  )
  const rows = table.rows.map((row) => ({
    ...row,
    reflexes: table.languages.map((_, position) => outcomes(row.proto, position).map(conditionedReflex)),
  }))
  const protoSounds = rows.map(({ proto }): ProtoSound => {
    const instances = new Map<Occurrence, Instance>(
      occurrences
        .get(proto)!
        .map((each) => [each, { set: codes.get(each.set)!, outcomes: table.languages.map(() => null) }]),
    )
    for (const position of table.languages.keys())
      outcomes(proto, position).forEach(({ support, exceptions }, index) => {
        for (const each of support) instances.get(each)!.outcomes[position] = { index, isRegular: true }
        for (const each of exceptions) instances.get(each)!.outcomes[position] = { index, isRegular: false }
      })
    const kind = proto === 'y' && yIsGlide ? 'glide' : soundOf(proto).kind
    return {
      sound: proto,
      kind: kind === 'vowel' ? kind : kind === 'consonant' || kind === 'glide' ? 'consonant' : 'other',
      instances: [...instances.values()],
    }
  })
  return { table: { ...table, rows }, protoSounds }
}
