import { Random } from '../../src/core/math/random.ts'

const syllables = [...'pklr'].flatMap((consonant) => [...'aiu'].map((vowel) => consonant + vowel))
const words = new Random(1)
  .shuffled(syllables.flatMap((first) => syllables.map((second) => first + second)))
  .slice(0, 60)

/** An invented family, with its protoforms as someone `posits` them. North turns k into tʃ before i. */
export function tableWith(posits: (word: string, row: number) => string): string {
  const rows = words.map((word, row) => [
    word,
    posits(word, row),
    word.replaceAll('ki', 'tʃi').replaceAll('l', 'n'),
    word,
    word.replaceAll('p', 'f').replaceAll('r', 'z'),
  ])
  return [['Gloss', 'Proto', 'North', 'South', 'West'], ...rows].map((row) => row.join('\t')).join('\n')
}
