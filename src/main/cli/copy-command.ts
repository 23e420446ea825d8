import type { Command } from 'commander'
import { saveCopy } from '../operations/sharing/copy.ts'
import { Project } from '../project/project.ts'
import { forceOption } from './options.ts'

export function addCopyCommand(program: Command): void {
  program
    .command('copy <project> <out>')
    .description('save a copy to share: the whole project, without its history or anything deleted')
    .option('--no-notes', 'leave out the working notes too')
    .addOption(forceOption())
    .action(async (path: string, out: string, { notes, force }: { notes: boolean; force?: boolean }) => {
      const project = Project.open(path, { toRead: true })
      const remarks = await saveCopy(project, { path: out, force }, { notes }).finally(() => project.close())
      for (const remark of remarks) console.error(remark)
      console.error(`Wrote ${out}, without the history${notes ? '' : ', the notes'} or anything deleted.`)
    })
}
