import { accessSync, closeSync, constants, openSync, statSync } from 'node:fs'

/**
 * Fails if an existing file or folder may not be written. Windows tells of a file's permissions, and that a
 * spreadsheet program holds it, only to whoever opens it. Elsewhere that would drop this process's locks on the file.
 */
export function checkAccess(path: string): void {
  accessSync(path, constants.W_OK)
  if (process.platform === 'win32' && statSync(path).isFile()) closeSync(openSync(path, 'r+'))
}
