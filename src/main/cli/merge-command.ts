import type { Command } from 'commander'
import { UserError } from '../../core/errors.ts'
import { describeChanges, type DisagreementView, type MergeReport } from '../../shared/merging/contract.ts'
import { mergeCopy, readCopy, Unrelated } from '../operations/merging/merge.ts'
import { disagreementViews } from '../project/merging/wording.ts'
import { onProject } from './on-project.ts'

const shownDisagreements = 20

/** `reader` is the id of whoever runs the command. Of texts with several lines, those that both have are left out. */
function describeDisagreement({ place, subject, options }: DisagreementView, reader: string): string {
  const lines = options.map(({ text }) => text.split('\n'))
  const [first, second] = options.map(({ author, authorId, time, deletes, mergedInto }, index) => {
    const who = author ?? (authorId === reader || authorId === '' ? 'you' : 'a colleague')
    const own = lines[index]!.filter((line) => !lines[1 - index]!.includes(line))
    const text = (own.length > 0 ? own : lines[index]!).join(' / ')
    const isCut = own.length > 0 && own.length < lines[index]!.length
    const has = `${who === 'you' ? 'have' : 'has'} "${isCut ? `… ${text} …` : text}"`
    const did = deletes ? 'deleted it' : mergedInto ? `merged it into ${mergedInto}` : has
    return `${who} ${did} (${time.slice(0, 10)})`
  })
  return `  ${place}, ${subject}: ${first}; ${second}`
}

function describeMerge(report: MergeReport, waiting: readonly DisagreementView[], reader: string): string {
  const changes = describeChanges(report)
  const by =
    report.authors.length > 0 ? ` the work of ${new Intl.ListFormat('en').format(report.authors)}` : ''
  const count =
    waiting.length === 1
      ? '1 disagreement waits'
      : `${waiting.length.toLocaleString('en')} disagreements wait`
  return [
    changes.length + report.disagreements > 0 ? `Merged${by}.` : 'The copy changes nothing.',
    ...changes.map((phrase) => `  ${phrase}`),
    ...(waiting.length > 0
      ? [`${count}, to be settled in the window. The first of each two stands meanwhile.`]
      : []),
    ...waiting.slice(0, shownDisagreements).map((each) => describeDisagreement(each, reader)),
    ...(waiting.length > shownDisagreements ? ['  "--json" lists them all.'] : []),
  ].join('\n')
}

export function addMergeCommand(program: Command): void {
  program
    .command('merge <project> <other>')
    .description("merge a colleague's copy into a project")
    .option('--json', 'print what changed, and the disagreements that wait, as JSON')
    .action(
      onProject(async (project, _flags, path: string) => {
        const report = await mergeCopy(project, await readCopy(project, path)).catch((error: unknown) => {
          throw error instanceof Unrelated
            ? new UserError(`${error.message} To take its sets in, use "urform import".`)
            : error
        })
        const waiting = await project.read(disagreementViews, project.author.id)
        return { json: { ...report, waiting }, text: describeMerge(report, waiting, project.author.id) }
      }),
    )
}
