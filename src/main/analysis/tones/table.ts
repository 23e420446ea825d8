import { syllableFinder } from '../../../core/correspondences/postulates.ts'
import { typicalSound } from '../../../core/correspondences/sites.ts'
import { tiers } from '../../../core/laws/marks.ts'
import { phoneOf } from '../../../core/laws/phonology.ts'
import { byPhoneticOrder } from '../../../core/phonology/order.ts'
import { codaClassOf, initialClasses, initialClassOf } from '../../../core/tones/classes.ts'
import { declaredTones } from '../../../core/tones/declared.ts'
import { likelyTones } from '../../../core/tones/likely.ts'
import type { ToneCell, ToneTable } from '../../../shared/tones/contract.ts'
import { protoSoundsOf } from '../correspondences/reflexes.ts'
import { analysisOf, setsOf } from '../correspondences/survey.ts'
import type { Replica } from '../replica.ts'

/** Stress is none. */
const isTone = (sound: string | null): sound is string => !!sound && phoneOf(0, sound).tier === tiers.tone

/** The reflexes of each proto-tone after each class of initial. A set without an accepted protoform counts by its patterns. */
export function toneTable(replica: Replica): ToneTable {
  const analysis = analysisOf(replica)
  const { sets, languages } = analysis.survey
  const { protoAt, occurrences } = protoSoundsOf(analysis)
  const syllableAt = syllableFinder(
    (set) => sets.get(set)!.sites,
    (site) => protoAt(site) ?? typicalSound(site),
  )
  const tones = new Set([...occurrences.keys()].filter(isTone))
  const places = [...sets.values()].flatMap(({ sites }) =>
    sites.flatMap((site) => {
      const tone = protoAt(site)
      if (tone === null || !tones.has(tone)) return []
      const { initial, coda } = syllableAt(site)
      return { ...site, tone, initial, row: initialClassOf(initial), hasStop: codaClassOf(coda) === 'stop' }
    }),
  )
  const columns = [...Map.groupBy(places, ({ tone }) => tone)]
    .sort(([left], [right]) => left.localeCompare(right, 'en'))
    .flatMap(([tone, own]) =>
      [false, true].flatMap((checked) =>
        own.some(({ hasStop }) => hasStop === checked) ? { tone, checked } : [],
      ),
    )
  const byRow = Map.groupBy(places, ({ row }) => row)
  const rows = initialClasses.filter((row) => byRow.has(row))
  const boxes = rows.map((row) =>
    columns.map(({ tone, checked }) =>
      byRow.get(row)!.filter((place) => place.tone === tone && place.hasStop === checked),
    ),
  )
  const cellOf = (box: typeof places, position: number): ToneCell =>
    [...Map.groupBy(box, ({ sounds }) => sounds[position]!)]
      .flatMap(([reflex, found]) => (reflex === null ? [] : { reflex, sets: setsOf(found) }))
      .sort((left, right) => right.sets.length - left.sets.length)
  const segments = new Set(
    replica.sets.flatMap(({ members }) => members.flatMap(({ form }) => form.segments)),
  )
  return {
    columns,
    rows: rows.map((initial) => {
      const firsts = new Set(byRow.get(initial)!.map((place) => place.initial.split(' ')[0]!))
      return { initial, sounds: [...firsts].filter(Boolean).sort(byPhoneticOrder) }
    }),
    languages: languages.flatMap((language, position) =>
      places.some(({ sounds }) => sounds[position])
        ? { language, cells: boxes.map((row) => row.map((box) => cellOf(box, position))) }
        : [],
    ),
    setNames: Object.fromEntries(setsOf(places).map((set) => [set, sets.get(set)!.name])),
    likely: likelyTones(
      [...sets.values()].flatMap(({ protoforms }) => protoforms.map((each) => each.segments)),
    ),
    unused: declaredTones().filter((tone) => !segments.has(tone) && !occurrences.has(tone)),
  }
}
