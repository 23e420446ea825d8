import type { Word } from '../lexicon/cognates.ts'
import { kindOf } from '../phonology/ipa.ts'
import { editDistance } from '../alignment/pairwise.ts'
import { runningText, type Spelling } from './spelling.ts'

const isStress = (sound: string): boolean => sound === 'ˈ' || sound === 'ˌ'

/** What a voice must read for `transcribed`: the whole form, and what lies on each side of each boundary. */
export function textsFor(spelling: Spelling): string[] {
  const sides = spelling.boundaries.flatMap((_, index) => [
    runningText(spelling, 0, index + 1),
    runningText(spelling, index + 1),
  ])
  return [runningText(spelling), ...sides]
}

/** Voices write some long consonants double and others with a length mark. */
function withLengthMarks(sounds: Word): string[] {
  const joined: string[] = []
  for (const sound of sounds) {
    if (sound === joined.at(-1) && kindOf(sound) === 'consonant') joined[joined.length - 1] += 'ː'
    else joined.push(sound)
  }
  return joined
}

/**
 * The segments of a form, given the sounds of its `textsFor`. The form is read whole, so that Italian `amic+i` gets
 * its affricate. Each boundary then goes where the two sides are most like their readings alone. A silent morpheme
 * keeps its place as letters without a sound: French `chat+s` gives `ʃ a + s/`.
 */
export function transcribed(
  spelling: Spelling,
  [read = [], ...sides]: Word[],
  keepStress: boolean,
): string[] {
  const plain = (sounds: Word = []): Word => sounds.filter((sound) => !isStress(sound))
  const whole = keepStress ? read : plain(read)
  if (plain(whole).length === 0) return []
  let start = 0
  return spelling.parts.flatMap((part, index) => {
    const boundary = spelling.boundaries[index]
    const [before, after] = [plain(sides[2 * index]), plain(sides[2 * index + 1])]
    let [end, least] = [whole.length, Infinity]
    for (let cut = start; boundary && cut <= whole.length; cut++) {
      const cost =
        editDistance(plain(whole.slice(0, cut)), before) + editDistance(plain(whole.slice(cut)), after)
      // Of two cuts that fit as well, the better leaves no morpheme silent.
      const ranked = cost + (cut === start || cut === whole.length ? 0.5 : 0)
      if (ranked < least && !isStress(whole[cut - 1] ?? '')) [end, least] = [cut, ranked]
    }
    const sounds = withLengthMarks(whole.slice(start, end))
    start = end
    return [...(sounds.length > 0 ? sounds : [`${part || '∅'}/`]), ...(boundary ? [boundary] : [])]
  })
}
