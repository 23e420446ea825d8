import { availableParallelism } from 'node:os'

/** The products of a small graph are too small to be cut into more pieces than this. */
const maxThreads = 8
let cores = availableParallelism()

/** For a process that shares the computer with others of its kind. It applies to sessions that are opened later, or that `adapt`. */
export function confineTo(count: number): void {
  cores = count
}

export function threads(): number {
  return Math.min(cores, maxThreads)
}
