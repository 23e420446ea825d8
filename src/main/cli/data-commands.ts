import type { Command } from 'commander'
import type { Conventions } from '../../core/lexicon/conventions.ts'
import { guessConventions } from '../../core/lexicon/guessing.ts'
import { typedForms } from '../../core/lexicon/typing.ts'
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
      const { read, warnings } = profile === undefined ? byRules : byProfile(profile)
      const { conventions, doubts } = guessConventions([word.trim()], { spaces: 'words' })
      const { entries, skipped } = typedForms(word)
      const forms = entries.map(({ text }) => read(text, conventions))
      const remarks = [
        ...warnings,
        ...(profile === undefined ? doubts.map(({ message }) => message) : []),
        ...skipped.map((text) => `“${text}” holds no form.`),
        ...forms.flatMap((form) => form.warnings),
      ]
      for (const remark of new Set(remarks)) console.error(`Warning: ${remark}`)
      console.log(forms.map(({ segments }) => segments.join(' ')).join('\n'))
    })
}

interface Rules {
  read(text: string, conventions: Conventions): { segments: string[]; warnings: string[] }
  warnings: string[]
}

const byRules: Rules = {
  read: (text, conventions) => ({
    segments: readTyped(text, undefined, conventions),
    warnings: segmentWithWarnings(text, conventions).warnings,
  }),
  warnings: [],
}

function byProfile(path: string): Rules {
  const { rules, warnings } = readProfileFile(path)
  const profile = compileProfile(rules)
  return {
    read(text, conventions) {
      const { segments, unknown } = profile(text, conventions)
      return { segments, warnings: unknown.map((grapheme) => `The profile has no rule for "${grapheme}".`) }
    },
    warnings,
  }
}
