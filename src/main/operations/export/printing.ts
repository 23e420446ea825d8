import { mkdir, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { discard, draftFor, tidyDrafts } from '../../files/drafts.ts'

type Progress = (fraction: number) => void

/**
 * Lays out the file at `path` on paper, and answers with the PDF. The file is a `Document` in JSON, or a page of HTML
 * that is printed as it is. The printer may leave files in its folder.
 */
export type Printer = (path: string, signal?: AbortSignal, progress?: Progress) => Promise<Uint8Array>

/** Prints what the format `pdf` made of a document. */
export function printed(
  document: string,
  printer: Printer,
  signal?: AbortSignal,
  progress?: Progress,
): Promise<Uint8Array> {
  return withFile('document.json', document, (path) => printer(path, signal, progress))
}

export function printedFigure(html: string, printer: Printer): Promise<Uint8Array> {
  return withFile('figure.html', html, printer)
}

async function withFile(
  name: string,
  text: string,
  print: (path: string) => Promise<Uint8Array>,
): Promise<Uint8Array> {
  tidyDrafts(tmpdir())
  const folder = draftFor(join(tmpdir(), 'urform-print'))
  await mkdir(folder, { mode: 0o700 })
  try {
    await writeFile(join(folder, name), text)
    return await print(join(folder, name))
  } finally {
    discard(folder)
  }
}
