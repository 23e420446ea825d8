import type { Command } from 'commander'
import { UserError } from '../../core/errors.ts'
import { endBy, stopSignals } from '../files/signals.ts'
import type { Author } from '../project/log/recording.ts'
import { Project } from '../project/project.ts'
import { familyOf, languageNamed } from '../project/queries/summary.ts'

/** What a command prints, with `--json` and without. */
export interface Printed {
  json: unknown
  text: string
}

type Work<Flags, Rest extends unknown[]> = (project: Project, flags: Flags, ...rest: Rest) => Promise<Printed>

/** How a command opens a project that is open on another computer. */
export function openingOf(command: Command): { anyway: boolean } {
  return { anyway: command.optsWithGlobals().openAnyway === true }
}

export function authorOf(command: Command): Author {
  const name = String(command.optsWithGlobals().author ?? '').trim()
  return { id: name, name }
}

/**
 * An action that opens the project of its first argument, and prints what `work` answers. It leaves the file as it is,
 * unless its arguments ask for `changes`. Then a project that cannot be changed is refused before any long work.
 */
export function readingProject<Flags, Rest extends unknown[]>(
  work: Work<Flags, Rest>,
  changes?: (flags: Flags, ...rest: Rest) => boolean,
): (this: Command) => Promise<void> {
  return async function () {
    const [path, ...rest] = this.processedArgs as [string, ...Rest]
    const flags = this.opts()
    const toRead = !changes?.(flags as Flags, ...rest)
    const project = Project.open(path, { ...openingOf(this), toRead })
    project.author = authorOf(this)
    closeOnSignals(project)
    try {
      if (!toRead) project.checkChangeable()
      await viewNamed(project, flags.proto)
      const { json, text } = await work(project, flags as Flags, ...rest)
      console.log(flags.json ? JSON.stringify(json, null, 2) : text)
    } finally {
      await project.close()
    }
  }
}

/** As `readingProject`, for a command that always changes the project. */
export function onProject<Flags, Rest extends unknown[]>(
  work: Work<Flags, Rest>,
): (this: Command) => Promise<void> {
  return readingProject(work, () => true)
}

/** Brings the node that `--proto` names into view, if it names one. */
export async function viewNamed(project: Project, name: string | undefined): Promise<void> {
  if (name === undefined) return
  const { nodes } = await project.read(familyOf)
  const node = languageNamed(nodes, name)
  if (node) return project.view(node.id)
  const known =
    nodes.length > 0 ? `Its nodes are: ${nodes.map((each) => each.name).join(', ')}.` : 'It has none.'
  throw new UserError(`${project.path} has no node named "${name}". ${known}`)
}

/** Ctrl+C must not leave the project marked as open. A command that handles a signal itself closes it in time. */
function closeOnSignals(project: Project): void {
  for (const signal of stopSignals) {
    process.once(signal, () => {
      if (process.listenerCount(signal) === 0) void project.close().finally(() => endBy(signal))
    })
  }
}
