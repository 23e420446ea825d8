// Runs `urform reconstruct` on a wide table with a SPLIT column, and reports on the test sets.
//   npx node bench/reconstruct.ts TABLE PROTO [--blank] [flags for reconstruct]
// With --blank it runs again without the test protoforms, and checks that the proposals are the same. Linux only.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { calibrationError } from '../src/core/review/confidence.ts'

const [table = '', proto = '', ...rest] = process.argv.slice(2)
const flags = rest.filter((flag) => flag !== '--blank')
const bootstrap = join(import.meta.dirname, '../scripts/bootstrap.js')
const folder = mkdtempSync(join(tmpdir(), 'urform-bench-'))

function rowsOf(text: string): string[][] {
  return text
    .split('\n')
    .filter((line) => line !== '')
    .map((line) => line.split('\t'))
}

async function reconstruct(input: string): Promise<{ output: string; seconds: number; megabytes: number }> {
  const out = join(folder, 'out.tsv')
  const started = performance.now()
  const child = spawn(
    process.execPath,
    [bootstrap, 'urform', 'reconstruct', input, '--proto', proto, '--out', out, ...flags],
    {
      stdio: 'inherit',
      detached: true,
    },
  )
  let megabytes = 0
  const sampler = setInterval(() => (megabytes = Math.max(megabytes, sessionMegabytes(child.pid))), 500)
  const [code] = (await once(child, 'exit')) as [number]
  clearInterval(sampler)
  if (code !== 0) throw new Error(`reconstruct ended with ${code}.`)
  return { output: readFileSync(out, 'utf8'), seconds: (performance.now() - started) / 1000, megabytes }
}

/** The resident memory of a detached process and all that it started. */
function sessionMegabytes(leader: number | undefined): number {
  const processes = execFileSync('ps', ['-eo', 'sid=,rss='], { encoding: 'utf8' }).trim().split('\n')
  const sizes = processes
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter(([session]) => session === leader)
  return sizes.reduce((sum, [, kilobytes = 0]) => sum + kilobytes, 0) / 1024
}

execFileSync(process.execPath, [bootstrap, 'urform', '--version'])
const [header = [], ...rows] = rowsOf(readFileSync(table, 'utf8'))
const [id, split, target] = ['ID', 'SPLIT', proto].map((name) => header.indexOf(name)) as [
  number,
  number,
  number,
]
const gold = new Map(rows.filter((row) => row[split] === 'test').map((row) => [row[id], row[target]]))

const run = await reconstruct(table)
const [columns = [], ...candidates] = rowsOf(run.output)
const outcomes = candidates
  .filter(([set, rank]) => rank === '1' && gold.has(set))
  .map((row) => ({
    right: gold.get(row[0]) === row[2],
    confidence: parseFloat(row[columns.indexOf('CONFIDENCE')] ?? ''),
  }))
const right = outcomes.filter((outcome) => outcome.right).length
console.log(`Right: ${right} of ${gold.size} test sets, ${((100 * right) / gold.size).toFixed(2)}%`)
console.log(`Expected calibration error: ${calibrationError(outcomes).toFixed(4)}`)
console.log(`Time: ${run.seconds.toFixed(0)} s. Peak memory: ${run.megabytes.toFixed(0)} MB`)

if (rest.includes('--blank')) {
  const blanked = rows.map((row) => (row[split] === 'test' ? row.with(target, '') : row))
  writeFileSync(
    join(folder, 'blanked.tsv'),
    [header, ...blanked].map((row) => `${row.join('\t')}\n`).join(''),
  )
  const same = (await reconstruct(join(folder, 'blanked.tsv'))).output === run.output
  console.log(
    `With the test protoforms blanked, the output is ${same ? 'the same, byte for byte' : 'DIFFERENT'}.`,
  )
  if (!same) process.exitCode = 1
}
rmSync(folder, { recursive: true })
