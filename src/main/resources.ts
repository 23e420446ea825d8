import { join } from 'node:path'

/** The path of a bundled file. This module lies two folders below the root, in the source and in the build. */
export function resourcePath(name: string): string {
  return join(import.meta.dirname, '../../resources', name)
}
