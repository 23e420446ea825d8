import type { AlignedSet } from '../alignment/aligned.ts'
import type { Columns } from '../comparative/columns.ts'
import { Estimator } from '../comparative/estimator.ts'
import { Family } from '../comparative/family.ts'
import type { Groundwork } from '../comparative/reconstructor.ts'
import type { Pattern } from './postulates.ts'
import { isSparse, type Site } from './sites.ts'
import { tally } from './tally.ts'

export interface Suggestion {
  proto: string
  /** How many accepted protoforms have it there; 0 if it was judged from the reflexes. */
  protoforms: number
}

/** The model learns from no more sets than these. It suggests for all. */
const mostSets = 1500

/** Suggests proto-sounds by the model that proposes protoforms, fitted to the project's own alignments. */
export class Suggester {
  readonly #columns = new Map<number, { sites: readonly Site[]; columns: Columns }>()
  readonly #readings = new Map<number, Map<string, number>[]>()
  readonly #family: Family
  readonly #estimator: Estimator

  /** `languages` are in the order of the sites' sounds. */
  constructor(
    sets: readonly { aligned: AlignedSet; sites: readonly Site[] }[],
    languages: readonly number[],
    { subgroups, postulates }: Groundwork,
  ) {
    for (const { aligned, sites } of sets) {
      const compared = sites.filter((site) => site.compared)
      if (compared.length === 0) continue
      const rows = languages.flatMap((language, at) => {
        if (compared[0]!.sounds[at] === null) return []
        const cells = compared.map(({ sounds }, place) =>
          sounds[at] ? { segment: sounds[at], place, morpheme: 0 } : null,
        )
        return [{ language, cells }]
      })
      const protoform = aligned.protoform?.regular
        ? sites.flatMap(({ proto }) => (proto ? proto.split(' ') : []))
        : []
      const columns = { rows, protoform: protoform.length > 0 ? protoform : null }
      this.#columns.set(aligned.set, { sites: compared, columns })
    }
    const all = [...this.#columns.values()].map(({ columns }) => columns)
    const stride = Math.ceil(all.length / mostSets)
    this.#family = new Family(
      all.filter((_, place) => place % stride === 0),
      subgroups,
    )
    this.#estimator = new Estimator(this.#family, postulates)
  }

  /** What accepted protoforms most often have at a pattern's sites, else the sound that is likeliest over them all. */
  suggestionFor({ sites }: Pattern): Suggestion {
    const [attested] = tally(sites.flatMap(({ proto }) => proto ?? []))
    if (attested) return { proto: attested[0], protoforms: attested[1] }
    const totals = new Map([['', 0]])
    for (const site of sites) {
      const witnesses = site.sounds.filter((sound) => sound !== null).length
      for (const [sound, chance] of this.#soundsAt(site)) {
        // The model makes no sound of an affix. If most languages have it, that says nothing against the correspondence.
        if (sound !== '' || isSparse(site)) totals.set(sound, (totals.get(sound) ?? 0) + chance * witnesses)
      }
    }
    return { proto: [...totals].reduce((best, next) => (next[1] > best[1] ? next : best))[0], protoforms: 0 }
  }

  #soundsAt({ set, column }: Site): Iterable<[string, number]> {
    const known = this.#columns.get(set)
    if (!known) return []
    if (!this.#readings.has(set))
      this.#readings.set(set, this.#estimator.read(this.#family.gridOf(known.columns)).sounds())
    return this.#readings.get(set)![known.sites.findIndex((site) => site.column === column)] ?? []
  }
}
