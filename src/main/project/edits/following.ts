import { readAlignment, writeAlignment } from '../../../core/alignment/notation.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { morphemeAfter } from '../../../core/lexicon/corrections.ts'
import { cognatePart } from '../../../core/lexicon/evidence.ts'
import { isOneForOne } from '../../../core/lexicon/respelling.ts'
import { morphemes } from '../../../core/phonology/segments.ts'
import { packed, type Sql, unpacked } from '../sql.ts'

interface Tie {
  member: number
  morpheme: number | null
  alignment: number | null
  columns: string | null
}

/** A morpheme that is gone gets a number that the form lacks, which Problems reports. */
function followed(morpheme: number | null, before: Word, after: Word): number | null {
  if (morpheme === null || morpheme >= morphemes(before).length) return morpheme
  return morphemeAfter(before, after, morpheme) ?? Math.max(morpheme, morphemes(after).length)
}

/**
 * When a form's segments change, each of its sets keeps its morpheme, and its kept columns if each sound still has
 * one. All transcriptions share the morphemes' numbers, so these follow only the one that `leads`.
 */
export function followSegments(sql: Sql, form: number, before: Word, after: Word, leads: boolean): void {
  const ties = sql.all<Tie>(
    `SELECT memberships.id AS member, morpheme, alignments.id AS alignment, columns FROM memberships
     LEFT JOIN alignments ON membership_id = memberships.id AND transcription_id = (SELECT transcription_id FROM project)
     WHERE form_id = ?`,
    form,
  )
  for (const { member, morpheme: old, alignment, columns } of ties) {
    const morpheme = leads ? followed(old, before, after) : old
    if (morpheme !== old) sql.run('UPDATE memberships SET morpheme = ? WHERE id = ?', morpheme, member)
    if (columns === null) continue
    const row = readAlignment(unpacked(columns), before, old)
    if (!row || !isOneForOne(cognatePart(before, old), cognatePart(after, morpheme))) continue
    const rewritten = packed(writeAlignment(row, after, morpheme))
    sql.run('UPDATE alignments SET columns = ? WHERE id = ?', rewritten, alignment)
  }
}
