import { cached } from '../../../core/cache.ts'
import type { Wordlist } from '../../../core/cognates/wordlist.ts'
import { pathTo, type ProtoNode } from '../../../core/family/node.ts'
import { derive } from '../../../core/laws/derive.ts'
import { parseLaws } from '../../../core/laws/parse.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { loadFeatureTable } from '../../feature-table.ts'

/** The sound laws below the project's proto-language, by the language that they lead to. */
export interface SoundLaws {
  node: ProtoNode
  texts: Map<number, string>
}

type Deriver = (protoform: Word) => Record<number, Word>

/** It remembers its answers, since a judgement changes neither the laws nor the sounds. */
const deriverOf = cached(
  (_owner: object, { node, texts }: SoundLaws, sounds: string[]): Deriver => {
    const phonology = new Phonology(sounds, loadFeatureTable)
    const laws = new Map([...texts].map(([language, text]) => [language, parseLaws(text, phonology)]))
    const lines = node.witnesses
      .map((language) => ({ language, line: pathTo(node, language).flatMap((id) => laws.get(id) ?? []) }))
      .filter(({ line }) => line.length > 0)
    const known = new Map<string, Record<number, Word>>()
    return (protoform) => {
      const key = protoform.join(' ')
      if (!known.has(key)) {
        const reflexes = lines.map(({ language, line }) => [
          language,
          line.reduce((word, branch) => derive(branch, word).result, protoform),
        ])
        known.set(key, Object.fromEntries(reflexes) as Record<number, Word>)
      }
      return known.get(key)!
    }
  },
  (_owner, { node, texts }, sounds) => [JSON.stringify([node, [...texts], sounds])],
)

/** Gives each protoform its reflexes in the languages that have laws. They are kept for as long as `owner` is. */
export function withDerived(owner: object, wordlist: Wordlist, laws: SoundLaws): Wordlist {
  const { forms, protoforms } = wordlist
  if (laws.texts.size === 0 || protoforms.length === 0) return wordlist
  const sounds = new Set([...forms, ...protoforms].flatMap(({ segments }) => segments))
  const reflexesOf = deriverOf(owner, laws, [...sounds])
  return {
    ...wordlist,
    protoforms: protoforms.map((each) => ({ ...each, derived: reflexesOf(each.segments) })),
  }
}
