import { bestPath, joined, type Profile, type ProfileRow } from './profile.ts'
import type { Scores } from './scores.ts'

/** Shapes past this number stay out of the guide tree, and are added one by one. */
const mostShapes = 40

/** Words with the same run of sound classes align segment by segment. The commonest shape comes first. */
function shapesOf(words: readonly ProfileRow[]): Profile[] {
  const shapes = Map.groupBy(words, ({ cells }) => cells.map(({ phone }) => phone.sound?.soundClass).join())
  return [...shapes.values()].sort((first, second) => second.length - first.length)
}

function join(scores: Scores, left: Profile, right: Profile): Profile {
  return joined(left, right, bestPath(scores, left, right).path)
}

/** Joins the two most similar profiles until one is left, by average linkage (Sokal & Michener 1958). */
function alongGuideTree(scores: Scores, shapes: readonly Profile[]): Profile {
  if (shapes.length === 2) return join(scores, shapes[0]!, shapes[1]!)
  const likeness = shapes.map(([first], upper) =>
    shapes.slice(0, upper).map(([second]) => {
      const { score, path } = bestPath(scores, [first!], [second!])
      return score / Math.max(1, path.length)
    }),
  )
  const clusters = shapes.map((profile, shape) => ({ profile, shapes: [shape] }))
  while (clusters.length > 1) {
    let closest = { mean: -Infinity, upper: 1, lower: 0 }
    clusters.forEach((first, upper) => {
      for (let lower = 0; lower < upper; lower++) {
        const others = clusters[lower]!.shapes
        let sum = 0
        for (const one of first.shapes)
          for (const other of others) sum += likeness[Math.max(one, other)]![Math.min(one, other)]!
        const mean = sum / (first.shapes.length * others.length)
        if (mean > closest.mean) closest = { mean, upper, lower }
      }
    })
    const [taken] = clusters.splice(closest.upper, 1)
    const into = clusters[closest.lower]!
    into.profile = join(scores, into.profile, taken!.profile)
    into.shapes.push(...taken!.shapes)
  }
  return clusters[0]!.profile
}

/** Aligns any number of words along a guide tree (Feng & Doolittle 1987). The rows come back in no set order. */
export function alignWords(scores: Scores, words: readonly ProfileRow[]): Profile {
  const shapes = shapesOf(words)
  if (shapes.length < 2) return words
  const core = alongGuideTree(scores, shapes.slice(0, mostShapes))
  return shapes.slice(mostShapes).reduce((whole, shape) => join(scores, whole, shape), core)
}
