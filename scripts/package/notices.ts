import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../setup/paths.js'

interface Manifest {
  name: string
  version: string
  license?: string
  author?: string | { name: string }
}

const runtimeNotices = 'https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt'

const read = (...path: string[]): string => readFileSync(join(root, ...path), 'utf8')

/** The licences of all that the app carries. Electron brings its own, and Chromium's, as files beside it. */
export function notices(): string {
  const { packages } = JSON.parse(read('package-lock.json')) as {
    packages: Record<string, { dev?: boolean }>
  }
  const carried = Object.keys(packages).filter(
    (path) => path !== '' && !packages[path]?.dev && existsSync(join(root, path)),
  )
  return [
    `Urform\n\n${read('LICENSE')}`,
    `The feature table, from PanPhon\n\n${read('resources/features/LICENSE.txt')}`,
    // Vite lists the libraries that it bundles into the page.
    read('out/renderer/licences.md'),
    ...new Set(carried.map(noticeOf)),
  ].join(`\n${'-'.repeat(80)}\n`)
}

function noticeOf(path: string): string {
  const { name, version, license, author } = JSON.parse(read(path, 'package.json')) as Manifest
  const files = readdirSync(join(root, path), { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name),
  )
  const isRuntime = name.startsWith('onnxruntime')
  const maker = isRuntime ? 'Microsoft Corporation' : typeof author === 'object' ? author.name : author
  const texts = files.map((file) => read(path, file.name))
  // Some packages only name their licence. The MIT terms are the same as Urform's own.
  if (texts.length === 0 && license?.startsWith('MIT'))
    texts.push(read('LICENSE').replace(/^Copyright.*/m, `Copyright (c) ${maker ?? `the authors of ${name}`}`))
  if (isRuntime) texts.push(`The libraries within it are listed in ${runtimeNotices}\n`)
  return [
    `${name} ${version}${maker ? `, by ${maker}` : ''}. Licence: ${license ?? 'see below'}\n`,
    ...texts,
  ].join('\n')
}
