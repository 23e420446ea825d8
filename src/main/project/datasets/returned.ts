import type { Dataset, Extra } from '../../../core/lexicon/dataset.ts'
import type { Baseline, Provenance } from './baselines.ts'

/** Where a file differs from the export that it was, with its value there. What it lacks has an empty one. */
export type Edits = Map<string, string>

/**
 * The earlier import of the same export that this file was edited on from, if any. Somebody else's copy shows itself
 * by having the export's value where that import had an edit. From another place, half of the edits must be the same.
 */
export function predecessorOf(
  source: Provenance,
  edits: Edits,
  baselines: readonly Baseline[],
): Baseline | undefined {
  return baselines.find(({ version, location, returned }) => {
    const earlier = returned?.edits
    if (version !== source.version || !earlier?.every(([place]) => edits.has(place))) return false
    const typed = earlier.filter(([, value]) => value !== '')
    const same = typed.filter(([place, value]) => edits.get(place) === value)
    return location === source.location || same.length >= typed.length / 2
  })
}

/** EDICTOR writes headers in capitals, with underscores for spaces. This gives kept columns their names back. */
export function withHeadersOf(exported: Dataset, dataset: Dataset): Dataset {
  const key = (header: string): string =>
    header
      .toUpperCase()
      .replace(/[\s_]/g, '')
      .replace(/\(KEPT\)$/, '')
  const headersOf = ({ forms }: Dataset): Set<string> =>
    new Set(forms.flatMap(({ extra }) => Object.keys(extra ?? {})))
  const [had, has] = [headersOf(exported), headersOf(dataset)]
  const lost = new Map([...had.difference(has)].map((header) => [key(header), header]))
  const names = new Map([...has.difference(had)].map((header) => [header, lost.get(key(header))]))
  if (![...names.values()].some(Boolean)) return dataset
  const renamed = (extra: Extra): Extra =>
    Object.fromEntries(Object.entries(extra).map(([header, cell]) => [names.get(header) ?? header, cell]))
  return {
    ...dataset,
    forms: dataset.forms.map((form) => (form.extra ? { ...form, extra: renamed(form.extra) } : form)),
  }
}
