import type { Evidence } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { isOpen, readingsOf } from '../../../core/phonology/alternatives.ts'
import type { CandidateView } from '../../../shared/review/contract.ts'

/**
 * Has a model `complete` the columns, and shows it only plain words. A form that leaves places open gets the scores of its
 * best reading, and derives each reflex that any reading does.
 */
export async function completeByReadings(
  columns: CandidateView[],
  { reflexes }: Evidence,
  complete: (columns: CandidateView[]) => Promise<void>,
): Promise<void> {
  const expanded = columns.map((column) =>
    column.segments.some(isOpen)
      ? readingsOf(column.segments).map((segments): CandidateView => ({
          ...column,
          segments,
          predicted: {},
          alternatives: {},
        }))
      : [column],
  )
  await complete(expanded.flat())
  columns.forEach((column, index) => {
    const readings = expanded[index]!.toSorted(
      (one, other) => (other.scores?.total ?? 0) - (one.scores?.total ?? 0),
    )
    Object.assign(column, { ...readings[0], segments: column.segments })
    for (const { language, segments } of readings.length > 1 ? reflexes : [])
      if (readings.some(({ predicted }) => sameWord(predicted[language] ?? [], segments)))
        column.predicted[language] = segments
  })
}
