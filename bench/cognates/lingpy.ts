import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { analysed, morphemes } from '../../src/core/phonology/segments.ts'
import { pythonWith } from '../support/python.ts'
import type { JudgedList } from './lists.ts'

/** The sets of each form, and the seconds of CPU that they took. */
export interface PeerResult {
  sets: number[][]
  seconds: number
}

const packages = ['lingpy==2.6.13', 'igraph']
const kept = join(import.meta.dirname, '../../.runtime/lingpy-results')

/** LingPy's sets with 1,000 permutations and Infomap at 0.55. They take minutes, so they are kept under .runtime/. */
export function lingpy(method: 'lexstat' | 'partial', list: JudgedList): PeerResult {
  const forms = list.forms.map(({ language, concept, segments }) => {
    const parts = morphemes(segments).flatMap((morpheme, at) => (at > 0 ? ['+', ...morpheme] : morpheme))
    return [
      language,
      concept,
      (method === 'partial' ? parts : segments).map((token) => analysed(token) || token),
    ]
  })
  const input = JSON.stringify({ method, runs: 1000, packages, forms })
  const file = join(
    kept,
    `${list.name}-${createHash('sha256').update(input).digest('hex').slice(0, 12)}.json`,
  )
  if (!existsSync(file)) {
    const script = join(import.meta.dirname, 'lingpy-peer.py')
    const output = execFileSync(pythonWith('lingpy', packages), [script], {
      input,
      stdio: 'pipe',
      maxBuffer: 1e9,
    })
    mkdirSync(kept, { recursive: true })
    writeFileSync(file, output)
  }
  return JSON.parse(readFileSync(file, 'utf8')) as PeerResult
}
