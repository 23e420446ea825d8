import { randomUUID } from 'node:crypto'
import { lstatSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { z } from 'zod'

const content = z.object({ host: z.string().max(255), since: z.iso.datetime(), session: z.string() })
const largest = 4096

/** Who has a project open. `host` is null if the marker is damaged. */
export interface Holder {
  host: string | null
  /** An ISO 8601 time. */
  since: string
  session?: string
}

/**
 * The small file beside a project that says where it is open. A syncing service carries it to other computers, which
 * SQLite's locks do not reach. On one computer those locks decide, so its own marker can only be left from a crash.
 */
export class Marker {
  readonly #path: string
  readonly #own = { host: hostname(), since: new Date().toISOString(), session: randomUUID() }

  constructor(project: string) {
    this.#path = `${realpathSync(project)}-open`
  }

  /** The other computer that has the project open, if any. */
  elsewhere(): Holder | null {
    const holder = this.#read()
    return holder?.host === this.#own.host ? null : holder
  }

  /** Says that the project is open here. A project stays usable where no marker can be written. */
  claim(): void {
    try {
      // What is there may be a link, which must not be written through.
      rmSync(this.#path, { force: true })
      writeFileSync(this.#path, `${JSON.stringify(this.#own)}\n`, { flag: 'wx', flush: true })
    } catch {
      // If the disk is full, the next change says so.
    }
  }

  /** Answers with whoever has claimed the project since. A marker that is missing or damaged is written again. */
  renew(): Holder | null {
    const holder = this.#read()
    if (holder?.session === undefined) this.claim()
    return holder?.session === undefined || holder.session === this.#own.session ? null : holder
  }

  /** Removes the marker, unless it is another's by now. */
  release(): void {
    try {
      if (this.#read()?.session === this.#own.session) rmSync(this.#path)
    } catch {
      // It is then like one left by a crash.
    }
  }

  #read(): Holder | null {
    let since = new Date().toISOString()
    try {
      const file = lstatSync(this.#path, { throwIfNoEntry: false })
      // An empty one is left by a crash or a full disk while it was written.
      if (!file?.isFile() || file.size === 0) return null
      since = file.mtime.toISOString()
      if (file.size > largest) return { host: null, since }
      return content.parse(JSON.parse(readFileSync(this.#path, 'utf8')))
    } catch {
      return { host: null, since }
    }
  }
}

/** As in "on office-pc, since 17 May 2031, 09:30", by this computer's clock. */
export function describeHolder({ host, since }: Holder): string {
  const time = new Date(since).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })
  return `on ${host?.replace(/\p{C}/gu, '') || 'another computer'}, since ${time}`
}

export function openElsewhere(path: string, holder: Holder): string {
  return (
    `${path} ${holder.host === null ? 'may be' : 'is'} open ${describeHolder(holder)}. ` +
    'Here you can read and export it. To change it, close it there and let it sync: ' +
    'if both sides change it, one side’s work can be lost.'
  )
}
