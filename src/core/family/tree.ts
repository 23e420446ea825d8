import type { ProtoNode } from './node.ts'

/** A language, as far as the tree is concerned. */
export interface Taxon {
  id: number
  parent: number | null
  /** Whether it is a proto-language, and not attested. */
  reconstructed: boolean
  /** Whether it is left out of the analysis. Its descendants still count. */
  excluded: boolean
}

/** The languages of a project as a tree, or as several. Until one is placed, they all hang from the project's proto-language. */
export class Family<Language extends Taxon = Taxon> {
  /** In the user's order. */
  readonly languages: readonly Language[]
  /** The project's own proto-language. */
  readonly target: number | null
  /** Whether the linguist or a source has placed any language. */
  readonly hasTree: boolean
  readonly #parents = new Map<number, number>()
  readonly #children: Map<number | undefined, Language[]>

  constructor(languages: readonly Language[], target: number | null) {
    this.languages = languages
    this.target = target
    this.hasTree = languages.some(({ parent }) => parent !== null)
    const others = languages.filter(({ id }) => id !== target)
    // A table of proto-languages alone is meant as the daughters of the one that is to be reconstructed.
    const hanging = others.every(({ reconstructed }) => reconstructed)
      ? others
      : others.filter(({ reconstructed }) => !reconstructed)
    for (const language of languages) {
      const parent = this.hasTree ? language.parent : hanging.includes(language) ? target : null
      if (parent !== null && !this.descends(parent, language.id)) this.#parents.set(language.id, parent)
    }
    this.#children = Map.groupBy(languages, ({ id }) => this.#parents.get(id))
  }

  parentOf(id: number): number | null {
    return this.#parents.get(id) ?? null
  }

  childrenOf(id: number): readonly Language[] {
    return this.#children.get(id) ?? []
  }

  /** The nearest first. */
  ancestorsOf(id: number): number[] {
    const parent = this.parentOf(id)
    return parent === null ? [] : [parent, ...this.ancestorsOf(parent)]
  }

  /** Whether a language is the other, or below it. */
  descends(id: number, from: number): boolean {
    return id === from || this.ancestorsOf(id).includes(from)
  }

  isPlaced(id: number): boolean {
    return this.#parents.has(id) || this.#children.has(id)
  }

  /** The languages that have children and no parent. */
  get roots(): Language[] {
    return this.languages.filter(({ id }) => this.#children.has(id) && !this.#parents.has(id))
  }

  /** Those with neither parent nor child, but for the project's proto-language. */
  get unplaced(): Language[] {
    return this.languages.filter(({ id }) => !this.isPlaced(id) && id !== this.target)
  }

  /** The languages that can be reconstructed, each before those below it. */
  get nodes(): Language[] {
    const within = (language: Language): Language[] =>
      this.#children.has(language.id) || language.id === this.target
        ? [language, ...this.childrenOf(language.id).flatMap(within)]
        : []
    return this.languages.filter(({ id }) => !this.#parents.has(id)).flatMap(within)
  }

  /** A node's witnesses, each subgroup together and after its proto-language, and last those that are not placed. */
  byBranch({ proto, witnesses }: ProtoNode): number[] {
    const below = (id: number): number[] =>
      this.childrenOf(id).flatMap((child) => [child.id, ...below(child.id)])
    return [...new Set([...(proto === null ? [] : below(proto)), ...witnesses])].filter((id) =>
      witnesses.includes(id),
    )
  }

  /** Those of some languages that are not below another of them. */
  topmost(languages: readonly number[]): number[] {
    return languages.filter((id) => !this.ancestorsOf(id).some((ancestor) => languages.includes(ancestor)))
  }

  /** The lowest language that all of these are or descend from. */
  commonAncestor([first, ...others]: readonly number[]): number | null {
    if (first === undefined) return null
    return (
      [first, ...this.ancestorsOf(first)].find((ancestor) =>
        others.every((id) => this.descends(id, ancestor)),
      ) ?? null
    )
  }

  /** Its witnesses are its descendants, and the attested languages that are not placed yet. */
  nodeAt(proto: number | null): ProtoNode {
    const isStray = ({ id, reconstructed }: Taxon): boolean => !reconstructed && !this.isPlaced(id)
    const below = this.languages.filter(
      (language) =>
        language.id !== proto && (isStray(language) || (proto !== null && this.descends(language.id, proto))),
    )
    const witnesses = below.filter(({ excluded }) => !excluded)
    return {
      proto,
      witnesses: witnesses.map(({ id }) => id),
      parents: Object.fromEntries(below.map(({ id }) => [id, this.parentOf(id) ?? proto])),
      reconstructed: witnesses.flatMap(({ id, reconstructed }) => (reconstructed ? id : [])),
      scope: proto === this.target ? 0 : (proto ?? 0),
    }
  }
}
