// Wordlists in which nothing is cognate.
import { Random } from '../../src/core/math/random.ts'
import type { JudgedList } from './lists.ts'

function listOf(name: string, words: Omit<JudgedList['forms'][number], 'id'>[]): JudgedList {
  return { name, forms: words.map((word, id) => ({ ...word, id })), sets: [...words.keys()], partial: [] }
}

/** Each language's meanings are dealt out anew. */
export function withShuffledConcepts({ name, forms }: JudgedList): JudgedList {
  const random = new Random(1)
  const all = [...new Set(forms.map(({ concept }) => concept))]
  const words = [...Map.groupBy(forms, ({ language }) => language).values()].flatMap((own) => {
    const dealt = random.shuffled(all)
    return own.map((form) => ({ ...form, concept: dealt[all.indexOf(form.concept)]! }))
  })
  return listOf(name, words)
}

/** One language of each list, with the concepts that at least half of them have by the same name. */
export function oneFromEach(lists: readonly JudgedList[], seed: number): JudgedList {
  const random = new Random(seed)
  const words = lists.flatMap(({ forms }, language) => {
    const chosen = forms[random.int(forms.length)]!.language
    return forms
      .filter((form) => form.language === chosen)
      .map((form) => ({
        ...form,
        language,
        concept: form.concept.toLowerCase().replace(/^(to|the) | ?\(.*/g, ''),
      }))
  })
  const shared = [...Map.groupBy(words, ({ concept }) => concept).values()].filter(
    (listed) => new Set(listed.map(({ language }) => language)).size >= lists.length / 2,
  )
  return listOf('strangers', shared.flat())
}
