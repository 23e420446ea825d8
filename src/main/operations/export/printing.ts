import { mkdir, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { draftFor, tidyDrafts } from '../../files/drafts.ts'

/** Lays out the HTML file at `page` on paper, and answers with the PDF. It may leave files in that file's folder. */
export type Printer = (page: string, signal?: AbortSignal) => Promise<Uint8Array>

export async function printed(html: string, printer: Printer, signal?: AbortSignal): Promise<Uint8Array> {
  tidyDrafts(tmpdir())
  const folder = draftFor(join(tmpdir(), 'urform-print'))
  await mkdir(folder, { mode: 0o700 })
  try {
    const page = join(folder, 'dictionary.html')
    await writeFile(page, html)
    return await printer(page, signal)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
