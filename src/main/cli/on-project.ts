import type { Command } from 'commander'
import { Project } from '../project/project.ts'

/** What a command prints, with `--json` and without. */
export interface Printed {
  json: unknown
  text: string
}

/** An action that opens the project of its first argument, and prints what `work` answers. */
export function onProject<Flags, Rest extends unknown[]>(
  work: (project: Project, flags: Flags, ...rest: Rest) => Promise<Printed>,
): (this: Command) => Promise<void> {
  return async function () {
    const [path, ...rest] = this.processedArgs as [string, ...Rest]
    const flags = this.opts()
    const project = Project.open(path)
    const { json, text } = await work(project, flags as Flags, ...rest).finally(() => project.close())
    console.log(flags.json ? JSON.stringify(json, null, 2) : text)
  }
}
