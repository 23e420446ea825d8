import { existsSync, symlinkSync } from 'node:fs'

/** Makes a symbolic link, and answers whether it could. Windows lets few users, and Wine only pretends to. */
export function linked(target: string, path: string): boolean {
  try {
    symlinkSync(target, path)
  } catch (error) {
    if (process.platform !== 'win32') throw error
  }
  return process.platform !== 'win32' || existsSync(path)
}
