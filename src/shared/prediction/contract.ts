import { z } from 'zod'
import type { Stake } from '../../core/prediction/fieldwork.ts'
import { id, request } from '../request.ts'

export const questionnaireFormatLabels = {
  pdf: 'PDF, ready to print',
  docx: 'Word document (DOCX)',
  predictions: 'Table (CSV)',
}
export type QuestionnaireFormat = keyof typeof questionnaireFormatLabels

export const stakeLabels: Record<Stake, string> = {
  secondWitness: 'second witness',
  secondBranch: 'second branch',
  protoform: 'protoform open',
}

/** One word to ask for. Every form is in its language's own notation. */
export interface FieldQuestion {
  set: number
  code: string
  gloss: string
  expected: string
  /** That `expected` is exactly right, if the language has a reflex. Null if that could not be tested. */
  confidence: number | null
  alternatives: string[]
  /** The protoform, and the words of the nearest languages. A protoform's language is empty. */
  cognates: { language: string; text: string }[]
  stakes: Stake[]
}

/** By language, the words that would settle most first. `missing` counts also those that were not listed. */
export interface FieldList {
  languages: { name: string; missing: number; questions: FieldQuestion[] }[]
  /** The languages with too few words to be predicted. */
  tooFew: string[]
}

export const fieldChoice = z.strictObject({
  /** Null for all. */
  language: id.nullable(),
  sets: z.array(id).nullable(),
  /** The most words for one language. */
  most: z.int().min(1).nullable(),
})
export type FieldChoice = z.output<typeof fieldChoice>

export const predictionRequests = {
  /** Runs as a job. Null if that was cancelled. */
  'prediction.list': request(fieldChoice).answers<FieldList | null>(),
  /** Asks for a file, and writes the latest list to it. Answers with its path. */
  'prediction.save': request(z.enum(['pdf', 'docx', 'predictions'])).answers<string | null>(),
}
