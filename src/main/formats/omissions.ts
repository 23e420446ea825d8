/** A kind of thing that a format cannot hold, such as `loan flags`, and how often a dataset has it. */
export type Omission = readonly [what: string, count: number]

/** One sentence for each kind that occurs. */
export function describeOmissions(omissions: readonly Omission[]): string[] {
  return omissions
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `This format leaves out ${what} (${count.toLocaleString('en')}).`)
}

export function countOf<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return items.reduce((count, item) => (test(item) ? count + 1 : count), 0)
}
