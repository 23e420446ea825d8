import { existsSync, fstatSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve, sep } from 'node:path'
import { UserError } from '../../core/errors.ts'
import { onFile } from '../file-errors.ts'
import { checkAccess } from './access.ts'
import { writeFolder, writeWhole } from './atomic.ts'
import { checkName } from './names.ts'
import { endBy, stopSignals } from './signals.ts'

function isStandardOutput(path: string): boolean {
  if (process.platform === 'win32') return false
  const [file, output] = [statSync(path, { bigint: true }), fstatSync(1, { bigint: true })]
  return file.dev === output.dev && file.ino === output.ino
}

/** Whether what is written at `path` flows on, and replaces nothing: standard output, a pipe or `/dev/null`. */
export function isStream(path: string): boolean {
  if (!existsSync(path)) return false
  const file = statSync(path)
  return file.isFIFO() || file.isCharacterDevice() || isStandardOutput(path)
}

/** Makes Ctrl+C and its like wait for the synchronous work that follows, which would otherwise leave its draft. */
function deferSignals(): void {
  for (const signal of stopSignals) {
    if (process.listenerCount(signal) > 0) continue
    const raise = (): void => endBy(signal)
    process.once(signal, raise)
    // A signal that came meanwhile is delivered within two turns of the event loop.
    setImmediate(() => setImmediate(() => process.off(signal, raise)))
  }
}

/** Writes without asking what is there. A path that the user chose goes through `guardOutput`. */
export function writeContent(path: string, content: string | Uint8Array | Map<string, string>): void {
  onFile('write', path, () => {
    if (!isStream(path)) deferSignals()
    if (content instanceof Map) {
      if (existsSync(path)) for (const name of content.keys()) checkWritable(join(path, name))
      writeFolder(path, content)
    } else if (!isStream(path)) writeWhole(path, content, 'user')
    else if (isStandardOutput(path)) process.stdout.write(content)
    else writeFileSync(path, content)
  })
}

/** Fails now if a file, or else a folder, could not be written at `path` later. It changes nothing on disk. */
export function checkWritable(path: string, kind: 'file' | 'folder' = 'file'): void {
  const refusal = (cause: string): UserError => new UserError(`Cannot write ${path}: ${cause}.`)
  checkName(path)
  onFile('write', path, () => {
    const parent = dirname(resolve(path))
    if (!statSync(parent, { throwIfNoEntry: false })?.isDirectory()) {
      throw refusal(`there is no folder ${parent}`)
    }
    const existing = statSync(path, { throwIfNoEntry: false })
    if (kind === 'file' && (existing?.isDirectory() || path.endsWith('/') || path.endsWith(sep))) {
      throw refusal('it is a folder, not a file')
    }
    if (kind === 'file' && existing && !existing.isFile()) throw refusal('it is not an ordinary file')
    if (kind === 'folder' && existing && !existing.isDirectory()) throw refusal('it is a file, not a folder')
    if (existing) checkAccess(path)
    if (!existing?.isDirectory()) checkAccess(parent)
  })
}
