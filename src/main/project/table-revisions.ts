/** When each table and each set was last changed, in steps since the project was opened. Cached results name these. */
export class TableRevisions {
  /** That of the last change to any of the linguist's data. */
  latest = 0
  readonly #tables = new Map<string, number>()
  readonly #sets = new Map<number, number>()
  #everySet = 0

  of(...tables: string[]): number {
    return Math.max(0, ...tables.map((table) => this.#tables.get(table) ?? 0))
  }

  /** That of the last change to any table but these. */
  besides(...tables: string[]): number {
    return this.of(...this.#tables.keys().filter((table) => !tables.includes(table)))
  }

  /** The sets that have changed, with their members and forms, since a revision. Null if any may have. */
  setsSince(revision: number): number[] | null {
    if (revision < this.#everySet) return null
    return revision === this.latest ? [] : [...this.#sets].flatMap(([set, at]) => (at > revision ? set : []))
  }

  /** Takes in what a step has changed. */
  note({ tables, sets }: { tables: string[]; sets: number[] | null }): void {
    if (tables.length === 0) return
    this.latest++
    for (const table of tables) this.#tables.set(table, this.latest)
    for (const set of sets ?? []) this.#sets.set(set, this.latest)
    if (!sets) this.#everySet = this.latest
  }
}
