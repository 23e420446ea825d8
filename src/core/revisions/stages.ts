// A revision is judged by running many texts that differ in a line or two. What a rule does to a word is worked out once.
import { editDistance } from '../alignment/pairwise.ts'
import { applyRule } from '../laws/derive.ts'
import { parseLaws } from '../laws/parse.ts'
import { keyOf, type Phone, type Phonology } from '../laws/phonology.ts'
import { lawLimits, type Rule } from '../laws/rule.ts'
import type { Word } from '../lexicon/cognates.ts'
import { isBoundary } from '../phonology/segments.ts'
import { definesClass, linesOf } from './law-text.ts'

/** A word at any point of a derivation. */
export class Stage {
  readonly word: Word
  /** By the number of a rule, what that makes of it. */
  readonly next: (Stage | undefined)[] = []
  #sounds: { keys: Word; whole: string } | undefined
  #distances: Map<Stage, number> | undefined

  constructor(word: Word) {
    this.word = word
  }

  get sounds(): { keys: Word; whole: string } {
    if (this.#sounds) return this.#sounds
    const sounds = this.word.filter((token) => !isBoundary(token))
    return (this.#sounds = { keys: sounds.map(keyOf), whole: keyOf(sounds.join('')) })
  }

  /** As `soundsAlike`. */
  isLike(other: Stage): boolean {
    return this === other || this.sounds.whole === other.sounds.whole
  }

  distanceTo(other: Stage): number {
    if (this.isLike(other)) return 0
    const known = (this.#distances ??= new Map())
    if (!known.has(other)) known.set(other, Math.max(1, editDistance(this.sounds.keys, other.sounds.keys)))
    return known.get(other)!
  }
}

/** The words and rules that have been met on one branch. It holds whatever the protoforms and the laws become. */
export class Stages {
  readonly #stages = new Map<string, Stage>()
  readonly #rules = new Map<string, number>()

  get size(): number {
    return this.#stages.size * this.#rules.size
  }

  /** A word with one of the `tones` is not the word in which that symbol is a sound. */
  of(word: Word, tones: readonly string[] = []): Stage {
    const key =
      tones.length > 0
        ? [...word, '', ...tones.filter((tone) => word.includes(tone))].join(' ').trimEnd()
        : word.join(' ')
    let stage = this.#stages.get(key)
    if (!stage) this.#stages.set(key, (stage = new Stage(word)))
    return stage
  }

  numberOf(signature: string): number {
    if (!this.#rules.has(signature)) this.#rules.set(signature, this.#rules.size)
    return this.#rules.get(signature)!
  }
}

/** Runs texts of laws on one branch, as `applyLaws` does. */
export class Runner {
  readonly #stages: Stages
  readonly #phonology: Phonology
  readonly #inventory: string
  readonly #tones: readonly string[]
  readonly #rules = new Map<string, { rule: Rule; number: number } | null>()

  constructor(stages: Stages, phonology: Phonology, inventory: readonly string[], tones: readonly string[]) {
    this.#stages = stages
    this.#phonology = phonology
    this.#inventory = [...new Set(inventory)].sort().join(' ')
    this.#tones = tones
  }

  /** Once the laws prove too much work for one word, they leave the others as they are. */
  run(text: string): (word: Word) => Stage {
    let classes = ''
    const rules = linesOf(text).flatMap((line) => {
      if (!definesClass(line)) return this.#read(`${classes}${line}`) ?? []
      classes += `${line}\n`
      return []
    })
    let isStopped = false
    return (word) => {
      const budget = { left: lawLimits.comparisons }
      let stage = this.#stages.of(word, this.#tones)
      let phones: readonly Phone[] | undefined
      for (const { rule, number } of isStopped ? [] : rules) {
        let next = stage.next[number]
        if (!next) {
          const result = applyRule(
            this.#phonology,
            rule,
            (phones ??= this.#phonology.phones(stage.word)),
            budget,
          )
          if ((isStopped = budget.left < 0)) break
          next =
            result === phones
              ? stage
              : this.#stages.of(
                  result.map(({ segment }) => segment),
                  this.#tones,
                )
          stage.next[number] = next
        }
        if (next !== stage) phones = undefined
        stage = next
      }
      return stage
    }
  }

  /** A rule's signature has all that its effect owes to the inventory: what its capitals mean, and the sounds that it writes. */
  #read(text: string): { rule: Rule; number: number } | null {
    if (!this.#rules.has(text)) {
      const [rule] = parseLaws(text, this.#phonology).rules
      const capitals = (text.match(/\p{Lu}/gu) ?? []).map((letter) => this.#phonology.has(letter))
      const tones = this.#tones.filter((tone) => text.includes(tone))
      const written = rule?.output.map((output) => {
        if (output.type === 'copy') return output.bundle.length > 0 && this.#inventory
        return (output.type === 'sounds' ? output.phones : output.options.flat()).map(
          ({ segment }) => segment,
        )
      })
      const signature = JSON.stringify([text, capitals, tones, written])
      this.#rules.set(text, rule ? { rule, number: this.#stages.numberOf(signature) } : null)
    }
    return this.#rules.get(text)!
  }
}
