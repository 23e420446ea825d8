import type { Dataset } from '../../../core/lexicon/dataset.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import { type Findings, offerToDrop } from './dropping.ts'

const placeholder = /^(none|null|nan|n\/?a)$/i

/** A program that converts a source may write `None` for each note that is missing. Notes that say more always stay. */
export function findPlaceholderNotes({ forms, sets }: Dataset, options: ReadOptions): Findings {
  const found = [forms, sets].flatMap((items): { note?: string }[] => {
    const noted = items.filter(({ note }) => note && placeholder.test(note))
    return noted.length > Math.max(1, items.length / 2) ? noted : []
  })
  if (found.length === 0) return { notices: [], questions: [] }
  const notes = `${found.length.toLocaleString('en')} notes read only “${found[0]!.note}”`
  if (!options.drop?.includes('placeholders'))
    return {
      notices: [],
      questions: [
        offerToDrop('placeholders', `${notes}, which probably means no note.`, 'Keep them', options),
      ],
    }
  for (const item of found) delete item.note
  return { notices: [{ kind: 'changed', message: `${notes}, and were dropped.` }], questions: [] }
}
