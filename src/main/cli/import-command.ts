import { existsSync } from 'node:fs'
import { type Command, Option } from 'commander'
import type { ProtoNode } from '../../core/family/node.ts'
import {
  canRemove,
  describeBlanks,
  describeDiff,
  describeMissing,
  describeWaiting,
  type ImportDiff,
} from '../../shared/import/merging.ts'
import type { ImportCounts } from '../../shared/import/preview.ts'
import { isBibtexName } from '../formats/bibtex/format.ts'
import type { Memory } from '../formats/recall.ts'
import { addReading, diffReading, fillProject, sourceName } from '../operations/import/importing.ts'
import { type Input, isProjectFile, readInput, treeNotices } from '../operations/import/input.ts'
import { memoryOf } from '../operations/import/memory.ts'
import type { ModeChoice } from '../project/datasets/import.ts'
import { Project } from '../project/project.ts'
import { countsOf, languagesOf } from '../project/queries/summary.ts'
import type { Sql } from '../project/sql.ts'
import { importBibtex } from './import-bibliography.ts'
import { authorOf, openingOf } from './on-project.ts'
import { type InputFlags, inputOf, withInputOptions, withPair } from './input-options.ts'
import { describeNotice, printNotices, terminalJob } from './terminal.ts'

const shownAdditions = 100
const shownDifferences = 20

type Flags = InputFlags &
  Partial<Record<'json' | 'dryRun' | 'add' | 'join' | 'update' | 'clear' | 'afresh', boolean>> & {
    sameLanguage?: Record<string, string>
  }

export function addImportCommand(program: Command): void {
  withInputOptions(program.command('import <input> <project>'))
    .description('create a project from a file, add the file to a project, or merge a corrected file')
    .option('--json', "print the project's counts, the changes and all remarks as JSON")
    .option('--afresh', 'do not read the file as it was read before')
    .option('--same-language <name=name>', "a language of the file, and the project's name for it", withPair)
    .option('--dry-run', 'show what would change, and change nothing')
    .addOption(new Option('--add', 'add everything as new sets').conflicts(['join', 'update']))
    .addOption(new Option('--join', 'add the forms to the sets that have the same ID').conflicts('update'))
    .option(
      '--update',
      'correct the most similar earlier import, or take in an export, and remove what the file no longer has or leaves blank',
    )
    .addOption(
      new Option('--clear', 'clear the notes, marks and other values that the file leaves blank').conflicts([
        'add',
        'join',
      ]),
    )
    .action(async (input: string, path: string, flags: Flags, command: Command) => {
      if (isBibtexName(input)) return importBibtex(input, path, flags, command)
      const progress = process.stderr.isTTY ? terminalJob().progress : undefined
      const read = async (memory?: Memory): Promise<Parameters<typeof addReading>[2] & Input> => ({
        ...(await readInput(input, {
          ...inputOf(flags),
          sameLanguages: flags.sameLanguage,
          memory,
          progress: (share) => progress?.('Reading', share / 2),
        })),
        keepsTarget: flags.proto === undefined,
        progress: (share) => progress?.('Storing', 0.5 + share / 2),
      })
      const mode: ModeChoice = flags.add
        ? { kind: 'add' }
        : flags.join
          ? { kind: 'join' }
          : flags.update
            ? 'closest'
            : flags.clear
              ? 'clear'
              : undefined
      const existed = existsSync(path)
      const recalls = existed && !flags.afresh && !isProjectFile(input)
      let reading!: Awaited<ReturnType<typeof read>>
      if (!recalls) reading = await read()
      let changes!: ImportDiff
      let counts!: ImportCounts
      let unnamed = false
      const work = async (project: Project): Promise<void> => {
        project.author = authorOf(command)
        if (recalls) reading = await read(await project.read(memoryOf, input, sourceName(input)))
        const earlier = await project.read(targetName, project.node)
        changes = withFewAdditions(
          await (flags.dryRun ? diffReading : addReading)(project, input, reading, mode),
        )
        if (!flags.dryRun) reading.notices.push(...(await treeNotices(project, reading)))
        counts = await project.read(countsOf, project.node)
        const target = await project.read(targetName, project.node)
        if (earlier && earlier !== target) {
          reading.notices.unshift({
            kind: 'changed',
            message: `The proto-language is now ${target}, not ${earlier}.`,
          })
        }
        unnamed = !target && !flags.dryRun
      }
      if (flags.dryRun && !existed) await work(Project.inMemory())
      else await (await fillProject(path, work, { ...openingOf(command), toRead: flags.dryRun })).close()

      if (flags.json) {
        return console.log(
          JSON.stringify({ ...counts, warnings: reading.notices.map(describeNotice), changes }, null, 2),
        )
      }
      if (reading.recalled)
        console.error(`The columns were read as in ${reading.recalled} before. To guess anew, give --afresh.`)
      printNotices(reading.notices)
      if (unnamed)
        console.error(
          'The project has no proto-language yet. If it is among the languages, name it with --proto. Otherwise add one in the window.',
        )
      if (existed || flags.dryRun) printDiff(changes)
      console.log(
        flags.dryRun
          ? 'This was a dry run, so nothing was written.'
          : `${path} has ${counts.languages} languages, ${counts.forms} forms and ${counts.sets} sets, ` +
              `${counts.setsWithProtoform} of them with a protoform.`,
      )
    })
}

