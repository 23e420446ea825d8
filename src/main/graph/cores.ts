import { availableParallelism } from 'node:os'

/** Small graphs gain nothing from more threads than this. */
const maxThreads = 4
let cores = availableParallelism()

/** For a process that shares the computer with others of its kind. It applies to sessions that are opened later. */
export function confineTo(count: number): void {
  cores = count
}

export function threads(): number {
  return Math.min(cores, maxThreads)
}
