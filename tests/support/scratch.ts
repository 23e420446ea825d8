import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { discard } from '../../src/main/files/drafts.ts'

/** Paths in a folder that is removed after the file's tests. With `content`, the file is written too. */
export function scratch(): (name: string, content?: string | Uint8Array) => string {
  // The temporary folder is behind a link on macOS, and may have a short name on Windows.
  const folder = mkdtempSync(join(realpathSync.native(tmpdir()), 'urform-'))
  // Windows keeps a project that a test has left open.
  afterAll(() => discard(folder))
  return (name, content) => {
    const path = join(folder, name)
    if (content !== undefined) writeFileSync(path, content)
    return path
  }
}
