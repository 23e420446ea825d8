// Fits the reranker's weights on held-out predictions, and shows what each term of the score earns.
//   npx node bench/weights.ts FILE...
// Each file is from `bench/accuracy.ts --keep`, on dev sets or folds, and each has the same say.
import { readFileSync } from 'node:fs'
import { parse } from 'node:path'
import type { HeldOut } from './support/held-out.ts'
import { fitRanking } from './support/ranking.ts'
import { percent } from './support/trial.ts'

const families = new Map(
  process.argv
    .slice(2)
    .map((path) => [parse(path).name, JSON.parse(readFileSync(path, 'utf8')) as HeldOut[]]),
)

/** The beam score, then the base and the slope of the reflex score and of the doubt. */
const all = [0, 1, 2, 3, 4]
function featuresOf({ breadth, candidates }: HeldOut): number[][] {
  return candidates.map(({ beam, reflexes, doubt }) => [
    beam,
    reflexes,
    breadth * reflexes,
    -doubt,
    -breadth * doubt,
  ])
}

function scoresOf(set: HeldOut, weights: Float64Array): number[] {
  return featuresOf(set).map((features) =>
    features.reduce((sum, feature, at) => sum + feature * weights[at]!, 0),
  )
}

/** Maximises the probability of the right candidate, where there is one, with the features that are `used`. */
function fitWeights(fitted: readonly HeldOut[][], used: readonly number[]): Float64Array {
  const rankings = fitted.map((family) =>
    family.map((set) => ({
      features: featuresOf(set).map((features) =>
        features.map((value, at) => (used.includes(at) ? value : 0)),
      ),
      right: set.candidates.findIndex(({ right }) => right),
    })),
  )
  return Float64Array.from(fitRanking(rankings))
}

const terms = { 'beam score': [0], '+ reflex score': [0, 1, 2], '+ counts alone': [0, 3, 4], both: all }
const rows = [...families].map(([name, family]) => {
  // A family is scored with weights that were fitted without it.
  const others = [...families.values()].filter((other) => other !== family)
  const cells = Object.entries(terms).map(([term, used]) => {
    const weights = fitWeights(others, used)
    const right = family.filter((set) => {
      const scores = scoresOf(set, weights)
      return set.candidates[scores.indexOf(Math.max(...scores))]?.right
    })
    return [term, Number(percent(right.length, family.length))]
  })
  return [name, Object.fromEntries(cells)]
})
console.table(Object.fromEntries(rows))
const [beam = 1, ...rest] = fitWeights([...families.values()], all)
const [a, b, c, d] = rest.map((weight) => (weight / beam).toFixed(2))
console.log(`Reflexes: base ${a}, slope ${b}. Doubt: base ${c}, slope ${d}.`)
