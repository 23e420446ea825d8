import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { languagesIn } from '../../../core/training/preparation.ts'
import type { CognatePredictor } from '../types.ts'

const chunkSize = 128

/**
 * The training sets, and then a copy of each one that has a protoform and lacks a daughter, with the missing reflexes
 * predicted from the attested ones. Cui, Chen, Wang & Mortensen (2022) made WikiHan-aug in this way. The copies live
 * only as long as the training does.
 */
export async function augmented(
  sets: readonly CognateSet[],
  predictor: CognatePredictor,
): Promise<CognateSet[]> {
  const daughters = [...languagesIn(sets)]
  const gapped = sets
    .map((set) => ({
      set,
      languages: daughters.filter((id) => !set.reflexes.some(({ language }) => language === id)),
    }))
    .filter(({ set, languages }) => set.protoform && languages.length > 0)
  const copies: CognateSet[] = []
  for (let start = 0; start < gapped.length; start += chunkSize) {
    const chunk = gapped.slice(start, start + chunkSize)
    const predictions = await predictor.predict(
      chunk.map(({ set, languages }) => ({ reflexes: set.reflexes, languages })),
    )
    for (const [index, { set, languages }] of chunk.entries()) {
      const filled = languages
        .map((language, at) => ({ language, segments: predictions[index]?.[at] ?? [] }))
        .filter(({ segments }) => segments.length > 0)
      const reflexes = [...set.reflexes, ...filled].sort((one, other) => one.language - other.language)
      copies.push({ protoform: set.protoform, reflexes })
    }
  }
  return [...sets, ...copies]
}
