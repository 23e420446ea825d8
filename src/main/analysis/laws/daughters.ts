import { cached } from '../../../core/cache.ts'
import { type Derivation, derive } from '../../../core/laws/derive.ts'
import { type Laws, parseLaws } from '../../../core/laws/parse.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { cognatePart, isInherited } from '../../../core/lexicon/evidence.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import type { Replica } from '../replica.ts'

/** An inherited reflex with its set's preferred protoform, accepted or draft. */
export interface Descent {
  set: number
  name: string
  protoform: Word
  reflex: Word
  doubtful: boolean
}

/** By language, the segments of its inherited forms and its descents. */
const materialOf = cached(
  ({ sets, settings: { node } }: Replica) => {
    const material = new Map(
      [node.proto, ...node.witnesses].map((id) => [
        id,
        { sounds: new Set<string>(), descents: [] as Descent[] },
      ]),
    )
    for (const { id: set, gloss, code, members } of sets) {
      const inherited = members
        .filter(isInherited)
        .map(({ form, morpheme, doubtful }) => ({
          language: form.language,
          word: cognatePart(form.segments, morpheme),
          doubtful,
        }))
        .filter(({ word }) => word.length > 0)
      const protoform = inherited.find(({ language }) => language === node.proto)?.word
      for (const { language, word, doubtful } of inherited) {
        for (const segment of word) material.get(language)?.sounds.add(segment)
        if (protoform && language !== node.proto)
          material
            .get(language)
            ?.descents.push({ set, name: gloss || code, protoform, reflex: word, doubtful })
      }
    }
    return material
  },
  ({ revision, settings }) => [revision, settings],
)

/** One witness of a replica's node, with the data that its laws are tried on. */
export class Daughter {
  readonly language: number
  readonly #replica: Replica

  constructor(replica: Replica, language: number) {
    this.#replica = replica
    this.language = language
  }

  get text(): string {
    return this.#replica.settings.laws.get(this.language) ?? ''
  }

  get descents(): Descent[] {
    return materialOf(this.#replica).get(this.language)?.descents ?? []
  }

  /** Its own segments, and those of the proto-language. */
  get inventory(): string[] {
    const material = materialOf(this.#replica)
    return [this.language, this.#replica.settings.node.proto].flatMap((id) => [
      ...(material.get(id)?.sounds ?? []),
    ])
  }

  get applied(): Laws {
    return appliedLaws(this, this.text, phonologyFor(this))
  }

  /** Reads a text that is being edited. */
  tried(text: string): Laws {
    return text === this.text ? this.applied : triedLaws(this, text, phonologyFor(this))
  }
}

const phonologyFor = cached(
  ({ inventory }: Daughter) => new Phonology(inventory, loadFeatureTable),
  ({ inventory }) => [inventory.join(' ')],
)
const read = (_: Daughter, text: string, phonology: Phonology): Laws => parseLaws(text, phonology)
const [appliedLaws, triedLaws] = [cached(read), cached(read)]

/** In the user's order. */
export const daughtersOf = cached(
  (replica: Replica) => replica.settings.node.witnesses.map((language) => new Daughter(replica, language)),
  ({ settings }) => [settings.node.witnesses.join()],
)

export function daughterOf(replica: Replica, language: number): Daughter {
  return (
    daughtersOf(replica).find((daughter) => daughter.language === language) ?? new Daughter(replica, language)
  )
}

/** For each protoform, its derivation in each daughter that has rules. */
export function deriveAll(replica: Replica, protoforms: readonly Word[]): Record<number, Derivation>[] {
  const ruled = daughtersOf(replica).flatMap(({ language, applied }) =>
    applied.rules.length > 0 ? { language, applied } : [],
  )
  return protoforms.map((protoform) =>
    Object.fromEntries(ruled.map(({ language, applied }) => [language, derive(applied, protoform)])),
  )
}
