import type { Notice } from '../../../core/lexicon/dataset.ts'
import type { Droppable, Question, ReadOptions } from '../../../shared/import/preview.ts'

export interface Findings {
  notices: Notice[]
  questions: Question[]
}

/** `otherwise` says what becomes of it unless it is dropped. */
export function offerToDrop(
  id: Droppable,
  message: string,
  otherwise: string,
  { drop = [] }: ReadOptions,
): Question {
  return {
    id,
    message,
    answers: [
      { label: otherwise, options: { confirmed: [id] } },
      { label: 'Drop them', options: { drop: [...drop, id] } },
    ],
    advice: `Drop them with --drop ${id}.`,
  }
}
