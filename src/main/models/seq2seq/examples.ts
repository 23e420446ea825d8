import type { CognateSet, Evidence, Reflex } from '../../../core/lexicon/cognates.ts'
import { chunksWithin } from '../common/chunks.ts'
import { labelled, isAttested } from '../common/labelled.ts'
import type { Form, Vocabulary } from '../common/vocabulary.ts'
import { pseudoLanguages } from './tokens.ts'

export type Task = 'reconstruction' | 'prediction'

/** What to write: a word of `language`, from the daughters' forms or from the protoform alone. */
export interface Prompt {
  /** At least one form, without marks. Each architecture adds its own. */
  source: readonly Form[]
  language: number
}

export interface Example extends Prompt {
  /** Without marks. */
  target: readonly number[]
}

/** A source takes no more places than this; a longer one loses its least informative languages. */
export const maxSourceSize = 512

/** No architecture adds more marks to a form than this. */
const marksInForm = 3

/** About how many places a source takes, and never fewer than in a Transformer. */
export function sourceSize({ source }: Pick<Prompt, 'source'>): number {
  return source.reduce((total, { tokens }) => total + tokens.length + marksInForm, 0)
}

export function exampleSize(example: Example): number {
  return sourceSize(example) + example.target.length + 1
}

/** The main form of each daughter, in one fixed order. Unknown languages count only where there is no other. */
export function daughtersOf({ reflexes }: Evidence, vocabulary: Vocabulary): Form[] {
  const forms = mainForms(reflexes).map((reflex) => vocabulary.reflex(reflex))
  const familiar = forms.filter(({ language }) => language !== pseudoLanguages.unknown)
  const ordered = familiar.length > 0 ? familiar.sort((left, right) => left.language - right.language) : forms
  const [fitting] = chunksWithin(ordered, maxSourceSize, (form) => sourceSize({ source: [form] }))
  return fitting ?? [{ language: pseudoLanguages.unknown, tokens: [] }]
}

/** One reconstruction for each labelled set, or one prediction for the main form of each of its daughters. */
export function examplesOf(task: Task, sets: readonly CognateSet[], vocabulary: Vocabulary): Example[] {
  return labelled(sets).flatMap((set) => {
    const protoform = vocabulary.protoform(set.protoform ?? [])
    const example = (source: Form[], { language, tokens }: Form): Example => ({
      source,
      language,
      target: tokens,
    })
    if (task === 'reconstruction') return [example(daughtersOf(set, vocabulary), protoform)]
    return mainForms(set.reflexes.filter(isAttested)).map((reflex) =>
      example([protoform], vocabulary.reflex(reflex)),
    )
  })
}

function mainForms(reflexes: readonly Reflex[]): Reflex[] {
  return [...Map.groupBy(reflexes, ({ language }) => language).values()].map(([first]) => first as Reflex)
}
