import type { AlignedSet } from '../src/core/alignment/aligned.ts'
import type { Word } from '../src/core/lexicon/cognates.ts'
import { Random } from '../src/core/math/random.ts'
import { isBoundary } from '../src/core/phonology/segments.ts'
import { readSource } from '../src/main/formats/read.ts'
import { Project } from '../src/main/project/project.ts'
import { unalignedSets } from '../src/main/project/queries/alignments.ts'
import type { ReadOptions } from '../src/shared/import/preview.ts'
import { addDataset } from '../tests/support/datasets.ts'

/** The cells of each row of a set. */
export type Rows = readonly (readonly Word[])[]

export interface Published {
  set: number
  members: number[]
  rows: Rows
  /** Whether it is in the seeded fifth of the sets that may serve to choose parameters. */
  dev: boolean
}

/**
 * Imports a file and takes its alignments out of the project. Answers with those that can be scored: two or more
 * rows, each of which spells its form, all of one width.
 */
export async function hideAlignments(
  path: string,
  options: ReadOptions,
): Promise<{ project: Project; published: Published[]; unusable: number }> {
  const { dataset } = await readSource(path, options)
  const project = Project.inMemory()
  await project.write('Import', (sql) => addDataset(sql, dataset))
  const sets = await project.read((sql) =>
    unalignedSets(sql, project.node, sql.column('SELECT id FROM sets ORDER BY id')),
  )
  await project.write('Hide', (sql) => sql.run('DELETE FROM alignments'))
  const dev = new Set(new Random(1).shuffled(sets.map(({ set }) => set)).slice(0, sets.length / 5))
  const comparable = sets
    .map((words) => ({ set: words.set, all: [...words.daughters, words.protoform ?? []].flat() }))
    .filter(({ all }) => all.length > 1)
  const published = comparable
    .filter(({ all }) => all.every(({ kept }) => kept && kept.cells.length === all[0]!.kept?.cells.length))
    .map(({ set, all }) => ({
      set,
      members: all.map(({ member }) => member),
      rows: all.map(({ kept }) => kept!.cells),
      dev: dev.has(set),
    }))
  return { project, published, unusable: comparable.length - published.length }
}

/** Urform's rows for the published sets, in their order. */
export function rowsFor(published: readonly Published[], aligned: readonly AlignedSet[]): Rows[] {
  const cells = new Map(
    aligned.flatMap(({ rows, protoform }) =>
      [...rows, protoform ?? []].flat().map((row) => [row.member, row.cells]),
    ),
  )
  return published.map(({ members }) => members.map((member) => cells.get(member)!))
}

/** Every two sounds of different rows that share a column, each named by its row and its place in the word. */
function pairsOf(rows: Rows): Set<string> {
  const columns: [row: number, place: number][][] = []
  rows.forEach((cells, row) => {
    let place = 0
    cells.forEach((cell, column) => {
      for (const segment of cell) if (!isBoundary(segment)) (columns[column] ??= []).push([row, place++])
    })
  })
  return new Set(
    columns.flatMap((sounds) =>
      sounds.flatMap((one) => sounds.filter(([row]) => row > one[0]).map((other) => `${one} ${other}`)),
    ),
  )
}

export interface PairScores {
  /** The share of the published pairs that were found: the sum-of-pairs score (Thompson et al. 1999). */
  pairs: number
  /** The share of the pairs found that are published. */
  precision: number
  /** The share of the sets with exactly the published pairs. */
  perfect: number
}

export function pairScores(trials: readonly { published: Rows; found: Rows }[]): PairScores {
  const sums = { published: 0, found: 0, both: 0, perfect: 0 }
  for (const trial of trials) {
    const [published, found] = [pairsOf(trial.published), pairsOf(trial.found)]
    const both = [...found].filter((pair) => published.has(pair)).length
    sums.published += published.size
    sums.found += found.size
    sums.both += both
    sums.perfect += Number(both === published.size && both === found.size)
  }
  return {
    pairs: sums.both / sums.published,
    precision: sums.both / sums.found,
    perfect: sums.perfect / trials.length,
  }
}
