import { existsSync } from 'node:fs'
import { parse, relative } from 'node:path'
import { z } from 'zod'
import type { RecentProject } from '../../shared/workspace/contract.ts'
import { Stored } from './stored.ts'

const longest = 8

/** The projects opened last, and the node that was in view in each project. */
export class RecentProjects {
  readonly #paths: Stored<string[]>
  readonly #nodes: Stored<Record<string, number>>
  /** Every edit asks for the list, and a network drive that is gone answers slowly. */
  #found: RecentProject[] | undefined

  constructor(file: string, nodesFile: string) {
    this.#paths = new Stored(file, z.array(z.string()), [])
    this.#nodes = new Stored(nodesFile, z.record(z.string(), z.int()), {})
  }

  list(): RecentProject[] {
    return (this.#found ??= this.#paths.value
      .filter((path) => existsSync(path))
      .map((path) => ({ name: parse(path).name, path })))
  }

  add(path: string): void {
    // On Windows, this also knows a path in another case.
    const others = this.#paths.value.filter((other) => relative(other, path) !== '')
    this.#paths.value = [path, ...others].slice(0, longest)
    this.#found = undefined
  }

  nodeIn(path: string): number | undefined {
    return this.#nodes.value[path]
  }

  rememberNode(path: string, language: number): void {
    this.#nodes.value = { ...this.#nodes.value, [path]: language }
  }

  clear(): void {
    this.#paths.value = this.#found = []
  }
}
