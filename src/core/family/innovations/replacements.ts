import type { Word } from '../../lexicon/cognates.ts'
import { spell } from '../../phonology/segments.ts'
import { type Innovation, type Observation, sharersOf, unobserved } from './innovation.ts'

/** A cognate set, as far as the choice of words is concerned. */
export interface Etymon {
  set: number
  gloss: string
  /** As it is written, with its asterisk. */
  protoform: string | null
  /** Whether a language outside the node has it, which makes it a retention. */
  isOlder: boolean
  /** One for each language, or null. */
  words: (Word | null)[]
}

/** A gloss under which the node has more words than this names no one meaning. */
const mostSynonyms = 2

/** The senses that a gloss lists, without its remarks in brackets. “A kind of fish” is none. */
function sensesOf({ gloss }: Etymon): string[] {
  return gloss
    .normalize('NFC')
    .toLowerCase()
    .replace(/\([^()]*\)/g, '')
    .split(/[,;]/)
    .map((sense) => sense.trim().replace(/^(?:to be|to|be|the|an?) /, ''))
    .filter((sense) => sense !== '' && !/\b(?:(?:kind|type|sort) of|species|sp\b)/.test(sense))
}

function observe(
  novel: Etymon,
  old: readonly Etymon[],
  all: readonly Etymon[],
  language: number,
): Observation {
  const seen = (state: Observation['state'], among: readonly Etymon[]): Observation | undefined => {
    const found = among.find(({ words }) => words[language])
    return found && { state, reflex: spell(found.words[language]!), sets: [found.set] }
  }
  // A third word may have replaced the new one in its turn.
  return seen('shared', [novel]) ?? seen('absent', old) ?? seen('obscured', all) ?? unobserved
}

/** Sets without a protoform that have taken the place of the node's word for their meaning. */
export function replacementsOf(etyma: readonly Etymon[]): Innovation[] {
  const senses = etyma.flatMap((etymon) => sensesOf(etymon).map((sense) => ({ sense, etymon })))
  const bySense = Map.groupBy(senses, ({ sense }) => sense)
  return etyma.flatMap((novel): Innovation | [] => {
    if (novel.protoform || novel.isOlder) return []
    const synonyms = sensesOf(novel).map((sense) => bySense.get(sense)!.map(({ etymon }) => etymon))
    const all = [...new Set(synonyms.flat())]
    const old = all.filter(({ protoform }) => protoform)
    if (old.length === 0 || old.length > mostSynonyms) return []
    const observations = novel.words.map((_, language) => observe(novel, old, all, language))
    const sharers = sharersOf({ observations })
    // A word that mostly stands beside the old one has replaced nothing.
    const keeping = sharers.filter((language) => old.some(({ words }) => words[language]))
    if (sharers.length < 2 || keeping.length * 2 >= sharers.length) return []
    const typical = sharers
      .map((language) => observations[language]!.reflex)
      .sort((left, right) => left.length - right.length)
    const former = old.map(({ protoform }) => protoform).join(', ')
    const label = `${typical[typical.length >> 1]} replaces ${former} ‘${novel.gloss}’`
    return { kind: 'word', label, process: 'replaced word', frequency: 'common', sounds: [], observations }
  })
}
