// Measures the command line as it writes a project's book, with all the processes that it starts. Linux only.
//
//   node bench/print.ts PROJECT OUT [FORMAT]
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

const [project = '', out = '', format = 'pdf'] = process.argv.slice(2)
const cli = join(import.meta.dirname, '../out/main/cli.js')
const ticksInSecond = 100

/** A process may end while it is looked at. */
function read(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return ''
  }
}

function familyOf(pid: string): string[] {
  const children = globSync(`/proc/${pid}/task/*/children`).flatMap((path) => read(path).match(/\d+/g) ?? [])
  return [pid, ...children.flatMap(familyOf)]
}

const started = performance.now()
const child = spawn(process.execPath, [cli, 'export', project, out, '--format', format], { stdio: 'inherit' })
const ticks = new Map<string, number>()
const peak = { Rss: 0, Pss: 0 }
const sampler = setInterval(() => {
  const family = familyOf(String(child.pid))
  for (const pid of family) {
    const [user, system] = read(`/proc/${pid}/stat`).replace(/.*\) /, '').split(' ').slice(11)
    if (system) ticks.set(pid, Number(user) + Number(system))
  }
  const memories = family.map((pid) => read(`/proc/${pid}/smaps_rollup`))
  for (const measure of ['Rss', 'Pss'] as const) {
    const sizes = memories.map((text) => Number(new RegExp(`^${measure}: +(\\d+)`, 'm').exec(text)?.[1] ?? 0))
    peak[measure] = Math.max(
      peak[measure],
      sizes.reduce((sum, size) => sum + size, 0),
    )
  }
}, 300)
await once(child, 'exit')
clearInterval(sampler)

console.table({
  seconds: Math.round((performance.now() - started) / 1000),
  'CPU seconds': Math.round([...ticks.values()].reduce((sum, each) => sum + each, 0) / ticksInSecond),
  'peak MB, shared memory counted once': Math.round(peak.Pss / 1024),
  'peak MB, resident in each process': Math.round(peak.Rss / 1024),
  'MB written': Number((statSync(out).size / 2 ** 20).toFixed(1)),
})
