import { editDistance } from '../alignment/pairwise.ts'
import { pathTo } from '../family/node.ts'
import { applyLaws } from '../laws/derive.ts'
import { type Laws, parseLaws } from '../laws/parse.ts'
import { keyOf, Phonology, soundsAlike } from '../laws/phonology.ts'
import type { Word } from '../lexicon/cognates.ts'
import { positedPart } from '../lexicon/evidence.ts'
import { readingsOf } from '../phonology/alternatives.ts'
import { isBoundary } from '../phonology/segments.ts'
import { type Attestation, type Reconstruction, type Reflex, soundsIn, startOf } from './reconstruction.ts'

/** What laws make of a set's protoform: of the reading that comes nearest to the reflex. */
export interface Outcome {
  result: Word
  isRight: boolean
  /** In segments, from the reflex. */
  distance: number
}

/** Laws are read anew beyond this many texts. */
const mostTexts = 400

const soundsOf = (word: Word): Word => word.filter((token) => !isBoundary(token)).map(keyOf)

/** Runs any laws on one state of the protoforms, and remembers what each text made of each word. */
export class Deriver {
  readonly attestation: Attestation
  readonly protoforms: Reconstruction['protoforms']
  /** The symbols that revisions have given to tones, which are yet to be declared. */
  readonly tones: readonly string[]
  readonly #sounds: string[]
  readonly #readings = new Map<number, Word[]>()
  readonly #phonologies = new Map<number, Phonology>()
  readonly #branches = new Map<string, { laws: Laws; results: Map<string, Word> }>()

  constructor(
    attestation: Attestation,
    protoforms: Reconstruction['protoforms'],
    tones: readonly string[] = [],
  ) {
    this.tones = tones
    this.attestation = attestation
    this.protoforms = protoforms
    this.#sounds = [...new Set([...protoforms.values()].flat())].flatMap(soundsIn)
  }

  /** The cognate part of a set's protoform, with the places that it leaves open. */
  protoformOf(set: number): Word {
    const { form, coverage } = this.attestation.sets.get(set)!
    const { text } = this.attestation.forms.get(form)!
    return positedPart({ text, segments: this.protoforms.get(form)! }, coverage)
  }

  readings(set: number): Word[] {
    if (!this.#readings.has(set)) this.#readings.set(set, readingsOf(this.protoformOf(set)))
    return this.#readings.get(set)!
  }

  /** The segments of a language and of its ancestors up to the node, the lowest first. */
  inventory(language: number): string[] {
    const { node, soundsOf } = this.attestation
    const line = language === node.proto ? [] : pathTo(node, language).reverse()
    return [...line.flatMap((id) => [...soundsOf(id)]), ...this.#sounds]
  }

  phonology(language: number): Phonology {
    if (!this.#phonologies.has(language))
      this.#phonologies.set(
        language,
        new Phonology(this.inventory(language), this.attestation.features, { tones: this.tones }),
      )
    return this.#phonologies.get(language)!
  }

  read(language: number, text: string): Laws {
    return this.#branch(language, text).laws
  }

  /** Takes words from the node down to a language, or only to its parent. */
  descent(laws: Reconstruction['laws'], language: number, toParent = false): (word: Word) => Word {
    const branches = pathTo(this.attestation.node, language)
      .slice(0, toParent ? -1 : undefined)
      .flatMap((id) => (laws.get(id) ? this.#branch(id, laws.get(id)!) : []))
    return (start) =>
      branches.reduce((word, { laws, results }) => {
        const key = word.join(' ')
        if (!results.has(key))
          results.set(
            key,
            applyLaws(laws, word).result.map(({ segment }) => segment),
          )
        return results.get(key)!
      }, start)
  }

  /** Judges a witness's reflexes under some laws. */
  judge(laws: Reconstruction['laws'], language: number): (reflex: Reflex) => Outcome {
    const descend = this.descent(laws, language)
    return ({ reflex, ...from }) =>
      this.readings(startOf(from))
        .map((reading): Outcome => {
          const result = descend(reading)
          if (soundsAlike(result, reflex)) return { result, isRight: true, distance: 0 }
          let distance: number | undefined
          return {
            result,
            isRight: false,
            // Most callers only ask whether it is derived.
            get distance() {
              return (distance ??= Math.max(1, editDistance(soundsOf(result), soundsOf(reflex))))
            },
          }
        })
        .reduce((best, outcome) => (outcome.distance < best.distance ? outcome : best))
  }

  #branch(language: number, text: string): { laws: Laws; results: Map<string, Word> } {
    const key = `${language} ${text}`
    if (!this.#branches.has(key)) {
      if (this.#branches.size >= mostTexts) this.#branches.clear()
      this.#branches.set(key, { laws: parseLaws(text, this.phonology(language)), results: new Map() })
    }
    return this.#branches.get(key)!
  }
}
