import type { AlignedSet } from '../../core/alignment/aligned.ts'
import { Aligner } from '../../core/alignment/aligner.ts'
import { fittedMembers, unalignedSet, type UnalignedSet } from '../../core/alignment/sets.ts'
import type { Postulate } from '../../core/correspondences/postulates.ts'
import type { ProtoNode } from '../../core/family/node.ts'
import { Family, type Taxon } from '../../core/family/tree.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import type { AlignmentView } from '../../shared/alignment/contract.ts'
import type { SetView } from '../../shared/lexicon/contract.ts'

/** What is sent whole, because it is small. */
export interface Settings {
  node: ProtoNode
  /** The whole family. */
  tree: { languages: readonly Taxon[]; target: number | null }
  postulates: Postulate[]
  /** The text of each daughter's laws. */
  laws: Map<number, string>
}

export interface Update {
  /** The sets that are new, changed or gone. */
  ids: number[]
  /** Those of them that exist, with the kept rows of their alignments. */
  sets: SetView[]
  kept: Map<number, Word>
  settings?: Settings
}

/** A worker's copy of one node of a project. */
export class Replica {
  settings: Settings = {
    node: new Family([], null).nodeAt(null),
    tree: { languages: [], target: null },
    postulates: [],
    laws: new Map(),
  }
  /** Rises when a set changes. */
  revision = 0
  readonly #sets = new Map<number, { set: SetView; unaligned: UnalignedSet; kept: Update['kept'] }>()
  readonly #aligner = new Aligner()

  update({ ids, sets, kept, settings }: Update): void {
    this.settings = settings ?? this.settings
    if (ids.length > 0) this.revision++
    for (const id of ids) this.#sets.delete(id)
    for (const set of sets)
      this.#sets.set(set.id, { set, kept, unaligned: unalignedSet(set, kept, this.settings.node) })
    for (const id of ids) this.#aligner.update(id, this.#sets.get(id)?.unaligned ?? null)
  }

  get family(): Family {
    return new Family(this.settings.tree.languages, this.settings.tree.target)
  }

  /** In the order of their ids. */
  get sets(): SetView[] {
    return this.#aligner.ids.map((id) => this.#sets.get(id)!.set)
  }

  /** A set in columns: as kept where that still fits, else automatically. Null if the set is gone. */
  aligned(set: number): AlignedSet | null {
    this.#aligner.learn()
    return this.#aligner.aligned(set)
  }

  /** What there is to align of a set, if other languages were the witnesses. */
  unalignedAt(node: ProtoNode, id: number): UnalignedSet {
    const { set, kept } = this.#sets.get(id)!
    return unalignedSet(set, kept, node)
  }

  alignmentView(set: number): AlignmentView | null {
    const aligned = this.aligned(set)
    return aligned && { ...aligned, fitted: fittedMembers(this.#sets.get(set)!.unaligned) }
  }
}
