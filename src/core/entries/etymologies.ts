import type { Extra } from '../lexicon/dataset.ts'
import type { Sense } from './senses.ts'

/** Where a word is from: a protoform, or the source of a loan. Without a protoform, a set gives only its cognates. */
export interface Etymology {
  type: 'proto' | 'borrowed'
  /** The name of the language. */
  source: string
  form?: string
  gloss?: string
  comment?: string
}

/** An entry of one language's dictionary, with what the project has found out about it. */
export interface EtymologicalEntry {
  code: string
  text: string
  senses: Sense[]
  extra: Extra
  etymologies: Etymology[]
}
