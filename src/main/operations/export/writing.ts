import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import { messageOf, UserError } from '../../../core/errors.ts'
import type { DictionaryChoice } from '../../../shared/export/dictionary.ts'
import type { ExportFormat } from '../../../shared/export/formats.ts'
import {
  correspondenceSection,
  derivationLines,
  lawSection,
  type SoundHistory,
} from '../../formats/dictionary/appendices.ts'
import { buildDictionary } from '../../formats/dictionary/build.ts'
import { formatDocument, type Printer } from '../../formats/dictionary/write.ts'
import { formatDataset, type Formatted } from '../../formats/write.ts'

interface DictionaryOrder extends DictionaryChoice {
  name: string
  sounds: SoundHistory
}

/** All that an export needs, as plain data. `path` is for messages. */
export type ExportOrder = { dataset: Dataset; path: string } & ({ format: ExportFormat } | DictionaryOrder)

/** Makes the content of an export. Only a PDF needs the printer. */
export type Writer = (order: ExportOrder, printer?: Printer) => Promise<Formatted>

/** What the writing thread says. It waits for the PDF of a `page`. */
export type WritingMessage = { page: string } | Formatted | { problem: string }

const noPrinter: Printer = () => Promise.reject(new Error('A PDF needs a printer.'))

export const writeHere: Writer = (order, printer = noPrinter) => {
  const { dataset, path } = order
  return 'sounds' in order
    ? formatDictionary(dataset, path, order, printer)
    : formatDataset(dataset, path, order.format)
}

/** Works in a thread, so that the window stays alive. `script` is the path of writing-thread.ts as built. */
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
    return said
  }
}

async function formatDictionary(
  dataset: Dataset,
  path: string,
  { format, name, include, notes, sounds }: DictionaryOrder,
  printer: Printer,
): Promise<Formatted> {
  const { document, entries } = buildDictionary(dataset, {
    name,
    include,
    notes,
    back: [correspondenceSection(sounds.table), lawSection(sounds.laws, notes)],
    extraLines: (entry) => derivationLines(entry, sounds.laws),
  })
  const sets = dataset.sets.filter(({ members }) => members.length > 0).length
  if (entries.length === 0) {
    const cause = sets === 0 ? 'the project has no cognate sets yet' : 'no set has a status that you chose'
    throw new UserError(`Cannot write ${path}: ${cause}.`)
  }
  const placed = new Set(dataset.sets.flatMap(({ members }) => members.map(({ form }) => form)))
  const omitted = Object.entries({
    'Sets left out for their status': sets - entries.length,
    'Forms left out because they belong to no set': dataset.forms.length - placed.size,
  }).flatMap(([what, count]) => (count > 0 ? `${what}: ${count.toLocaleString('en')}.` : []))
  return { content: await formatDocument(document, format, printer), omitted }
}
