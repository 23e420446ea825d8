import type { Command } from 'commander'
import { checkLimit } from '../../core/limits.ts'
import { compileProfile } from '../../core/profiles/profile.ts'
import { readTyped, segmentWithWarnings } from '../../core/phonology/segments.ts'
import { readProfileFile } from '../formats/profile-file.ts'
import { addImportCommand } from './import-command.ts'

export function addDataCommands(program: Command): void {
  addImportCommand(program)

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
