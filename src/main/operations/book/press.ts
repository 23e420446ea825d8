import { Mutex } from 'async-mutex'
import type { BookSettings } from '../../../core/book/settings.ts'
import { cached } from '../../../core/cache.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { SoundHistory } from '../../formats/dictionary/sound-history.ts'
import type { Project } from '../../project/project.ts'
import type { Input, Output, Task } from '../../workers/services.ts'
import type { Worker } from '../../workers/worker.ts'
import { printedLexicon } from '../export/exporting.ts'
import { soundHistoryOf } from '../export/sound-history.ts'

/** A project's worker for the book, with what it has been sent. */
interface Link {
  lock: Mutex
  worker?: Worker<'book'>
  lexicon?: object
  sounds?: object
  timer?: NodeJS.Timeout
}

/** The worker holds a copy of the lexicon, and gives it up after so many milliseconds without a question. */
const idleTime = 180_000

const linkOf = cached<Project, [], Link>(() => ({ lock: new Mutex() }))

/** Equal for as long as nothing but the book's own settings has changed. */
async function stampOf(project: Project, ...others: unknown[]): Promise<string> {
  const revision = await project.read((sql) => sql.revisions.besides('book_settings', 'abbreviations'))
  return JSON.stringify([revision, ...others])
}

function keptByStamp<Rest extends unknown[], Value>(
  compute: (project: Project, ...rest: Rest) => Value,
): (project: Project, stamp: string, ...rest: Rest) => Value {
  return cached<Project, [string, ...Rest], Value>(
    (project, _stamp, ...rest) => compute(project, ...rest),
    (_project, ...[stamp]) => [stamp],
  )
}

const keptLexicon = keptByStamp(printedLexicon)
const keptSounds = keptByStamp(soundHistoryOf)

/** As `soundHistoryOf`, but worked out once for all the settings that leave it the same. */
export async function soundsOf(
  project: Project,
  node: ProtoNode,
  settings: BookSettings,
): Promise<SoundHistory> {
  const { correspondences, laws, innovations } = settings.sections
  const stamp = await stampOf(project, node, correspondences, laws, innovations, settings.derivations)
  return keptSounds(project, stamp, node, settings)
}

/** Asks about the book of a node. A worker answers, which is sent the lexicon and the sounds only when they are new. */
export function askPress<Name extends Exclude<Task<'book'>, 'take'>>(
  project: Project,
  { node, settings, sounds }: { node: ProtoNode; settings: BookSettings; sounds?: SoundHistory },
  question: Name,
  input: Input<'book', Name>,
): Promise<Output<'book', Name>> {
  const link = linkOf(project)
  return link.lock.runExclusive(async () => {
    clearTimeout(link.timer)
    // Proposals are outside the history, so only the project's own revision tells of them.
    const proposals = settings.include.includes('proposed')
    const stamp = await stampOf(project, node, proposals && project.revision)
    const lexicon = await keptLexicon(project, stamp, node, proposals)
    if (!link.worker?.staysOn()) {
      link.worker = project.pool.start('book', project.closing)
      link.lexicon = link.sounds = undefined
    }
    const { worker } = link
    try {
      await worker.call('take', {
        settings,
        ...(lexicon !== link.lexicon && lexicon),
        ...(sounds !== link.sounds && { sounds }),
      })
      Object.assign(link, { lexicon, sounds })
      return await worker.call(question, input)
    } finally {
      link.timer = setTimeout(() => worker.stop(), idleTime).unref()
    }
  })
}
