import { stringify } from 'csv-stringify/sync'
import type { ProfileRule } from '../../../core/profiles/profile.ts'
import { languageName } from '../../project/edits/languages.ts'
import { applyProfile } from '../../project/profiles.ts'
import type { Project } from '../../project/project.ts'
import { type Destination, guardOutput, projectInputs } from '../export/guard.ts'

/** Gives a language its profile, or with no rules none, as one step. Answers with the number of forms changed. */
export async function setProfile(
  project: Project,
  language: number,
  rules: readonly ProfileRule[],
  replacesGiven = false,
): Promise<number> {
  const label = `${rules.length > 0 ? 'Apply' : 'Remove'} the profile of ${await project.read((sql) => languageName(sql, language))}`
  return project.write(label, (sql) => applyProfile(sql, language, rules, replacesGiven))
}

/** Writes a profile as Lexibank has them. */
export async function saveProfile(
  project: Project,
  destination: Destination,
  rules: readonly ProfileRule[],
): Promise<void> {
  const output = await guardOutput(destination, 'profile', projectInputs(project))
  const rows = rules.map(({ grapheme, output }) => [grapheme, output.trim() || 'NULL'])
  await output.write(stringify([['Grapheme', 'IPA'], ...rows], { delimiter: '\t' }))
}
