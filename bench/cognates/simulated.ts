import type { ListedForm } from '../../src/core/cognates/wordlist.ts'
import { Random } from '../../src/core/math/random.ts'
import type { JudgedList } from './lists.ts'

const consonants = [...'ptkbdgmnŋlrshfvwjʔ']
const vowels = [...'aeiouə']

/** A family in which each language branches off an earlier one, with a sound change and some words replaced. */
export function simulated(languages: number, concepts: number, seed = 1): JudgedList {
  const random = new Random(seed)
  const any = (sounds: readonly string[]): string => sounds[random.int(sounds.length)]!
  let coined = 0
  const coin = (): { set: number; segments: string[] } => ({
    set: coined++,
    segments: Array.from({ length: 2 + random.int(2) }, () => [any(consonants), any(vowels)]).flat(),
  })
  const lexicons = [Array.from({ length: concepts }, coin)]
  while (lexicons.length < languages) {
    const changes = new Map([consonants, consonants, vowels].map((sounds) => [any(sounds), any(sounds)]))
    const inherited = lexicons[random.int(lexicons.length)]!.map(({ set, segments }) => ({
      set,
      segments: segments.map((sound) => changes.get(sound) ?? sound),
    }))
    lexicons.push(inherited.map((word) => (random.next() < 0.15 ? coin() : word)))
  }
  const forms = lexicons.flatMap((words, language) =>
    words.map(({ segments }, at): ListedForm => {
      return { id: language * concepts + at, language, concept: `concept ${at}`, segments, loan: false }
    }),
  )
  return {
    name: `${languages} by ${concepts}`,
    forms,
    sets: lexicons.flat().map(({ set }) => set),
    partial: [],
  }
}
