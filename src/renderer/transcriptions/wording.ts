import type { TranscriptState } from '../../shared/lexicon/contract.ts'

/** The mark on a form whose text is not the linguist's own, and what it means. */
export const transcriptMarks: Partial<Record<TranscriptState, { mark: string; meaning: string }>> = {
  generated: { mark: 'gen.', meaning: 'Generated from the spelling by eSpeak NG.' },
  outdated: { mark: 'outdated', meaning: 'The spelling has changed since this was made from it.' },
  missing: {
    mark: 'untranscribed',
    meaning: 'Not in this transcription, so not compared. Type it here to add it.',
  },
}