function targetName(sql: Sql, { proto }: ProtoNode): string | undefined {
  return languagesOf(sql).find(({ id }) => id === proto)?.name
}

/** The additions may be the whole file, which a script has already. */
function withFewAdditions(diff: ImportDiff): ImportDiff {
  const { added = [], others = [] } = Object.groupBy(diff.examples, ({ kind }) =>
    kind === 'added' ? kind : 'others',
  )
  return { ...diff, examples: [...others, ...added.slice(0, shownAdditions)] }
}

function printDiff(diff: ImportDiff): void {
  const { mode, earlier, examples } = diff
  const readAs = {
    update: `a new version of ${earlier.find(({ id }) => mode.kind === 'update' && id === mode.earlier)?.name}`,
    revise: 'an edited export of the project',
    join: 'more forms for the sets with the same IDs',
    extend: 'new data',
    add: 'new sets',
  }
  console.log(`Read as ${readAs[mode.kind]}: ${describeDiff(diff).join(', ') || 'nothing changes'}.`)
  if (diff.transcription) console.log(`Its forms are in the transcription ${diff.transcription}.`)
  const notable = examples.filter(({ kind }) => kind !== 'added')
  for (const { kind, place, before, after } of notable.slice(0, shownDifferences)) {
    const values = {
      conflict: `yours is "${before}", the file has "${after}"`,
      kept: before,
      removed: before,
      blank: before,
      cleared: before,
    }
    console.log(
      `  ${kind}: ${place}: ${kind in values ? values[kind as keyof typeof values] : `"${before}" → "${after}"`}`,
    )
  }
  if (notable.length > shownDifferences) console.log('  "--json" lists more.')
  for (const sentence of adviceOn(diff)) console.log(sentence)
}

/** What stayed though the file lacks it, and how to be rid of it. */
function adviceOn(diff: ImportDiff): string[] {
  const { mode, counts } = diff
  const count = (kind: 'kept' | 'blank'): number => counts.sets[kind] + counts.forms[kind]
  return [
    describeWaiting(diff),
    count('kept') > 0 && canRemove(diff) && !('remove' in mode && mode.remove)
      ? 'Nothing was removed. To remove what the file no longer has, import it again with --update.'
      : '',
    count('blank') > 0
      ? `The file is blank where the project has ${describeBlanks(diff)}. To clear such values, import it again with --clear.`
      : '',
    describeMissing(diff),
  ].filter(Boolean)
}
