/** One meaning of a dictionary's entry, in the gloss language that was chosen on import. */
export interface Sense {
  /** The dictionary's own identifier. */
  id?: string
  gloss?: string
  definition?: string
  partOfSpeech?: string
  /** The tag of the language of its gloss and definition, such as `en`. */
  language?: string
  /** The id of the sense that it is a subsense of. */
  parent?: string
}

const distinct = (texts: readonly (string | undefined)[]): string[] => [
  ...new Set(texts.flatMap((text) => text || [])),
]

/** The gloss of a whole entry. A sense without a gloss gives its definition. */
export function glossOfSenses(senses: readonly Pick<Sense, 'gloss' | 'definition'>[]): string {
  return distinct(senses.map(({ gloss, definition }) => gloss || definition)).join('; ')
}

export function partsOfSpeech(senses: readonly Sense[]): string {
  return distinct(senses.map(({ partOfSpeech }) => partOfSpeech)).join(', ')
}

/** As a dictionary prints them: “1. (n) dog: a tame wolf 2. (v) hound”. */
export function sensesWording(senses: readonly Sense[]): string {
  return senses
    .map(({ gloss, definition, partOfSpeech }, index) =>
      [
        senses.length > 1 && `${index + 1}.`,
        partOfSpeech && `(${partOfSpeech})`,
        distinct([gloss, definition]).join(': '),
      ]
        .filter(Boolean)
        .join(' '),
    )
    .join(' ')
}

/** Senses as the project stores them. Null stands for a form that is no entry. */
export function packedSenses(senses: readonly Sense[] | undefined): string | null {
  return senses ? JSON.stringify(senses) : null
}

export function unpackedSenses(stored: unknown): Sense[] | undefined {
  return typeof stored === 'string' && stored !== '' ? (JSON.parse(stored) as Sense[]) : undefined
}
