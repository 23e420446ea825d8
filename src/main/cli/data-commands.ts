import type { Command } from 'commander'
import { checkLimit } from '../../core/limits.ts'
import { compileProfile } from '../../core/profile.ts'
import { readTyped, segmentWithWarnings } from '../../core/segments.ts'
import { readProfileFile } from '../formats/profile-file.ts'
import { importInto } from '../operations/importing.ts'
import { readInput } from '../operations/input.ts'
import { countsOf } from '../project/queries/summary.ts'
import { withInputOptions } from './options.ts'
import { describeNotice, printNotices } from './terminal.ts'

export function addDataCommands(program: Command): void {
  withInputOptions(program.command('import <input> <project>'))
    .description('create a project from a file, or add the file to a project')
    .option('--json', "print the project's counts and all remarks as JSON")
    .action(
      async (input: string, path: string, flags: { proto?: string; cognates?: string; json?: boolean }) => {
        const reading = await readInput(input, { proto: flags.proto, cognates: flags.cognates })
        const project = await importInto(path, input, reading)
        const counts = await project.read(countsOf).finally(() => project.close())
        if (flags.json) {
          return console.log(
            JSON.stringify({ ...counts, warnings: reading.notices.map(describeNotice) }, null, 2),
          )
        }
        printNotices(reading.notices)
        console.log(
          `${path} has ${counts.languages} languages, ${counts.forms} forms and ${counts.sets} sets, ` +
            `${counts.setsWithProtoform} of them with a protoform.`,
        )
      },
    )

  program
    .command('segment <word>')
    .description('print the segments of a word')
    .option('--profile <file>', 'an orthography profile to use in place of the IPA rules')
    .allowUnknownOption()
    .action((word: string, { profile }: { profile?: string }) => {
      checkLimit('formLength', word.length, 'The word')
      const { segments, warnings } = profile === undefined ? byRules(word) : byProfile(word, profile)
      for (const warning of warnings) console.error(`Warning: ${warning}`)
      console.log(segments.join(' '))
    })
}

function byRules(word: string): { segments: string[]; warnings: string[] } {
  return { segments: readTyped(word), warnings: segmentWithWarnings(word).warnings }
}

function byProfile(word: string, path: string): { segments: string[]; warnings: string[] } {
  const { rules, warnings } = readProfileFile(path)
  const { segments, unknown } = compileProfile(rules)(word)
  const missing = [...new Set(unknown)].map((grapheme) => `The profile has no rule for "${grapheme}".`)
  return { segments, warnings: [...warnings, ...missing] }
}
