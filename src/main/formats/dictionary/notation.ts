import { reworded } from '../../../core/laws/rewording.ts'
import type { DatasetForm } from '../../../core/lexicon/dataset.ts'
import { spell } from '../../../core/phonology/segments.ts'
import { type Orthography, plainOrthography, write } from '../../../core/profiles/orthography.ts'
import type { CorrespondenceTable } from '../../../shared/correspondences/contract.ts'

export const orNothing = (sounds: string): string => sounds || '∅'

/** The table with each sound as its language is written, and each environment as the proto-language is. */
export function writtenTable(
  table: CorrespondenceTable,
  proto: number | null,
  orthographies: ReadonlyMap<number | null, Orthography>,
): CorrespondenceTable {
  const parent = orthographies.get(proto) ?? plainOrthography
  const rows = table.rows.map((row) => ({
    ...row,
    proto: write(row.proto.split(' '), parent),
    reflexes: row.reflexes.map((cell, column) =>
      cell.map((each) => ({
        ...each,
        reflex: write(each.reflex.split(' '), orthographies.get(table.languages[column]!)),
        condition: each.condition && reworded([each.condition], parent, parent)[0]!,
      })),
    ),
  }))
  return { ...table, rows }
}

/** The text of a form, unless that is only its segments: spaced out, or as Urform joined them before it knew the orthography. */
export function textInPrint({ text, segments, origin }: DatasetForm, orthography?: Orthography): string {
  const isJoined = (origin === 'model' || origin === 'pattern') && text === spell(segments)
  const isSpaced = segments.length > 1 && text.replace(/^\*\s*/, '') === segments.join(' ')
  const written = isJoined || isSpaced ? write(segments, orthography) : null
  return written === null || written === spell(segments) ? text : written
}
