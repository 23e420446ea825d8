import { stringify } from 'csv-stringify/sync'
import type { ProfileRule } from '../../../core/profiles/profile.ts'
import type { Project } from '../../project/project.ts'
import { type Destination, guardOutput, projectInputs } from '../export/guard.ts'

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
