import { isProtoName } from '../../../core/family/names.ts'
import type { Dataset } from '../../../core/lexicon/dataset.ts'

/** For each language, whether most of its forms have an asterisk. */
export function starredIn({ languages, forms }: Dataset): boolean[] {
  const balance = languages.map(() => 0)
  for (const form of forms) balance[form.language]! += form.text.startsWith('*') ? 1 : -1
  return balance.map((count) => count > 0)
}

/** Where the source has not said whether a language is reconstructed, its name and its forms do. */
export function markReconstructed(dataset: Dataset): void {
  const starred = starredIn(dataset)
  for (const [index, language] of dataset.languages.entries()) {
    if (language.reconstructed ?? (starred[index] || isProtoName(language.name)))
      language.reconstructed = true
    else delete language.reconstructed
  }
}
