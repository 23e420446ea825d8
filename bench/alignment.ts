// Scores Urform's and LingPy's automatic alignments against the published ones of a file, which neither sees.
//   npx node bench/alignment.ts --python VENV/bin/python [--proto NAME] [--cognates COLUMN] FILE [more of the same]
// --proto and --cognates apply to the file that follows. It fails if LingPy's better method has the higher pair score.
import { execFileSync } from 'node:child_process'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import type { ReadOptions } from '../src/shared/import/preview.ts'
import { hideAlignments, pairScores, type Published, type Rows, rowsFor } from './alignment-scoring.ts'
import { replicaOf } from './support/replica.ts'

const { values, tokens } = parseArgs({
  options: {
    python: { type: 'string', default: 'python3' },
    proto: { type: 'string' },
    cognates: { type: 'string' },
  },
  allowPositionals: true,
  tokens: true,
})

function byLingPy(published: readonly Published[]): [name: string, found: Rows[]][] {
  const output = execFileSync(values.python, [join(import.meta.dirname, 'alignment-lingpy.py')], {
    input: JSON.stringify(published.map(({ rows }) => rows.map((cells) => cells.flat()))),
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  const { version, methods } = JSON.parse(output) as {
    version: string
    methods: Record<string, string[][][]>
  }
  return Object.entries(methods).map(([method, sets]) => [
    `LingPy ${version}, ${method}`,
    sets.map((rows) => rows.map((row) => row.map((token) => (token === '-' ? [] : [token])))),
  ])
}

async function compare(path: string, options: ReadOptions): Promise<void> {
  const { project, published, unusable } = await hideAlignments(path, options)
  const replica = await replicaOf(project)
  const systems = [
    [
      'Urform',
      rowsFor(
        published,
        replica.sets.map(({ id }) => replica.aligned(id)!),
      ),
    ] as const,
    ...byLingPy(published),
  ]
  await project.close()
  console.log(`${basename(path)}: ${unusable} sets left out, whose published rows are missing or do not fit`)
  for (const withDev of [true, false]) {
    const isScored = (_: unknown, at: number): boolean => withDev || !published[at]!.dev
    console.log(`  ${published.filter(isScored).length} sets, ${withDev ? 'all' : 'without the dev fifth'}`)
    const [own = 0, ...peers] = systems.map(([name, sets]) => {
      const scores = pairScores(
        sets.map((found, at) => ({ published: published[at]!.rows, found })).filter(isScored),
      )
      const figures = Object.entries(scores).map(
        ([measure, share]) => `${measure} ${(100 * share).toFixed(2)}%`,
      )
      console.log(`    ${name.padEnd(28)}${figures.join('  ')}`)
      return scores.pairs
    })
    if (own < Math.max(...peers)) process.exitCode = 1
  }
}

let options: ReadOptions = {}
for (const token of tokens) {
  if (token.kind === 'option' && token.name !== 'python') options[token.name] = token.value
  if (token.kind !== 'positional') continue
  await compare(token.value, options)
  options = {}
}
