import { openPlaces, withOpenPlaces } from '../lexicon/brackets.ts'
import type { Word } from '../lexicon/cognates.ts'
import type { Written } from '../lexicon/corrections.ts'
import { sameWord } from '../lexicon/evidence.ts'
import { type Reader, textAfter } from '../lexicon/respelling.ts'
import { optionsOf, tokenFor } from '../phonology/alternatives.ts'
import { type Orthography, write } from '../profiles/orthography.ts'

/**
 * A protoform once it has these tokens, which are as `withOpenPlaces` gives them. Its text changes only where it must.
 * If its own brackets can no longer say what is open, as `[iu]` cannot once one of them is a consonant, it is written anew.
 */
export function rewritten(old: Written, tokens: Word, read: Reader, orthography: Orthography): Written {
  const segments = [...tokens]
  for (const { start, end } of openPlaces(old)) {
    if (withOpenPlaces(old)[start] === old.segments[start]) continue
    const options = optionsOf(tokens[start]!).filter(({ length }) => length > 0)
    const fitting = [options.flat(), options[0]!].filter(({ length }) => length === end - start)
    const isChoice = optionsOf(old.segments[start]!).length > 1
    segments.splice(
      start,
      end - start,
      ...(isChoice ? [tokenFor(options)] : (fitting[0] ?? tokens.slice(start, end))),
    )
  }
  const letters = (sound: string): string => write([sound], orthography)
  const kept = { text: textAfter(old.text, old.segments, segments, read, letters), segments }
  if (!segments.includes('') && sameWord(withOpenPlaces(kept), tokens)) return kept
  const whole = tokens.filter(Boolean)
  return { text: (old.text.startsWith('*') ? '*' : '') + write(whole, orthography), segments: whole }
}
