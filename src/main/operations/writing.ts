import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Dataset } from '../../core/dataset.ts'
import { messageOf, UserError } from '../../core/errors.ts'
import type { DictionaryFormat, EntryStatus } from '../../shared/dictionary.ts'
import type { ExportFormat } from '../../shared/exporting.ts'
import {
  correspondenceSection,
  derivationLines,
  lawSection,
  type SoundHistory,
} from '../formats/dictionary/appendices.ts'
import { buildDictionary } from '../formats/dictionary/build.ts'
import { type Printer, writeDocument } from '../formats/dictionary/write.ts'
import { writeDataset } from '../formats/write.ts'

interface DictionaryChoice {
  format: DictionaryFormat
  name: string
  include: readonly EntryStatus[]
  sounds: SoundHistory
}

/** All that an export needs, as plain data. */
export type ExportOrder = { dataset: Dataset; path: string } & ({ format: ExportFormat } | DictionaryChoice)

/** Carries out an order, and answers with what the export leaves out. Only a PDF needs the printer. */
export type Writer = (order: ExportOrder, printer?: Printer) => Promise<string[]>

/** What the writing thread says. It waits for the PDF of a `page`. */
export type WritingMessage = { page: string } | { omitted: string[] } | { problem: string }

const noPrinter: Printer = () => Promise.reject(new Error('A PDF needs a printer.'))

export const writeHere: Writer = async (order, printer = noPrinter) => {
  const { dataset, path } = order
  if ('include' in order) return writeDictionary(dataset, path, order, printer)
  return (await writeDataset(dataset, path, order.format)).omitted
}

/** Writes in a thread, so that the window stays alive. `script` is the path of writing-thread.ts as built. */
export function threadWriter(script: string): Writer {
  return async (order, printer = noPrinter) => {
    const worker = new Worker(script, { workerData: order })
    const next = async (): Promise<WritingMessage> => (await once(worker, 'message'))[0]
    let said = await next().catch((error) => ({
      problem: `Writing ${order.path} stopped: ${messageOf(error)}`,
    }))
    while ('page' in said) {
      // A failure to print goes to the thread too, so that it clears away its page.
      worker.postMessage(await printer(said.page).catch(messageOf))
      said = await next()
    }
    if ('problem' in said) throw new UserError(said.problem)
    return said.omitted
  }
}

async function writeDictionary(
  dataset: Dataset,
  path: string,
  { format, name, include, sounds }: DictionaryChoice,
  printer: Printer,
): Promise<string[]> {
  const { document, entries } = buildDictionary(dataset, {
    name,
    include,
    back: [correspondenceSection(sounds.table), lawSection(sounds.laws)],
    extraLines: (entry) => derivationLines(entry, sounds.laws),
  })
  const sets = dataset.sets.filter(({ members }) => members.length > 0).length
  if (entries.length === 0) {
    const cause = sets === 0 ? 'the project has no cognate sets yet' : 'no set has a status that you chose'
    throw new UserError(`Cannot write ${path}: ${cause}.`)
  }
  await writeDocument(document, path, format, printer)
  const placed = new Set(dataset.sets.flatMap(({ members }) => members.map(({ form }) => form)))
  return Object.entries({
    'Sets left out for their status': sets - entries.length,
    'Forms left out because they belong to no set': dataset.forms.length - placed.size,
  }).flatMap(([what, count]) => (count > 0 ? `${what}: ${count.toLocaleString('en')}.` : []))
}
