import { pathTo } from '../family/node.ts'
import { sum } from '../math/numbers.ts'
import { type Deriver, distanceOf, type Outcome } from './deriver.ts'
import { LawText } from './law-text.ts'
import { type Reconstruction, type Reflex, startOf } from './reconstruction.ts'

/** A reflex below a branch. */
export interface Case extends Reflex {
  language: number
}

/** Capitals that name a class only as long as no sound is written so. */
const classesSpelledOut: Record<string, string> = { N: '[nasal C]', T: '[tone]' }

/** The laws that first meet a node's protoforms on the way to some witnesses, before and after the protoforms change. */
export class Branch {
  readonly language: number
  readonly cases: readonly Case[]
  readonly text: LawText
  /** Whether neither it nor any branch below has laws. It then gets none that would only bring a reflex nearer. */
  readonly isBare: boolean
  /** Judges a reflex as it was. */
  readonly before: (reflex: Case) => Outcome
  readonly #hasOtherCapitals: boolean
  readonly #laws: Reconstruction['laws']
  readonly #derivers: readonly [before: Deriver, after: Deriver]

  constructor(language: number, laws: Reconstruction['laws'], derivers: readonly [Deriver, Deriver]) {
    const { node, reflexes } = derivers[0].attestation
    const below = [...reflexes.keys()].filter((witness) => pathTo(node, witness).includes(language))
    this.language = language
    this.cases = below.flatMap((id) => reflexes.get(id)!.map((reflex) => ({ ...reflex, language: id })))
    this.text = new LawText(laws.get(language) ?? '', derivers[0].phonology(language))
    this.isBare = ![...laws.keys()].some((id) => pathTo(node, id).includes(language))
    const [old, now] = derivers.map((deriver) => new Set(deriver.inventory(language)))
    this.#hasOtherCapitals = [...old!.symmetricDifference(now!)].some((sound) => /^\p{Lu}/u.test(sound))
    this.#laws = laws
    this.#derivers = derivers
    this.before = judgeOf(derivers[0], laws)
  }

  /** Lines as they must be written now that some capitals have ceased to be sounds, and others have become so. */
  finished(lines: readonly string[]): string {
    const [before, after] = this.#derivers.map((deriver) => deriver.phonology(this.language))
    const classes = Object.entries(classesSpelledOut).filter(
      ([name]) => after!.has(name) && !before!.has(name),
    )
    const starred = (sound: string): string | undefined =>
      /^\p{Lu}/u.test(sound) && before!.has(sound) && !after!.has(sound) ? `*${sound}` : undefined
    if (!this.#hasOtherCapitals) return lines.join('\n')
    const own = new Set(this.text.lines)
    return lines
      .map((line) =>
        /\p{Lu}/u.test(line)
          ? this.text.replaced(line, starred, own.has(line) ? Object.fromEntries(classes) : {})
          : line,
      )
      .join('\n')
  }

  /** Judges reflexes by the new protoforms and these lines. */
  after(lines: readonly string[]): (reflex: Case) => Outcome {
    return judgeOf(this.#derivers[1], new Map(this.#laws).set(this.language, this.finished(lines)))
  }

  /** The reflexes in sets that have one of these sounds, before or after. */
  casesWith(sounds: readonly string[]): Case[] {
    const has = (deriver: Deriver, set: number): boolean =>
      deriver.readings(set).some((word) => word.some((sound) => sounds.includes(sound)))
    return this.cases.filter((each) => this.#derivers.some((deriver) => has(deriver, startOf(each))))
  }

  /** The lines that derive most of some reflexes, and then come nearest to the rest. Among equals, the first. */
  best(
    candidates: readonly (readonly string[])[],
    cases: readonly Case[],
    byNearness = !this.isBare,
  ): readonly string[] {
    const distinct = [...new Map(candidates.map((lines) => [lines.join('\n'), lines])).values()]
    if (distinct.length === 1) return distinct[0]!
    const scored = distinct.map((lines) => {
      const outcomes = cases.map(this.after(lines))
      return { lines, outcomes, right: outcomes.filter(({ isRight }) => isRight).length }
    })
    const most = Math.max(...scored.map(({ right }) => right))
    const leaders = scored.filter(({ right }) => right === most)
    if (!byNearness || leaders.length === 1) return leaders[0]!.lines
    const distances = leaders.map(({ outcomes }) => sum(outcomes.map(distanceOf)))
    return leaders[distances.indexOf(Math.min(...distances))]!.lines
  }
}

function judgeOf(deriver: Deriver, laws: Reconstruction['laws']): (reflex: Case) => Outcome {
  const judges = new Map<number, (reflex: Reflex) => Outcome>()
  return (reflex) => {
    if (!judges.has(reflex.language)) judges.set(reflex.language, deriver.judge(laws, reflex.language))
    return judges.get(reflex.language)!(reflex)
  }
}

/** The laws once `revise` has been at each first branch. A subgroup without forms or laws is passed through. */
export function revisedLaws(
  laws: Reconstruction['laws'],
  derivers: readonly [before: Deriver, after: Deriver],
  revise: (branch: Branch) => readonly string[],
): Reconstruction['laws'] {
  const { node, reflexes } = derivers[0].attestation
  const speaks = (id: number): boolean => laws.has(id) || Boolean(reflexes.get(id)?.length)
  const firsts = Object.keys(node.parents).flatMap((id) => pathTo(node, Number(id)).find(speaks) ?? [])
  const revised = new Map(laws)
  for (const language of new Set(firsts)) {
    const branch = new Branch(language, laws, derivers)
    const text = branch.finished(revise(branch))
    if (text.trim() === '') revised.delete(language)
    else revised.set(language, text)
  }
  return revised
}
