import { type Site, sparseRuns } from './sites.ts'

/** A shorter stretch recurs by chance, as in `tata`. */
const shortestCopy = 3

/**
 * The sites of a set that only repeat part of a word, as in `hivahiva` beside `hiva`: half of the languages or more have
 * nothing there, and in each of the others it is a copy.
 */
export function reduplicatedSites(sites: readonly Site[]): Set<Site> {
  const compared = sites.filter((site) => site.compared)
  const found = new Set<Site>()
  for (const stretch of sparseRuns(sites)) {
    if (stretch.length < shortestCopy) continue
    const from = compared.indexOf(stretch[0]!)
    const to = from + stretch.length
    const isCopy = (language: number): boolean => {
      const soundsIn = (start: number, end?: number): string[] =>
        compared.slice(start, end).flatMap(({ sounds }) => sounds[language] || [])
      const [before, run, after] = [soundsIn(0, from), soundsIn(from, to), soundsIn(to)]
      // The alignment may cut a copy anywhere: hiv(ahiv)a.
      const repeats = (cut: number): boolean =>
        run.every((sound, at) => sound === (at < cut ? after[at] : before.at(at - run.length)))
      return run.length === 0 || (run.length >= shortestCopy && [...run.keys(), run.length].some(repeats))
    }
    if ([...compared[from]!.sounds.keys()].every(isCopy)) for (const site of stretch) found.add(site)
  }
  return found
}
