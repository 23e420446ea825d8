import type { Summary } from '../../core/cognates/wordlist.ts'
import { someOf } from '../../core/family/placement.ts'

/** Why nothing can be compared, with what to do about it. Null if something can. */
export function obstacleIn({ languages, unused }: Summary): string | null {
  if (languages >= 2) return null
  if (unused.noGloss.length > 0)
    return 'Forms are compared under their meanings, and too few have one. Give each a gloss, or import the file again and mark its column of concepts.'
  if (unused.noSegments.length > 0)
    return 'Forms are compared by their sounds, and too few have segments. Fill them in, or choose another transcription.'
  return languages === 1
    ? 'Cognates are found between languages, and only one has forms. Add the wordlist of a second language.'
    : 'There are no forms of attested languages. Import a wordlist: a form, its language and its meaning are enough.'
}

/** What to know before trusting the suggestions. */
export function cautionsIn(summary: Summary, nameOf: (language: number) => string): string[] {
  const { likeness, isolates, hasSoundClasses } = summary
  const cautions: string[] = []
  if (likeness === 'chance')
    cautions.push(
      'The likeness between these languages is no more than chance. Any group here may be a coincidence.',
    )
  else if (likeness === 'untested')
    cautions.push(
      'There are too few words to tell likeness from chance, or to learn correspondences. Add more concepts.',
    )
  else if (isolates.length > 0)
    cautions.push(
      `The likeness of ${someOf(isolates.map(nameOf))} to the other languages is no more than chance.`,
    )
  if (!hasSoundClasses)
    cautions.push(
      'The sounds of this script are unknown, so only its signs are compared. A transcription in IPA would do better.',
    )
  return cautions
}

/** The forms that are not compared. */
export function omissionsIn({ unused: { noGloss, noSegments } }: Summary): string[] {
  const about = ({ length }: number[], lack: string): string[] =>
    length === 0
      ? []
      : [`${length.toLocaleString('en')} ${length === 1 ? 'form has' : 'forms have'} no ${lack}`]
  return [...about(noGloss, 'gloss'), ...about(noSegments, 'segments')]
}
