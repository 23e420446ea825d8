import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { lawTexts } from '../../src/main/project/laws.ts'
import type { Project } from '../../src/main/project/project.ts'
import { atNode, projectOf } from '../support/projects.ts'

export const [proto, north, south, west] = [1, 2, 3, 4]

/** North keeps apart what the protoforms write as one *p, and “five” has no form there. *tʃ is *k before i. */
export const table = [
  'Gloss\tProto\tNorth\tSouth\tWest',
  'one\tp a t a\tp a t a\tp a d a\tp a t a',
  'two\tp i t u\tp i t u\tp i d u\tp i t u',
  'three\tp a k u\tf a k u\tp a k u\tp a k u',
  'four\tp i m a\tf i m a\tp i m a\tp i m a',
  'five\tp u m u\t\tp u m u\tp u m u',
  'six\ttʃ i m a\ts i m a\tk i m a\ttʃ i m a',
  'seven\tk a m a\tk a m a\tk a m a\tk a m a',
  'eight\tp u n a\tp u n a\tp u n a\tp u n a',
].join('\n')

export const byPattern = {
  kind: 'splitByPattern',
  sound: 'p',
  parts: [
    { to: 'p', patterns: [{ [north]: 'p' }] },
    { to: 'b', patterns: [{ [north]: 'f' }] },
  ],
} as const

export const rename = (names: Record<string, string>) =>
  ({ kind: 'rename', names: Object.entries(names).map(([from, to]) => ({ from, to })) }) as const

export const withLaws = (project: Project, laws: Record<number, string>) =>
  setLaws(
    ...atNode(project),
    Object.entries(laws).map(([language, text]) => ({ language: Number(language), text })),
  )

export async function family(project?: Project): Promise<Project> {
  const made = await projectOf(table, project)
  await withLaws(made, { [north]: 'tʃ > s', [south]: 't > d / V _ V ; lenition\ntʃ > k' })
  return made
}

export const lawsOf = async (project: Project) =>
  Object.fromEntries(await project.read(lawTexts, project.node))

export const derivedIn = async (project: Project) =>
  (await askAnalysis(...atNode(project), 'daughterLaws')).map(({ derived }) => derived)

/** The node's protoforms with a status, set by set. */
export const protoformsIn = (project: Project, status = 'accepted') =>
  project.read((sql) =>
    sql.column<string>(
      `SELECT replace(text, ' ', '') FROM members WHERE language_id = ? AND status = ? ORDER BY set_id, preferred DESC, id`,
      project.node.proto,
      status,
    ),
  )

/** Every row that a revision may touch. */
export const rowsOf = (project: Project) =>
  project.read((sql) => [
    ...['forms', 'transcripts', 'memberships', 'alignments', 'patterns', 'tones'].map((name) =>
      sql.all(`SELECT * FROM ${name}`),
    ),
    sql.all('SELECT language_id, target_id, text FROM laws ORDER BY 1'),
  ])
