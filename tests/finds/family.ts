import type { Word } from '../../src/core/lexicon/cognates.ts'
import { Random } from '../../src/core/math/random.ts'

/** An invented family whose words are long enough for a match to be more than chance. */
const changes: Record<string, Record<string, string>> = {
  North: { p: 'f', t: 's', a: 'o' },
  South: { k: 'h', i: 'e', m: 'n' },
  West: { p: 'b', t: 'd', u: 'y', k: 'ʔ' },
}

export const reflexOf = (root: Word, language: string): string[] =>
  root.map((sound) => changes[language]![sound] ?? sound)

export function wordsOf(count: number, random: Random): Word[] {
  const syllable = (): string[] => ['ptkmlwŋr'[random.int(8)]!, 'aiuə'[random.int(4)]!]
  return Array.from({ length: count }, () => [...syllable(), ...syllable(), ...syllable()])
}

export const roots: Word[] = [[...'patuki'], [...'limaŋə'], [...'kurəwa'], ...wordsOf(77, new Random(1))]
