import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Lays out the HTML file at `page` on paper, and answers with the PDF. It may leave files in that file's folder. */
export type Printer = (page: string) => Promise<Uint8Array>

export async function printed(html: string, printer: Printer): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'urform-print-'))
  try {
    const page = join(folder, 'dictionary.html')
    await writeFile(page, html)
    return await printer(page)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
