import { soundOf } from '../phonology/sound-classes.ts'
import type { Detector, ListedForm, Parts, SuggestedGroup, Wordlist } from './wordlist.ts'

function skeleton({ segments }: ListedForm): string {
  const consonants = segments.map(soundOf).filter(({ kind }) => kind === 'consonant')
  return consonants.slice(0, 2).reduce((key, { soundClass }) => `${key}/${soundClass}`, '')
}

/** Groups forms by their first two consonant classes. `progress` is told the share of the work that is done. */
export function createDetector(
  first: Wordlist,
  { parts = 'auto' }: { parts?: Parts } = {},
  progress?: (done: number) => void,
): Detector {
  let wordlist = first
  const usable = (): ListedForm[] => wordlist.forms.filter((form) => form.concept && form.segments.length > 0)
  progress?.(1)
  return {
    update: (next) => void (wordlist = next),
    suggestions() {
      const sets = new Map(wordlist.judgements.map(({ form, set }) => [form, set]))
      const concepts = new Map<string, Map<number | string, SuggestedGroup>>()
      for (const form of usable()) {
        const groups = concepts.get(form.concept) ?? new Map<number | string, SuggestedGroup>()
        const set = sets.get(form.id) ?? null
        const key = set ?? (form.loan ? `${form.id}` : skeleton(form))
        const group = groups.get(key) ?? { set, members: [] }
        group.members.push({ form: form.id, spans: null, isJudged: set !== null, confidence: 0.5 })
        concepts.set(form.concept, groups.set(key, group))
      }
      return [...concepts]
        .map(([concept, found]) => {
          const groups = [...found.values()]
          const priority = groups.filter(({ set }) => set === null).length
          return { concept, groups, words: groups, confidence: 0.5, priority }
        })
        .sort((one, other) => other.priority - one.priority)
    },
    reasons: () => [],
    findings: () => [],
    summary: () => ({
      parts: parts === 'auto' ? 'whole' : parts,
      languages: new Set(usable().map(({ language }) => language)).size,
      concepts: new Set(usable().map(({ concept }) => concept)).size,
      likeness: 'untested',
      isolates: [],
      unused: {
        noGloss: wordlist.forms.filter(({ concept }) => !concept).map(({ id }) => id),
        noSegments: wordlist.forms
          .filter((form) => form.concept && !form.segments.length)
          .map(({ id }) => id),
      },
      hasSoundClasses: true,
    }),
  }
}
