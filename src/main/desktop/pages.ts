import { readFile } from 'node:fs/promises'
import { extname, join, sep } from 'node:path'
import { protocol } from 'electron'
import { manualPage } from './manual-pages.ts'

export const appOrigin = 'urform://app/'
export const manualOrigin = 'urform://manual/'

const root = join(import.meta.dirname, '../..')
const types: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.ttf': 'font/ttf',
}

/** To be called before the app is ready. */
export function declarePages(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: 'urform', privileges: { standard: true, secure: true } }])
}

/** Serves the app and its manual from origins of their own, from which no other file can be named. */
export function servePages(): void {
  protocol.handle('urform', ({ url }) =>
    respond(new URL(url)).catch(() => new Response(null, { status: 404 })),
  )
}

async function respond({ host, pathname }: URL): Promise<Response> {
  const folder = host === 'manual' ? join(root, 'docs') : join(import.meta.dirname, '../renderer')
  const path = join(folder, pathname)
  if (!path.startsWith(folder + sep)) throw new Error('Outside the folder')
  if (extname(path) === '.md') {
    const [text, readme] = await Promise.all([
      readFile(path, 'utf8'),
      readFile(join(root, 'README.md'), 'utf8'),
    ])
    return new Response(manualPage(pathname.slice(1), text, readme), {
      headers: { 'content-type': 'text/html' },
    })
  }
  return new Response(await readFile(path), {
    headers: { 'content-type': types[extname(path)] ?? 'text/plain' },
  })
}
