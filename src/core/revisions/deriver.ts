import { cached } from '../cache.ts'
import { pathTo } from '../family/node.ts'
import { type Laws, parseLaws } from '../laws/parse.ts'
import { Phonology } from '../laws/phonology.ts'
import type { Word } from '../lexicon/cognates.ts'
import { cognatePart } from '../lexicon/evidence.ts'
import { covers } from '../lexicon/extent.ts'
import { readingsOf } from '../phonology/alternatives.ts'
import { syllableBreak } from '../phonology/segments.ts'
import { type Attestation, type Reconstruction, type Reflex, soundsIn, startOf } from './reconstruction.ts'
import { Runner, Stage } from './stages.ts'

/** What laws make of a set's protoform: of the reading that comes nearest to the reflex. */
export interface Outcome {
  result: Stage
  attested: Stage
  isRight: boolean
}

/** In segments. */
export const distanceOf = ({ result, attested }: Outcome): number => result.distanceTo(attested)

const attestedAs = cached((reflex: Word) => new Stage(reflex))

/** Runs any laws on one state of the protoforms. */
export class Deriver {
  readonly attestation: Attestation
  readonly protoforms: Reconstruction['protoforms']
  /** The symbols that revisions have given to tones, which are yet to be declared. */
  readonly tones: readonly string[]
  readonly #sounds: string[]
  readonly #readings = new Map<number, Word[]>()
  readonly #phonologies = new Map<number, Phonology>()
  readonly #runners = new Map<number, Runner>()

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
    const { form, spans } = this.attestation.sets.get(set)!
    const tokens = this.protoforms.get(form)!
    return cognatePart(
      spans ? tokens.filter((token, at) => covers(spans, at) && token !== syllableBreak) : tokens,
    )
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
    return parseLaws(text, this.phonology(language))
  }

  /** Takes words from the node down to a language, or only to its parent. */
  descent(laws: Reconstruction['laws'], language: number, toParent = false): (word: Word) => Stage {
    const path = pathTo(this.attestation.node, language).slice(0, toParent ? -1 : undefined)
    const [first = this.#runner(language).run(''), ...rest] = path.flatMap((id) =>
      laws.has(id) ? this.#runner(id).run(laws.get(id)!) : [],
    )
    return (word) => rest.reduce((stage, run) => run(stage.word), first(word))
  }

  /** Judges a witness's reflexes under some laws. */
  judge(laws: Reconstruction['laws'], language: number): (reflex: Reflex) => Outcome {
    const descend = this.descent(laws, language)
    return (descent) => {
      const attested = attestedAs(descent.reflex)
      const result = this.readings(startOf(descent))
        .map(descend)
        .reduce((best, other) => (other.distanceTo(attested) < best.distanceTo(attested) ? other : best))
      return { result, attested, isRight: result.isLike(attested) }
    }
  }

  #runner(language: number): Runner {
    if (!this.#runners.has(language)) {
      const stages = this.attestation.stagesOf(language)
      this.#runners.set(
        language,
        new Runner(stages, this.phonology(language), this.inventory(language), this.tones),
      )
    }
    return this.#runners.get(language)!
  }
}
