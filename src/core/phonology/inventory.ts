import type { Word } from '../lexicon/cognates.ts'
import { analysed, isBoundary } from './segments.ts'

export interface InventoryEntry<Form> {
  segment: string
  /** How often it occurs, counting each occurrence within a form. */
  count: number
  /** The first few forms that have it, no two of them alike. */
  examples: Form[]
}

const exampleCount = 5

/** The sounds of a word: its segments without boundaries, each as analysed. */
export function soundsOf(word: Word): string[] {
  return word.map(analysed).filter((sound) => sound !== '' && !isBoundary(sound))
}

/** The sounds that some forms use, the most frequent first. */
export function inventoryOf<Form extends { text: string; segments: Word }>(
  forms: Iterable<Form>,
): InventoryEntry<Form>[] {
  const entries = new Map<string, InventoryEntry<Form>>()
  for (const form of forms) {
    for (const segment of soundsOf(form.segments)) {
      const entry = entries.get(segment) ?? { segment, count: 0, examples: [] }
      if (entry.count++ === 0) entries.set(segment, entry)
      const { examples } = entry
      if (examples.length < exampleCount && examples.every(({ text }) => text !== form.text))
        examples.push(form)
    }
  }
  return [...entries.values()].sort((first, second) => second.count - first.count)
}
