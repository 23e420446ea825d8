import { readAlignment, writeAlignment } from '../../../core/alignment/notation.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { morphemeAfter } from '../../../core/lexicon/corrections.ts'
import { cognatePart, sameWord } from '../../../core/lexicon/evidence.ts'
import { isOneForOne } from '../../../core/lexicon/respelling.ts'
import { morphemes } from '../../../core/phonology/segments.ts'
import {
  anchored,
  anchorOf,
  type Extent,
  extentOf,
  sameExtent,
  spansOf,
} from '../../../core/lexicon/extent.ts'
import { packed, type Sql, unpacked } from '../sql.ts'

interface Tie extends Required<Extent> {
  member: number
  alignment: number | null
  columns: string | null
}

/** A morpheme that is gone gets a number that the form lacks, which Problems reports. */
function followed(morpheme: number | null, before: Word, after: Word): number | null {
  if (morpheme === null || morpheme >= morphemes(before).length) return morpheme
  return morphemeAfter(before, after, morpheme) ?? Math.max(morpheme, morphemes(after).length)
}

/** Spans follow the segments that they were chosen in. They become a morpheme only if no other transcription must have it. */
function followedSpans(
  sql: Sql,
  form: number,
  old: Required<Extent>,
  before: Word,
  after: Word,
): Required<Extent> {
  const spans = spansOf(after, old)!
  if (spans.length === 0) return old
  if (sql.value('SELECT count(*) FROM transcripts WHERE form_id = ?', form) === 1)
    return extentOf(after, spans)!
  return sameWord(anchorOf(old.spans!), before) ? { morpheme: null, spans: anchored(after, spans) } : old
}

/**
 * When a form's segments change, each of its sets keeps its cognate part, and its kept columns if each sound still has
 * one. All transcriptions share the morphemes' numbers, so these follow only the one that `leads`.
 */
export function followSegments(sql: Sql, form: number, before: Word, after: Word, leads: boolean): void {
  const ties = sql.all<Tie>(
    `SELECT memberships.id AS member, morpheme, spans, alignments.id AS alignment, columns FROM memberships
     LEFT JOIN alignments ON membership_id = memberships.id AND transcription_id = (SELECT transcription_id FROM project)
     WHERE form_id = ?`,
    form,
  )
  for (const { member, alignment, columns, ...old } of ties) {
    const extent = old.spans
      ? followedSpans(sql, form, old, before, after)
      : { morpheme: leads ? followed(old.morpheme, before, after) : old.morpheme, spans: null }
    if (!sameExtent(extent, old))
      sql.run(
        'UPDATE memberships SET morpheme = ?, spans = ? WHERE id = ?',
        extent.morpheme,
        extent.spans,
        member,
      )
    if (columns === null) continue
    const row = readAlignment(unpacked(columns), before, old)
    if (!row || !isOneForOne(cognatePart(before, old), cognatePart(after, extent))) continue
    const rewritten = packed(writeAlignment(row, after, extent))
    sql.run('UPDATE alignments SET columns = ? WHERE id = ?', rewritten, alignment)
  }
}
