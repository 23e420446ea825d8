import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { npm } from '../setup/processes.js'

const name = 'proper-lockfile'

/**
 * The library whose lock guards the install into `checkout`. Until an install has finished there, it is fetched at its
 * locked version into a folder of this process's own, which needs no lock.
 * @param {string} checkout
 * @returns {Promise<typeof import('proper-lockfile')>}
 */
export async function lockLibrary(checkout) {
  const load = (/** @type {string} */ folder) => createRequire(join(folder, 'package.json'))(name)
  if (['.package-lock.json', name].every((file) => existsSync(join(checkout, 'node_modules', file))))
    return load(checkout)
  const folder = mkdtempSync(join(tmpdir(), 'urform-lock-'))
  try {
    const { dependencies } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'))
    writeFileSync(
      join(folder, 'package.json'),
      JSON.stringify({ dependencies: { [name]: dependencies[name] } }),
    )
    copyFileSync(join(checkout, 'package-lock.json'), join(folder, 'package-lock.json'))
    await npm(['install', '--ignore-scripts', '--prefer-offline'], folder)
    return load(folder)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
