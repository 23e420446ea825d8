import type { Command } from 'commander'
import { UserError } from '../../core/errors.ts'
import type { Weighed } from '../../core/family/innovations/subgroups.ts'
import { sharedInnovations } from '../operations/family/innovations.ts'
import { isProjectFile, scratchProject } from '../operations/import/input.ts'
import type { Project } from '../project/project.ts'
import { languagesOf } from '../project/queries/summary.ts'
import { type Printed, readingProject } from './on-project.ts'
import { type InputFlags, inputOf, withInputOptions } from './input-options.ts'
import { printNotices } from './terminal.ts'

/** How much the text shows. The JSON has everything. */
const [mostGroups, mostFor, mostAgainst] = [10, 6, 3]

export function addSubgroupsCommand(program: Command): void {
  withInputOptions(program.command('subgroups <input>'))
    .description('rank the subgroups that shared innovations support')
    .option('--json', 'print every group and innovation as JSON')
    .action(async function (input: string, flags: InputFlags & { json?: boolean }) {
      // A project is read as it is, for the sake of its laws.
      if (isProjectFile(input) && !flags.tree && !flags.cognates && !flags.prune)
        return readingProject(report).call(this)
      const { project, notices } = await scratchProject(input, inputOf(flags))
      printNotices(notices)
      const { json, text } = await report(project)
      console.log(flags.json ? JSON.stringify(json, null, 2) : text)
    })
}

async function report(project: Project): Promise<Printed> {
  const names = new Map((await project.read(languagesOf)).map(({ id, name }) => [id, name]))
  const named = (ids: readonly number[]): string[] => ids.map((id) => names.get(id)!)
  const found = await sharedInnovations(project, project.node)
  const proto = names.get(project.node.proto ?? 0) ?? 'The project'
  if (found.protoforms === 0)
    throw new UserError(`${proto} has no accepted protoforms, so no innovation can be told from a retention.`)

  const innovations = found.innovations.map(({ kind, label, process, frequency, observations }) => {
    const having = (wanted: string): string[] =>
      named(found.languages.filter((_, column) => observations[column]!.state === wanted))
    const sets = new Set(observations.flatMap(({ state, sets }) => (state === 'shared' ? sets : [])))
    return {
      ...{
        kind,
        label,
        process,
        frequency,
        shared: having('shared'),
        absent: having('absent'),
        obscured: having('obscured'),
      },
      sets: [...sets].map((set) => found.setNames[set]!),
    }
  })
  const groups = found.subgroups.map(({ languages, possible, score, evidence, against }) => ({
    ...{ languages: named(languages).sort(), possible: named(possible), score, evidence, against },
  }))
  const sparse = named(found.sparse)

  const lines = (sign: string, all: readonly Weighed[], most: number): string[] => [
    ...all
      .slice(0, most)
      .map(
        ({ innovation, weight }) =>
          `   ${sign} ${weight.toFixed(2)}  ${innovations[innovation]!.label}  (${innovations[innovation]!.process})`,
      ),
    ...(all.length > most ? [`   ${sign} and ${all.length - most} more`] : []),
  ]
  const paragraphs = [
    `Shared innovations from ${proto}: ${innovations.length}, in ${found.protoforms} protoforms. ${groups.length > 0 ? '+ is for a group, and - cuts across it.' : 'None sets a group apart.'}`,
    ...groups
      .slice(0, mostGroups)
      .map(({ languages, possible, score, evidence, against }, index) =>
        [
          `${index + 1}. ${languages.join(', ')}: ${score.toFixed(2)}`,
          ...(possible.length > 0 ? [`   perhaps also ${possible.join(', ')}`] : []),
          ...lines('+', evidence, mostFor),
          ...lines('-', against, mostAgainst),
        ].join('\n'),
      ),
    ...(sparse.length > 0 ? [`Too little data to be grouped: ${sparse.join(', ')}.`] : []),
  ]
  return {
    json: { proto, protoforms: found.protoforms, groups, sparse, innovations },
    text: paragraphs.join('\n\n'),
  }
}
