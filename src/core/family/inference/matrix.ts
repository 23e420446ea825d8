import { conceptOf, conceptSpeller, type Dataset, isStanding } from '../../lexicon/dataset.ts'
import { familyIn } from '../dataset-tree.ts'

/** Which languages have which cognate sets. Languages go by their position in `languages`. */
export interface CognateMatrix {
  languages: string[]
  /** A row of states for each set: 1 for a member, 0 for a language with another word, and ? for one with none. */
  sets: { code: string; concept: string; states: ('0' | '1' | '?')[] }[]
  /** For each concept and language, the sets of its words. Null where it has no word, loans and doubtful cognates aside. */
  words: (number[] | null)[][]
  /** False for an etymological dictionary, which mostly does not say what a language has in place of a cognate. */
  sharesConcepts: boolean
  loans: number
}

/** The least share of the absences that must be explained by another word. */
const explained = 0.25

/** The indexes of the attested languages that take part. A proto-language at the root is none, whatever it is marked as. */
export function attestedIn(dataset: Dataset): number[] {
  const family = familyIn(dataset)
  return family.languages.flatMap(({ id, reconstructed, excluded }) =>
    reconstructed || excluded || (id === family.target && family.parentOf(id) === null) ? [] : id,
  )
}

/** A loan is no member of its set, but shows that its language has another word. A doubtful member is unknown. */
export function cognateMatrix({ languages, forms, sets }: Dataset, chosen: readonly number[]): CognateMatrix {
  const positions = new Map(chosen.map((language, position) => [language, position]))
  const concepts = new Map<string, { recorded: Set<number>; words: (number[] | null)[] }>()
  function record(concept: string, language: number): (number[] | null)[] {
    const entry = concepts.get(concept) ?? { recorded: new Set(), words: chosen.map(() => null) }
    concepts.set(concept, entry).get(concept)!.recorded.add(language)
    return entry.words
  }

  const spelled = conceptSpeller()
  const inSets = new Set<number>()
  const columns = sets.flatMap((set, index) => {
    const members = set.members.flatMap((member) => {
      const { language, loan = false } = forms[member.form]!
      const meaning = conceptOf(forms[member.form]!) || set.gloss
      inSets.add(member.form)
      if (!positions.has(language) || !isStanding(member)) return []
      // A set without a meaning is a concept of its own.
      const concept = meaning && meaning !== '?' ? spelled(meaning) : `\t${index}`
      return { language: positions.get(language)!, concept, isSure: !loan && !member.doubtful, loan }
    })
    for (const { language, concept, isSure } of members) {
      const words = record(concept, language)
      if (isSure) (words[language] ??= []).push(index)
    }
    if (!members.some(({ isSure }) => isSure)) return []
    const [commonest] = [...Map.groupBy(members, ({ concept }) => concept)].sort(
      ([, one], [, other]) => other.length - one.length,
    )
    return { code: set.code, concept: commonest![0], members }
  })
  for (const [index, form] of forms.entries()) {
    const { language, loan } = form
    const concept = spelled(conceptOf(form))
    // That an entry of a dictionary is in no set is not a judgement.
    if (form.senses && !form.concept) continue
    if (inSets.has(index) || !positions.has(language) || !concepts.has(concept)) continue
    const words = record(concept, positions.get(language)!)
    if (!loan) words[positions.get(language)!] ??= []
  }

  const counts = { '0': 0, '1': 0, '?': 0 }
  const coded = columns.map(({ code, concept, members }) => {
    const states = chosen.map((_, language): '0' | '1' | '?' =>
      concepts.get(concept)!.recorded.has(language) ? '0' : '?',
    )
    for (const { language, loan } of members) if (!loan) states[language] = '?'
    for (const { language, isSure } of members) if (isSure) states[language] = '1'
    for (const state of states) counts[state]++
    return { code, concept: concept.startsWith('\t') ? '' : concept, states }
  })
  return {
    languages: chosen.map((language) => languages[language]!.name),
    sets: coded,
    words: [...concepts.values()].map(({ words }) => words),
    sharesConcepts: counts['0'] >= explained * (counts['0'] + counts['?']),
    loans: forms.filter(({ language, loan }) => loan && positions.has(language)).length,
  }
}
