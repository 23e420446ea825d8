import { readFile, writeFile } from 'node:fs/promises'
import { dirname, extname, join } from 'node:path'
import { BrowserWindow } from 'electron'
import { Cancelled, messageOf, UserError } from '../../core/errors.ts'
import type { Document } from '../formats/dictionary/document.ts'
import type { Printer } from '../operations/export/printing.ts'

export const printPage: Printer = async (path, signal, progress) => {
  if (extname(path) === '.html') return printHtml(path, signal)
  const { typeset } = await import('../formats/dictionary/pdf.ts')
  const part = join(dirname(path), 'part.html')
  async function print(html: string): Promise<Uint8Array> {
    await writeFile(part, html)
    return printHtml(part, signal)
  }
  return typeset(JSON.parse(await readFile(path, 'utf8')) as Document, { print, progress })
}

/** Prints in a hidden, sandboxed window that runs no script. Its memory goes with it. */
async function printHtml(page: string, signal?: AbortSignal): Promise<Uint8Array> {
  if (signal?.aborted) throw new Cancelled()
  const window = new BrowserWindow({
    show: false,
    webPreferences: { sandbox: true, javascript: false, spellcheck: false, offscreen: true },
  })
  const stop = Promise.withResolvers<never>()
  const cancel = (): void => stop.reject(new Cancelled())
  window.webContents.once('render-process-gone', (_event, { reason }) => stop.reject(new Error(reason)))
  signal?.addEventListener('abort', cancel)
  const print = async (): Promise<Uint8Array> => {
    await window.loadFile(page)
    return window.webContents.printToPDF({ preferCSSPageSize: true })
  }
  try {
    return await Promise.race([print(), stop.promise])
  } catch (error) {
    if (error instanceof Cancelled) throw error
    throw new UserError(`The pages could not be laid out (${messageOf(error)}). Try another format.`)
  } finally {
    signal?.removeEventListener('abort', cancel)
    window.destroy()
  }
}
