/**
 * How often the repair of a planted fault in the proto-language is among the first three revisions on offer.
 *
 *   node bench/revisions.ts FOLDER SEED FAMILY...       the families' tables are FOLDER/FAMILY.tsv
 *
 * Each family gets 10 wrong mergers and 10 needless splits, one at a time, and its protoforms are aligned anew for each.
 */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { environmentWithin, type Site } from '../src/core/correspondences/sites.ts'
import { commonest, tally } from '../src/core/correspondences/tally.ts'
import type { Word } from '../src/core/lexicon/cognates.ts'
import { Random } from '../src/core/math/random.ts'
import { isBoundary } from '../src/core/phonology/segments.ts'
import { soundSimilarity } from '../src/core/phonology/sound-classes.ts'
import { surveyOf } from '../src/main/analysis/correspondences/survey.ts'
import { revisionOffers } from '../src/main/analysis/offers/revisions.ts'
import type { Replica } from '../src/main/analysis/replica.ts'
import { scratchProject } from '../src/main/operations/import/input.ts'
import { replicaOf } from './support/replica.ts'

const [folder = '', seed = '1', ...families] = process.argv.slice(2)
/** Each sound of a fault has at least so many places. */
const leastPlaces = 5

interface Fault {
  kind: 'merger' | 'conditioned split' | 'free split'
  label: string
  /** The sounds of the offer that repairs it. */
  repair: string[]
  /** What a protoform then has in a place. */
  at(word: Word, place: number): string
}

/** Of two similar sounds, whether or not any daughter keeps them apart. */
function mergers(sounds: readonly string[]): Fault[] {
  return sounds.flatMap((stays, rank) =>
    sounds
      .slice(rank + 1)
      .filter((goes) => soundSimilarity(stays, goes) >= 0.55)
      .map((goes) => ({
        kind: 'merger',
        label: `${goes} > ${stays}`,
        repair: [stays],
        at: (word, place) => (word[place] === goes ? stays : word[place]!),
      })),
  )
}

function split(kind: Fault['kind'], sound: string, where: string, at: Fault['at']): Fault {
  return { kind, label: `${sound} > ${sound}₉ ${where}`, repair: [sound, `${sound}₉`], at }
}

/** A third of a sound's places, at random. */
function freeSplit(sound: string, random: Random): Fault {
  return split('free split', sound, 'at random', (word, place) =>
    word[place] === sound && random.next() < 1 / 3 ? `${sound}₉` : word[place]!,
  )
}

/** Beside one neighbour. Those that mislead come first: some daughter has another reflex there than elsewhere. */
function conditionedSplits(sets: readonly Site[][], sounds: readonly string[], random: Random): Fault[] {
  const places = sets.flatMap((sites) => {
    const word = sites.flatMap(({ boundary, proto }) => [boundary ?? '', proto ?? ''])
    return sites.map((site, at) => ({ ...site, ...environmentWithin(word, at * 2 + 1) }))
  })
  const found = sounds.flatMap((sound) => {
    const own = places.filter(({ proto }) => proto === sound)
    return (['preceding', 'following'] as const).flatMap((side) =>
      [...Map.groupBy(own, (place) => place[side])].flatMap(([neighbour, inside]) => {
        const outside = own.filter((place) => place[side] !== neighbour)
        if (Math.min(inside.length, outside.length) < leastPlaces) return []
        const usual = (some: Site[], at: number): string | undefined =>
          commonest(some.flatMap(({ sounds }) => sounds[at] ?? []))
        const misleads = own[0]!.sounds.some(
          (_, at) => new Set([usual(inside, at), usual(outside, at)].filter(Boolean)).size > 1,
        )
        const where = side === 'preceding' ? `/ ${neighbour} _` : `/ _ ${neighbour}`
        const fault = split('conditioned split', sound, where, (word, place) =>
          word[place] === sound && environmentWithin(word, place)[side] === neighbour
            ? `${sound}₉`
            : word[place]!,
        )
        return { fault, misleads }
      }),
    )
  })
  return random
    .shuffled(found)
    .sort((left, right) => Number(right.misleads) - Number(left.misleads))
    .map(({ fault }) => fault)
}

function faultsFor(replica: Replica, random: Random): Fault[] {
  const sets = [...surveyOf(replica).sets.values()]
  const counts = tally(sets.flatMap(({ protoforms }) => protoforms[0]?.segments ?? []))
  const soundsWith = (least: number): string[] =>
    counts.flatMap(([sound, count]) => (count >= least && !isBoundary(sound) ? sound : []))
  const sites = sets.map((set) => set.sites)
  return [
    ...random.shuffled(mergers(soundsWith(leastPlaces))).slice(0, 10),
    ...conditionedSplits(sites, soundsWith(leastPlaces), random).slice(0, 5),
    ...random
      .shuffled(soundsWith(3 * leastPlaces))
      .slice(0, 5)
      .map((sound) => freeSplit(sound, random)),
  ]
}

for (const family of families) {
  const path = join(folder, `${family}.tsv`)
  const { project } = await scratchProject(path, { proto: readFileSync(path, 'utf8').split('\t', 4)[3] })
  const replica = await replicaOf(project)
  await project.close()
  const { sets: published } = replica
  const start = process.cpuUsage()
  const results = faultsFor(replica, new Random(Number(seed))).map((fault) => {
    const sets = published.map((set) => ({
      ...set,
      members: set.members.map(({ form, ...member }) => {
        if (form.language !== project.node.proto) return { ...member, form }
        const segments = form.segments.map((_, place) => fault.at(form.segments, place))
        return { ...member, form: { ...form, segments, text: segments.join(' ') } }
      }),
    }))
    replica.update({ ids: sets.map(({ id }) => id), sets, kept: new Map() })
    const { offers } = revisionOffers(replica)
    const rank = offers.findIndex(({ sounds }) => sounds.toSorted().join() === fault.repair.toSorted().join())
    const first = offers.slice(0, 3).map(({ sounds, score }) => `${sounds.join(' ')} ${score.toFixed(2)}`)
    const own = rank < 0 ? 'not offered' : `${rank + 1} (${offers[rank]!.score.toFixed(2)})`
    console.error([family, fault.kind, fault.label, own, first.join(', ')].join('\t'))
    return { kind: fault.kind, isFound: rank >= 0 && rank < 3 }
  })
  const share = (some: typeof results): string =>
    `${some.filter(({ isFound }) => isFound).length} of ${some.length}`
  const kinds = [...Map.groupBy(results, ({ kind }) => kind)].map(([kind, some]) => `${kind} ${share(some)}`)
  const seconds = (process.cpuUsage(start).user / 1e6).toFixed(0)
  console.log([family, share(results), ...kinds, `${seconds} CPU s`].join('\t'))
}
