import { z } from 'zod'
import { id, nothing, request } from '../request.ts'

export const stresses = ['keep', 'remove'] as const
export type Stress = (typeof stresses)[number]

/** In place of a voice: the language's forms are taken over as they are. */
export const copy = 'copy'
export const usualName = 'Phonemic'
/** A longer spelling is not transcribed. */
export const longestSpelling = 100

const name = z.string().max(100)
const voice = z.string().max(100)

export const recipe = z.strictObject({
  /** By the language's id, a voice or `copy`. A language that is not here is left out. */
  voices: z.record(z.string().regex(/^\d+$/), voice),
  stress: z.enum(stresses),
})
export type Recipe = z.infer<typeof recipe>

export interface TranscriptionView {
  id: number
  name: string
  /** The id of the transcription that it is generated from, and how it last was. */
  source: number | null
  recipe: Recipe | null
}

export interface TranscriptionCounts {
  /** The forms that it has, and those of them that are generated and unchecked. */
  forms: number
  generated: number
  /** Those whose spelling has changed since. */
  outdated: number
  /** The forms that no other transcription has. */
  only: number
}

export interface Voice {
  /** What names it in a recipe and on the command line, such as `pt-br`. */
  id: string
  name: string
}

/** `into` is the id of a generated transcription to bring up to date, or the name of a new one. */
export const transcriptionOrder = recipe.extend({ into: z.union([id, name]) })
export type TranscriptionOrder = z.infer<typeof transcriptionOrder>

export const transcriptionRequests = {
  /** By the transcription's id. */
  'transcriptions.counts': request(nothing).answers<Record<number, TranscriptionCounts>>(),
  /** With the likeliest voice by the language's id. Without eSpeak NG it fails, and says how to install it. */
  'transcriptions.voices': request(nothing).answers<{ voices: Voice[]; suggested: Recipe['voices'] }>(),
  /** A few of a language's forms in the transcription `source`, and what a voice makes of them. */
  'transcriptions.preview': request(
    z.strictObject({ source: id, language: id, voice, stress: z.enum(stresses) }),
  ).answers<{ spelling: string; text: string | null; foreign: boolean }[]>(),
  /** Answers once the job has started; `job` events tell the rest. The transcription becomes the current one. */
  'transcriptions.generate': request(transcriptionOrder).answers<void>(),
}
