import { existsSync, readFileSync } from 'node:fs'
import { parse } from 'node:path'
import { z } from 'zod'
import type { RecentProject } from '../../shared/workspace.ts'
import { writeWhole } from '../formats/output.ts'

const longest = 8

/** The projects opened last. The list is a convenience, so a failure to read or write it stops nothing. */
export class RecentProjects {
  readonly #file: string
  #paths: string[]

  constructor(file: string) {
    this.#file = file
    try {
      this.#paths = z.array(z.string()).parse(JSON.parse(readFileSync(file, 'utf8')))
    } catch {
      this.#paths = []
    }
  }

  list(): RecentProject[] {
    return this.#paths.filter((path) => existsSync(path)).map((path) => ({ name: parse(path).name, path }))
  }

  add(path: string): void {
    this.#paths = [path, ...this.#paths.filter((other) => other !== path)].slice(0, longest)
    try {
      writeWhole(this.#file, JSON.stringify(this.#paths))
    } catch (error) {
      console.error(error)
    }
  }
}
