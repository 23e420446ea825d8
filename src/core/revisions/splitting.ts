// Which part of a split a place belongs to. Several answers mean that nothing decides between them.
import { holds, type Side, sides } from '../correspondences/environments.ts'
import type { Postulate } from '../correspondences/postulates.ts'
import { tally } from '../correspondences/tally.ts'
import { UserError } from '../errors.ts'
import { occurrencesOf } from '../laws/occurrences.ts'
import { parseLaws } from '../laws/parse.ts'
import type { Phonology } from '../laws/phonology.ts'
import type { Rule } from '../laws/rule.ts'
import type { Word } from '../lexicon/cognates.ts'
import { readingsOf } from '../phonology/alternatives.ts'
import { analysed, spell } from '../phonology/segments.ts'
import type { Place } from './reconstruction.ts'
import type { Correspondence, SplitByEnvironment, SplitByPattern } from './revision.ts'

const common = (one: Correspondence, other: Correspondence): number[] =>
  Object.keys(one).flatMap((language) => (language in other ? Number(language) : []))
const agree = (one: Correspondence, other: Correspondence): boolean =>
  common(one, other).every((language) => one[language] === other[language])

/**
 * Reflexes belong to the one part that has a pattern which they agree with. Failing that, each language votes whose
 * reflex is that of some parts and not of others.
 */
export function partsByPattern({ parts }: SplitByPattern): (reflexes: Correspondence) => string[] {
  const keys = parts.map(({ patterns }) => patterns.map((pattern) => JSON.stringify(pattern)))
  parts.forEach(({ to }, index) => {
    if (keys[index]!.length === 0)
      throw new UserError(`*${to} has no pattern yet. Choose at least one for it.`)
    const rival = parts.find((_, at) => at > index && keys[at]!.some((key) => keys[index]!.includes(key)))
    if (rival)
      throw new UserError(`*${to} and *${rival.to} have the same pattern. Give it to only one of them.`)
  })
  return (reflexes) => {
    const fitting = parts.filter(({ patterns }) => patterns.some((pattern) => agree(pattern, reflexes)))
    const [only, ...others] = fitting
    const isShown = (pattern: Correspondence): boolean =>
      agree(pattern, reflexes) && common(pattern, reflexes).length > 0
    if (only && others.length === 0 && only.patterns.some(isShown)) return [only.to]
    const rivals = others.length > 0 ? fitting : parts
    const votes = Object.entries(reflexes).flatMap(([language, reflex]) => {
      const speaking = rivals.filter(({ patterns }) => patterns.some((pattern) => language in pattern))
      const alike = speaking.filter(({ patterns }) =>
        patterns.some((pattern) => pattern[Number(language)] === reflex),
      )
      return alike.length < speaking.length ? alike : []
    })
    const counts = tally(votes)
    const leaders = counts.filter(([, count]) => count === counts[0]![1]).map(([part]) => part)
    return rivals.filter((part) => leaders.length === 0 || leaders.includes(part)).map(({ to }) => to)
  }
}

/** A rule that applies to a sound in an environment as it was typed. */
export function readEnvironment(environment: string, sound: string, phonology: Phonology): Rule {
  if (environment === '')
    throw new UserError('An environment is missing. Write one such as _ {i, e} or V _ V.')
  const { rules, problem } = parseLaws(`"${sound}" > ∅ / ${environment.replace(/\s+/g, ' ')}`, phonology)
  if (problem) throw new UserError(`The environment ${environment} cannot be read. ${problem.message}`)
  return rules[0]!
}

/** Stands for the place in question while the others are read. */
const marker = '\uE000'

/** Each way to read the rest of a protoform gives its answer. */
export function partsByEnvironment(
  { sound, parts }: SplitByEnvironment,
  phonology: Phonology,
): (form: { segments: Word; name: string }, at: number) => string[] {
  const rules = parts.map(({ environment }) => readEnvironment(environment, sound, phonology))
  return (form, at) => {
    const tokens = form.segments.with(at, marker).map(analysed)
    const found = readingsOf(tokens.filter(Boolean)).map((reading) => {
      const place = reading.indexOf(marker)
      const word = phonology.phones(reading.with(place, sound))
      const [one, other] = parts.filter((_, index) =>
        occurrencesOf(rules[index]!, word).some(({ start }) => start === place),
      )
      if (one && other)
        throw new UserError(
          `${one.environment} and ${other.environment} overlap: both hold in *${spell(form.segments)} ‘${form.name}’. ` +
            `Narrow one of them, as in ${other.environment} except ${one.environment}.`,
        )
      return one?.to ?? sound
    })
    return [sound, ...parts.map(({ to }) => to)].filter(
      (to, index, all) => found.includes(to) && all.indexOf(to) === index,
    )
  }
}

/**
 * A pattern takes the sound that most of its places have come to. Those with another become a part of it, if a
 * neighbour tells them apart. `change` puts a sound for the one that is split.
 */
export function postulateAfter(
  postulate: Postulate,
  places: readonly { place: Place; to: string }[],
  change: (proto: string | null, to: string) => string | null,
): Postulate {
  const bySplit = Map.groupBy(places, ({ place }) =>
    postulate.splits.findIndex(({ condition }) => holds(condition, place.environment)),
  )
  const usual = (proto: string | null, split: number): string | null => {
    const [[to] = []] = tally((bySplit.get(split) ?? []).map(({ to }) => to))
    return to === undefined ? proto : change(proto, to)
  }
  const rest = bySplit.get(-1) ?? []
  const neighbours = (side: Side, isOwn: boolean, sound: string): Set<string> =>
    new Set(rest.filter(({ to }) => (to === sound) === isOwn).map(({ place }) => place.environment[side]))
  const added = tally(rest.map(({ to }) => to))
    .slice(1)
    .flatMap(([to]) => {
      const side = sides.find((each) =>
        neighbours(each, true, to).isDisjointFrom(neighbours(each, false, to)),
      )
      return side
        ? {
            condition: { side, contexts: [...neighbours(side, true, to)] },
            proto: change(postulate.proto, to),
          }
        : []
    })
  return {
    ...postulate,
    proto: usual(postulate.proto, -1),
    splits: [...postulate.splits.map((split, at) => ({ ...split, proto: usual(split.proto, at) })), ...added],
  }
}
