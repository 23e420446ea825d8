import { BrowserWindow } from 'electron'
import { Cancelled, messageOf, UserError } from '../../core/errors.ts'

/** Prints an HTML file to PDF in a hidden, sandboxed window that runs no script. */
export async function printPage(page: string, signal?: AbortSignal): Promise<Uint8Array> {
  const window = new BrowserWindow({
    show: false,
    webPreferences: { sandbox: true, javascript: false, spellcheck: false, offscreen: true },
  })
  const stop = new Promise<never>((_resolve, reject) => {
    window.webContents.once('render-process-gone', (_event, { reason }) => reject(new Error(reason)))
    signal?.addEventListener('abort', () => reject(new Cancelled()))
  })
  const print = async (): Promise<Uint8Array> => {
    await window.loadFile(page)
    return window.webContents.printToPDF({ preferCSSPageSize: true })
  }
  try {
    return await Promise.race([print(), stop])
  } catch (error) {
    if (error instanceof Cancelled) throw error
    throw new UserError(`The pages could not be laid out (${messageOf(error)}). Try another format.`)
  } finally {
    window.destroy()
  }
}
