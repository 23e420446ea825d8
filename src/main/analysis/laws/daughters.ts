import { cached } from '../../../core/cache.ts'
import { pathTo } from '../../../core/family/node.ts'
import { type Derivation, derive } from '../../../core/laws/derive.ts'
import { type Laws, parseLaws } from '../../../core/laws/parse.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import {
  isInherited,
  ownStart,
  positedPart,
  reflexPart,
  sameWord,
  standsApart,
} from '../../../core/lexicon/evidence.ts'
import { nearestReading, readingsOf } from '../../../core/phonology/alternatives.ts'
import { isIncomplete } from '../../../core/phonology/signs.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import type { Replica } from '../replica.ts'
import { preformKey } from '../../../core/preforms/preform.ts'

/** An inherited reflex with its own pre-form, or else its set's preferred protoform, accepted or draft. */
export interface Descent {
  set: number
  name: string
  /** What the language's own laws start from: the `origin`, after the laws of the branches above. */
  protoform: Word
  origin: Word
  /** If the set's protoform leaves places open, those two are of the reading nearest to the reflex, and these of the others. */
  rivals?: Pick<Descent, 'protoform' | 'origin'>[]
  reflex: Word
  doubtful: boolean
  /** If it starts from a pre-form of its own, the `preformKey` of that. */
  preform?: number
  /** The source of the reflex, as it was typed. */
  source: string
}

function startsOf(word: Word, reflex: Word): Pick<Descent, 'protoform' | 'origin' | 'rivals'> {
  const origin = nearestReading(word, [reflex])
  const others = readingsOf(word).filter((reading) => !sameWord(reading, origin))
  const rivals = others.map((reading) => ({ protoform: reading, origin: reading }))
  return { protoform: origin, origin, ...(rivals.length > 0 && { rivals }) }
}

/** By language, the segments of its inherited forms and its descents. */
export const materialOf = cached(
  ({ sets, settings: { node } }: Replica) => {
    const material = new Map(
      [node.proto, ...Object.keys(node.parents).map(Number)].map((id) => [
        id,
        { sounds: new Set<string>(), descents: [] as Descent[] },
      ]),
    )
    for (const { id: set, gloss, code, members } of sets) {
      const inherited = members
        .filter((member) => isInherited(member) && !isIncomplete(member.form.text))
        .map((member) => {
          const { language } = member.form
          const word =
            language === node.proto
              ? positedPart(member.form, member)
              : reflexPart(member, node.reconstructed.includes(language))
          return { language, word, member }
        })
        .filter(({ word }) => word.length > 0)
      const protoform = inherited.find(({ language }) => language === node.proto)?.word
      for (const { language, word, member } of inherited) {
        for (const segment of readingsOf(word).flat()) material.get(language)?.sounds.add(segment)
        for (const segment of readingsOf(ownStart(member) ?? []).flat())
          material.get(node.proto)?.sounds.add(segment)
        const start = standsApart(member) ? ownStart(member) : protoform
        if (start && language !== node.proto)
          material.get(language)?.descents.push({
            set,
            name: gloss || code,
            ...startsOf(start, word),
            reflex: word,
            doubtful: member.doubtful,
            source: member.form.source,
            ...(standsApart(member) && { preform: preformKey(member.id) }),
          })
      }
    }
    return material
  },
  ({ revision, settings }) => [revision, settings],
)

/** A language below a replica's node, with the data that its laws are tried on. */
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
    const above = pathTo(this.#replica.settings.node, this.language).slice(0, -1)
    return descentsThrough(
      this,
      materialOf(this.#replica).get(this.language)?.descents ?? [],
      ...above.map((id) => daughterOf(this.#replica, id).applied),
    )
  }

  /** Its own segments, and those of its ancestors up to the node: one between may have no forms yet. */
  get inventory(): string[] {
    return inventoryDownTo(this.#replica, this.language)
  }

  get applied(): Laws {
    return appliedLaws(this, this.text, phonologyFor(this))
  }

  /** Reads a text that is being edited. */
  tried(text: string): Laws {
    return text === this.text ? this.applied : triedLaws(this, text, phonologyFor(this))
  }
}

/** Sisters ask for the same words. */
const resultsOf = cached<Laws, [], Map<string, Word>>(() => new Map())

function resultOf(word: Word, laws: Laws): Word {
  if (laws.rules.length === 0) return word
  const [results, key] = [resultsOf(laws), word.join(' ')]
  if (!results.has(key)) results.set(key, derive(laws, word).result)
  return results.get(key)!
}

const descentsThrough = cached((_: Daughter, descents: Descent[], ...branches: Laws[]) => {
  const through = <Start extends { origin: Word }>(start: Start): Start => ({
    ...start,
    protoform: branches.reduce(resultOf, start.origin),
  })
  return descents.map(({ rivals, ...descent }): Descent => ({
    ...through(descent),
    ...(rivals && { rivals: rivals.map(through) }),
  }))
})

const phonologyFor = cached(
  ({ inventory }: Daughter) => new Phonology(inventory, loadFeatureTable),
  ({ inventory }) => [inventory.join(' ')],
)
const read = (_: Daughter, text: string, phonology: Phonology): Laws => parseLaws(text, phonology)
const [appliedLaws, triedLaws] = [cached(read), cached(read)]

const everyDaughter = cached(
  (replica: Replica) =>
    new Map(
      Object.keys(replica.settings.node.parents).map((id) => [Number(id), new Daughter(replica, Number(id))]),
    ),
  ({ settings }) => [Object.keys(settings.node.parents).join()],
)

/** The segments of the node and of the languages down to one, the lowest first. */
export function inventoryDownTo(replica: Replica, language: number): string[] {
  const [material, { node }] = [materialOf(replica), replica.settings]
  const line = [node.proto, ...(language === node.proto ? [] : pathTo(node, language))]
  return line.reverse().flatMap((id) => [...(material.get(id)?.sounds ?? [])])
}

export function daughterOf(replica: Replica, language: number): Daughter {
  return everyDaughter(replica).get(language) ?? new Daughter(replica, language)
}

/** The node's witnesses, by subgroups. */
export function daughtersOf(replica: Replica): Daughter[] {
  return replica.family.byBranch(replica.settings.node).map((language) => daughterOf(replica, language))
}

/** For each protoform, its derivation in each witness, through every node on the way, if any branch there has rules. */
export function deriveAll(replica: Replica, protoforms: readonly Word[]): Record<number, Derivation>[] {
  const { node } = replica.settings
  const paths = node.witnesses
    .map((language) => pathTo(node, language).map((id) => ({ id, laws: daughterOf(replica, id).applied })))
    .filter((path) => path.some(({ laws }) => laws.rules.length > 0))
  const along = (path: (typeof paths)[number], protoform: Word): Derivation => {
    const whole: Derivation = { steps: [], result: protoform }
    for (const [index, { id, laws }] of path.entries()) {
      const { steps, result } = derive(laws, whole.result)
      whole.steps.push(...steps)
      whole.result = result
      if (index < path.length - 1)
        (whole.stages ??= []).push({ language: id, after: whole.steps.length, result })
    }
    return whole
  }
  return protoforms.map((protoform) => {
    const derivations = paths.map((path) => {
      const [first, ...rivals] = readingsOf(protoform).map((reading) => along(path, reading))
      return [path.at(-1)!.id, rivals.length > 0 ? { ...first, rivals } : first]
    })
    return Object.fromEntries(derivations)
  })
}
