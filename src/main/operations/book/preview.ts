import { createHash } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import type { BookSettings } from '../../../core/book/settings.ts'
import { cached } from '../../../core/cache.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { BookPlace, BookPreview, Landmark } from '../../../shared/book/contract.ts'
import type { SoundHistory } from '../../formats/dictionary/sound-history.ts'
import { bookNodeOf, bookSettingsOf } from '../../project/book/settings.ts'
import type { Project } from '../../project/project.ts'
import { printed, type Printer } from '../export/printing.ts'
import { askPress, soundsOf } from './press.ts'

/** How many milliseconds a preview waits for the analysis, if it can do without. */
const patience = 1500

/** The book as the project's settings have it. */
export function editionOf(project: Project): Promise<{ node: ProtoNode; settings: BookSettings }> {
  return project.read((sql) => ({ node: bookNodeOf(sql), settings: bookSettingsOf(sql) }))
}

export async function analysed(project: Project): Promise<SoundHistory> {
  const { node, settings } = await editionOf(project)
  return soundsOf(project, node, settings)
}

/** A slow analysis is waited for only once. */
const slowness = cached<Project, [], { isSlow: boolean }>(() => ({ isSlow: false }))

async function analysedSoon(project: Project): Promise<SoundHistory | undefined> {
  const known = slowness(project)
  const sounds = await Promise.race([
    analysed(project),
    setTimeout(known.isSlow ? 50 : patience, undefined, { ref: false }),
  ])
  known.isSlow = !sounds
  return sounds
}

/** Storing a text that was previewed as it was typed changes no page, so the last PDF is kept. */
const pagesOf = cached(async (project: Project, printable: string, printer: Printer) => ({
  pdf: await printed(printable, printer, project.closing),
  fingerprint: createHash('sha256').update(printable).digest('base64url'),
}))

/** A few pages of the book from a place on, printed as the whole would be. A text says why there is no book. */
export async function previewBook(
  project: Project,
  { place, typing }: { place: BookPlace; typing: Partial<BookSettings> },
  printer: Printer,
): Promise<BookPreview | string> {
  const { node, settings } = await editionOf(project)
  const canDoWithout = typeof place === 'string' || /^(set:|introduction$)/.test(place.part)
  const sounds = await (canDoWithout ? analysedSoon(project) : analysed(project))
  const answer = await askPress(
    project,
    { node, settings: { ...settings, ...typing }, sounds },
    'preview',
    place,
  )
  if (typeof answer === 'string') return answer
  const { printable, ...outline } = answer
  return { ...outline, ...(await pagesOf(project, printable, printer)), isPartial: !sounds }
}

export async function findInBook(project: Project, search: string): Promise<Landmark[]> {
  const edition = { ...(await editionOf(project)), sounds: await analysedSoon(project) }
  return askPress(project, edition, 'find', search)
}
