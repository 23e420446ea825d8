// A reconstructor that needs no protoform, and improves with each one.
import type { Postulate } from '../correspondences/postulates.ts'
import type { Subgroups } from '../family/node.ts'
import type { CognateSet, Reflex, Word } from '../lexicon/cognates.ts'
import { ColumnMaker, type Columns } from './columns.ts'
import { Estimator, type Reading } from './estimator.ts'
import { Family } from './family.ts'

/** What the linguist has worked out, besides protoforms. */
export interface Groundwork {
  subgroups?: Subgroups
  postulates?: readonly Postulate[]
}

export interface SetReading extends Pick<Reading, 'candidates' | 'score'> {
  /** For each reflex, the segments that are its root, from and up to: by a protoform, or else by the best candidate. */
  roots(protoform?: Word): [start: number, end: number][]
}

export class ComparativeReconstructor {
  readonly #maker: ColumnMaker
  readonly #known: Groundwork
  readonly #family: Family
  readonly #estimator: Estimator
  readonly #grids = new WeakMap<readonly Reflex[], Family['grids'][number]>()

  /** It learns from all the sets, with or without a protoform. */
  constructor(sets: readonly CognateSet[], known: Groundwork = {}, aligned?: ComparativeReconstructor) {
    this.#maker = aligned ? aligned.#maker : new ColumnMaker(sets)
    this.#known = known
    const columns = sets.map(({ reflexes, protoform }): Columns => {
      const { rows } = (aligned && aligned.#grids.get(reflexes)?.columns) ?? this.#maker.columnsOf(reflexes)
      return { rows, protoform: protoform?.length ? protoform : null }
    })
    this.#family = new Family(columns, known.subgroups)
    sets.forEach(({ reflexes }, set) => this.#grids.set(reflexes, this.#family.grids[set]!))
    this.#estimator = new Estimator(this.#family, known.postulates)
  }

  /** One that learns from other sets or protoforms, and aligns as this one does. */
  refitted(sets: readonly CognateSet[]): ComparativeReconstructor {
    return new ComparativeReconstructor(sets, this.#known, this)
  }

  /** Any set can be read, also one that it has not learned from. */
  read(reflexes: readonly Reflex[]): SetReading {
    const grid = this.#grids.get(reflexes) ?? this.#family.gridOf(this.#maker.columnsOf(reflexes))
    const { candidates, score, root } = this.#estimator.read(grid)
    return {
      candidates,
      score,
      roots: (protoform) => {
        const [first, last] = root(protoform)
        return grid.columns.rows.map(({ cells }) => {
          const places = cells.slice(first, last + 1).flatMap((cell) => cell?.place ?? [])
          return [places[0] ?? 0, (places.at(-1) ?? -1) + 1]
        })
      },
    }
  }
}
