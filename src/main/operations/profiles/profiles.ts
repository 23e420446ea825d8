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
  const rows = [{ left: 'Left', grapheme: 'Grapheme', right: 'Right', output: 'IPA' }, ...rules]
  const hasContexts = rules.some(({ left, right }) => left || right)
  const cells = rows.map(({ left = '', grapheme, right = '', output }) => [
    ...(hasContexts ? [left, grapheme, right] : [grapheme]),
    output.trim() || 'NULL',
  ])
  await output.write(stringify(cells, { delimiter: '\t' }))
}
