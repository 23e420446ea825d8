import type { Command } from 'commander'
import { counted } from '../../core/counted.ts'
import { UserError } from '../../core/errors.ts'
import { revisionsHeader } from '../formats/results.ts'
import { fileInputs, guardOutput } from '../operations/export/guard.ts'
import { isProjectFile, scratchProject } from '../operations/import/input.ts'
import { askAnalysis } from '../operations/workspace/analysis.ts'
import type { Project } from '../project/project.ts'
import { type InputFlags, inputOf, withInputOptions } from './input-options.ts'
import { readingProject } from './on-project.ts'
import { forceOption } from './options.ts'
import { printNotices, tabbedLine } from './terminal.ts'

export function addRevisionsCommand(program: Command): void {
  withInputOptions(program.command('revisions <input>'))
    .description('rank the mergers and splits of proto-sounds that the correspondences suggest')
    .requiredOption('--out <file>', 'the table to write, with a row for each revision')
    .addOption(forceOption())
    .action(async function (input: string, flags: InputFlags & { out: string; force?: boolean }) {
      const { out, force } = flags
      const output = await guardOutput({ path: out, force }, 'revisions', await fileInputs(input, flags.tree))
      const write = async (project: Project): Promise<{ json: null; text: string }> => {
        const rows = await rowsFor(project, input)
        await output.write([revisionsHeader, ...rows].map(tabbedLine).join(''))
        return { json: null, text: `Wrote ${counted(rows.length, 'revision')} to ${out}.` }
      }
      // A project is read as it is, for the sake of its patterns and alignments.
      if (isProjectFile(input) && !flags.tree && !flags.cognates && !flags.prune)
        return readingProject(write).call(this)
      const { project, notices } = await scratchProject(input, inputOf(flags))
      printNotices(notices)
      console.error((await write(project)).text)
    })
}

async function rowsFor(project: Project, input: string): Promise<string[][]> {
  const { offers, sounds } = await askAnalysis(project, project.node, 'revisionOffers')
  if (sounds === 0)
    throw new UserError(
      `${input} has no accepted protoforms and no assigned patterns, so there is no proto-sound to revise.`,
    )
  return offers.map(({ kind, sounds, score, revision, reason, sides }, index) => [
    ...[String(index + 1), kind, sounds.join(' '), score.toFixed(3)],
    revision.kind === 'merge' ? (revision.condition ?? '') : '',
    reason,
    ...sides.toReversed().map(({ sets }) => sets.map(({ name }) => name).join('; ')),
  ])
}
