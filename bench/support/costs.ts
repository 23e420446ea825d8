import { readFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'

/** The resident memory of a process, now or at its peak. Linux only. One that has ended has none. */
export function residentMegabytes(pid: number, field: 'VmRSS' | 'VmHWM' = 'VmRSS'): number {
  try {
    return (
      Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) /
      1024
    )
  } catch {
    return 0
  }
}

/** Times `work`, and finds the peak of the memory that this process's children take together meanwhile. */
export async function measured<Result>(
  work: () => Promise<Result>,
): Promise<{ result: Result; seconds: number; megabytes: number }> {
  let megabytes = 0
  const sampler = setInterval(() => {
    const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8')
      .split(' ')
      .filter(Boolean)
    megabytes = Math.max(
      megabytes,
      children.reduce((sum, pid) => sum + residentMegabytes(Number(pid)), 0),
    )
  }, 200)
  const started = performance.now()
  try {
    return { result: await work(), seconds: (performance.now() - started) / 1000, megabytes }
  } finally {
    clearInterval(sampler)
  }
}

/** The processor time of the children that have ended, or are just being ended. */
export async function childrenCpuMinutes(): Promise<number> {
  await setTimeout(1000)
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]!.split(' ').slice(13, 15)
  return (Number(user) + Number(system)) / 100 / 60
}
