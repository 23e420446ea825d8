/**
 * Reconstruction with few protoforms or none. Usage: node bench/comparative.ts FOLDER TASK [FAMILY...]
 *
 *   fit       chooses the constants on the families, and prints them
 *   held-out  scores each family with constants that were chosen on the others
 *   known     scores the constants that ship, with the first 0, 5, 20 and 50 protoforms known
 *   queue     scores them with the protoforms that Review asks for first, and with random ones
 */
import { ColumnMaker } from '../src/core/comparative/columns.ts'
import { constants } from '../src/core/comparative/constants.ts'
import { Estimator } from '../src/core/comparative/estimator.ts'
import { Family } from '../src/core/comparative/family.ts'
import { Random } from '../src/core/math/random.ts'
import { mostInformativeFirst } from '../src/core/review/informative.ts'
import { fitModel } from '../src/main/models/correspondence/model.ts'
import { propose } from '../src/main/models/propose.ts'
import { fitConstants, sampleOf } from './comparative/fit.ts'
import {
  type KnownSet,
  meanOf,
  type Score,
  scoreOf,
  setsOf,
  shown,
  wholeWords,
  withKnown,
} from './comparative/tables.ts'

const [folder = '', task, ...named] = process.argv.slice(2)
const families = (named.length > 0 ? named : wholeWords).map((name) => ({ name, sets: setsOf(folder, name) }))

/** Aligns a family once. The answer scores some of its sets, given the protoforms of others. */
function scorerOf(sets: readonly KnownSet[]) {
  const maker = new ColumnMaker(sets)
  const aligned = sets.map(({ reflexes }) => maker.columnsOf(reflexes))
  return (known: readonly KnownSet[], scored: readonly KnownSet[]): Score => {
    const family = new Family(
      aligned.map(({ rows }, row) => ({
        rows,
        protoform: known.includes(sets[row]!) ? sets[row]!.protoform : null,
      })),
    )
    const estimator = new Estimator(family)
    return meanOf(
      scored.map((set) => {
        const [best] = estimator.read(family.grids[sets.indexOf(set)]!).candidates(10)
        return scoreOf(best?.segments ?? [], set.protoform)
      }),
    )
  }
}

/** The counting model as it ships, with the first protoforms known and the others scored. */
async function scoreWithKnown(sets: readonly KnownSet[], count: number): Promise<Score> {
  const scored = sets.slice(count)
  const proposals = await propose(
    fitModel(withKnown(sets, count)),
    scored,
    { top: 1, predictFor: 0 },
    () => {},
  )
  return meanOf(scored.map(({ protoform }, row) => scoreOf(proposals[row]![0]?.segments ?? [], protoform)))
}

async function table(
  header: string[],
  scoresOf: (sets: KnownSet[], place: number) => (Score | Promise<Score>)[],
): Promise<void> {
  console.log(['', ...header].join('\t'))
  const rows: Score[][] = []
  for (const [place, { name, sets }] of families.entries()) {
    rows.push(await Promise.all(scoresOf(sets, place).map(async (score) => score)))
    console.log([name, ...rows[place]!.map(shown)].join('\t'))
  }
  console.log(
    ['mean', ...header.map((_, column) => shown(meanOf(rows.map((row) => row[column]!))))].join('\t'),
  )
}

if (task === 'fit') console.log(JSON.stringify(fitConstants(families.map(({ sets }) => sampleOf(sets)))))
else if (task === 'held-out') {
  const samples = families.map(({ sets }) => sampleOf(sets))
  const fits = samples.map((_, place) => fitConstants(samples.toSpliced(place, 1)))
  await table(['none known', 'first 20 known'], (sets, place) => {
    Object.assign(constants, fits[place])
    return [0, 20].map((count) => scoreWithKnown(sets, count))
  })
} else if (task === 'known') {
  const counts = [0, 5, 20, 50]
  await table(counts.map(String), (sets) => counts.map((count) => scoreWithKnown(sets, count)))
} else if (task === 'queue') {
  // Each half of the sets is the queue once, and is scored once, so that both orders are scored on the same sets.
  const counts = [5, 20]
  await table(
    counts.flatMap((count) => [`${count} from the queue`, `${count} at random`]),
    (sets) => {
      const score = scorerOf(sets)
      const halves = [1, 2].flatMap((seed) => {
        const shuffled = new Random(seed).shuffled(sets)
        const [one, other] = [shuffled.slice(0, sets.length / 2), shuffled.slice(sets.length / 2)]
        return [
          [one, other],
          [other, one],
        ] as const
      })
      return counts.flatMap((count) =>
        [(waiting: KnownSet[]) => mostInformativeFirst(waiting, []), (waiting: KnownSet[]) => waiting].map(
          (order) => meanOf(halves.map(([waiting, scored]) => score(order(waiting).slice(0, count), scored))),
        ),
      )
    },
  )
} else throw new Error('The task is fit, held-out, known or queue.')
