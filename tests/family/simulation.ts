import { Random } from '../../src/core/math/random.ts'

interface Simulated {
  /** A wide TSV, whose proto-language is named Proto. */
  table: string
  /** The true subgroups, by the names of their languages. */
  clades: string[][]
}

type Change = [from: RegExp, to: string]

/** Changes that any branch may make, and that several therefore do. */
const common: Change[] = [
  [/h/g, ''],
  [/s/g, 'h'],
  [/p/g, 'f'],
  [/f/g, 'h'],
  [/(?<=...)[aeiou]$/g, ''],
  [/l/g, 'r'],
  [/r/g, 'l'],
  [/k/g, 'ʔ'],
  [/(?<=[aeiou])t(?=[aeiou])/g, 'd'],
  [/k(?=[ie])/g, 'ʃ'],
  [/t(?=i)/g, 's'],
  [/ŋ/g, 'n'],
  [/w/g, 'v'],
  [/e/g, 'i'],
  [/o/g, 'u'],
]
const [consonants, vowels] = [[...'ptkbdgmnŋshlrw'], [...'aeiou']]

/**
 * A family that descends along a random tree. Each branch makes up to two common changes and one of any kind, and replaces
 * some words. Each language then lacks a share of its words, and has an irregular sound in a few.
 */
export function simulatedFamily(
  seed: number,
  { languages = 12, meanings = 200, missing = 0.3, replaced = 0.03 } = {},
): Simulated {
  const random = new Random(seed)
  const pick = <Item>(items: readonly Item[]): Item => items[random.int(items.length)]!
  const coin = (): string =>
    Array.from({ length: 2 + random.int(2) }, () => pick(consonants) + pick(vowels)).join('')
  const sets: { meaning: number; forms: Map<string, string> }[] = []
  const newWord = (meaning: number) => ({ set: sets.push({ meaning, forms: new Map() }) - 1, form: coin() })
  const clades: string[][] = []

  function descend(names: string[], inherited: ReturnType<typeof newWord>[]): void {
    const from = pick(consonants)
    const pattern = pick([from, `^${from}`, `${from}(?=[ie])`, `${from}(?=[ou])`])
    const changes = [
      ...Array.from({ length: random.int(3) }, () => pick(common)),
      [new RegExp(pattern, 'g'), pick(consonants)] as Change,
    ]
    const words = inherited.map(({ set, form }, meaning) =>
      random.next() < replaced
        ? newWord(meaning)
        : { set, form: changes.reduce((word, change) => word.replace(...change), form) },
    )
    if (names.length > 1) return (clades.push(names), divide(names, words))
    for (const { set, form } of words) {
      const slipped = random.next() < 0.05 ? form.replace(/[aeiou]/, pick(vowels)) : form
      if (random.next() >= missing) sets[set]!.forms.set(names[0]!, slipped)
    }
  }
  function divide(names: string[], words: ReturnType<typeof newWord>[]): void {
    const cut = 1 + random.int(names.length - 1)
    for (const part of [names.slice(0, cut), names.slice(cut)]) descend(part, words)
  }

  const names = Array.from({ length: languages }, (_, index) => `Lect${index + 1}`)
  const proto = Array.from({ length: meanings }, (_, meaning) => newWord(meaning))
  for (const { set, form } of proto) sets[set]!.forms.set('Proto', form)
  divide(random.shuffled(names), proto)
  const columns = ['Proto', ...names]
  const rows = sets
    .filter(({ forms }) => forms.size > 0)
    .map(({ meaning, forms }) => [`meaning ${meaning + 1}`, ...columns.map((name) => forms.get(name) ?? '')])
  return { table: [['Gloss', ...columns], ...rows].map((row) => `${row.join('\t')}\n`).join(''), clades }
}
