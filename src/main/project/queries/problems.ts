import { counted } from '../../../core/counted.ts'
import {
  membershipProblem,
  type Problem,
  problemKinds,
  spellingCheck,
} from '../../../core/lexicon/problems.ts'
import { isBoundary, morphemes } from '../../../core/phonology/segments.ts'
import type { Extent } from '../../../core/lexicon/extent.ts'
import type { FormPlace, ProblemGroup } from '../../../shared/lexicon/contract.ts'
import { dismissalTest, setText } from '../dismissals.ts'
import type { Project } from '../project.ts'
import { type Sql, unpacked } from '../sql.ts'
import { formsOf } from './forms.ts'
import { standing } from './order.ts'
import { languagesOf } from './summary.ts'

type AlignedRow = FormPlace & { width: number }
type Report = (place: FormPlace, problem: Problem) => void
const place = 'set_id AS "set", language_id AS language, form_id AS form, text'

function checkSpelling(sql: Sql, report: Report, language: number): Promise<void> {
  const forms = formsOf(sql, language, { withEntries: false })
  const check = spellingCheck(forms)
  return sql.each(forms, (form) => check(form).forEach((problem) => report(form, problem)))
}

async function checkMemberships(sql: Sql, report: Report): Promise<void> {
  const rows = sql.all<FormPlace & Extent & { segments: string; columns: string | null }>(
    `SELECT ${place}, segments, morpheme, spans, columns FROM members
     LEFT JOIN alignments ON membership_id = members.id AND node_id = 0 AND transcription_id = (SELECT transcription_id FROM project)
     WHERE members.id IN (SELECT id FROM memberships WHERE coalesce(morpheme, spans) NOTNULL UNION SELECT membership_id FROM alignments)
       AND ${standing} ORDER BY set_id, members.id`,
  )
  const aligned: AlignedRow[] = []
  await sql.each(rows, (row) => {
    const alignment = row.columns === null ? null : unpacked(row.columns)
    const problem = membershipProblem(unpacked(row.segments), row, alignment)
    if (problem) return report(row, problem)
    // A compound may have been aligned morpheme by morpheme, each with its own cognates.
    if (!alignment || alignment.some(isBoundary)) return
    aligned.push({ ...row, width: alignment.filter((token) => token !== '(' && token !== ')').length })
  })
  await sql.each(Map.groupBy(aligned, ({ set }) => set).values(), (set) => checkWidths(set, report))
}

/** The rows that are at fault are those that differ from most of their set. */
function checkWidths(rows: readonly AlignedRow[], report: Report): void {
  const [usual = [], ...odd] = [...Map.groupBy(rows, ({ width }) => width).values()].sort(
    (one, other) => other.length - one.length,
  )
  const cognates = usual.length === 1 ? 'a cognate' : `${usual.length} cognates`
  for (const row of odd.flat()) {
    const message = `Is aligned in ${row.width} columns, and ${cognates} in ${usual[0]!.width}.`
    report(row, { kind: 'alignment', message })
  }
}

/** A set has the morpheme of the same number in every transcription, so these must divide a form alike. */
async function checkDivisions(sql: Sql, report: Report): Promise<void> {
  const rows = sql.all<FormPlace & { segments: string; other: string; name: string }>(
    `SELECT ${place}, segments, other, name FROM members JOIN (
       SELECT form_id, segments AS other, name FROM transcripts JOIN transcriptions ON transcriptions.id = transcription_id
       WHERE transcription_id <> (SELECT transcription_id FROM project)) USING (form_id)
     WHERE morpheme IS NOT NULL AND ${standing} ORDER BY set_id, id`,
  )
  await sql.each(rows, (row) => {
    const [here, there] = [row.segments, row.other].map((word) => morphemes(unpacked(word)).length)
    if (here === there) return
    const message = `Has ${counted(here!, 'morpheme')} here and ${there} in ${row.name}, so the set may have the wrong one. Divide both alike.`
    report(row, { kind: 'morpheme', message })
  })
}

function checkRepeatedForms(sql: Sql, report: Report): void {
  const repeated = sql.all<FormPlace>(
    `SELECT ${place} FROM members WHERE ${standing}
     GROUP BY set_id, language_id, segments, morpheme, spans, gloss HAVING count(*) > 1`,
  )
  for (const form of repeated) report(form, { kind: 'duplicate', message: 'Is in its set more than once.' })
}

function checkRepeatedSets(sql: Sql, report: Report): void {
  const twins = sql.all<{ id: number; text: string; message: string }>(
    `WITH contents AS (
       SELECT set_id, group_concat(language_id || ' ' || segments || ' ' || coalesce(morpheme, spans, ''), '|' ORDER BY language_id, segments) AS forms
       FROM members GROUP BY set_id HAVING count(*) > 1),
     compared AS (
       SELECT id, code, gloss, forms, min(id) OVER (PARTITION BY code) AS namesake, min(id) OVER (PARTITION BY gloss, forms) AS twin
       FROM sets LEFT JOIN contents ON set_id = id)
     SELECT id, ${setText} AS text,
       iif(namesake < id, 'An earlier set has the same ID.',
           'Has the same gloss and forms as set ' || (SELECT code FROM sets WHERE sets.id = twin) || '.') AS message
     FROM compared WHERE namesake < id OR (twin < id AND forms IS NOT NULL) ORDER BY id`,
  )
  for (const { id, text, message } of twins)
    report({ set: id, language: null, form: null, text }, { kind: 'duplicate', message })
}

/** What looks like a slip anywhere in the project, by kind. It is read in parts, so that edits go on meanwhile. */
export async function problemsOf(project: Project): Promise<ProblemGroup[]> {
  const kinds = [...problemKinds, 'dismissed'] as const
  const groups = kinds.map((kind): ProblemGroup => ({ kind, problems: [] }))
  const isDismissed = await project.read(dismissalTest)
  const report: Report = ({ set, language, form, text }, { kind, message }) => {
    const problem = { set, language, form, text, message }
    groups[kinds.indexOf(isDismissed(problem) ? 'dismissed' : kind)]!.problems.push(problem)
  }
  const languages = await project.read(languagesOf)
  const spelling = languages.map(
    ({ id }) =>
      (sql: Sql) =>
        checkSpelling(sql, report, id),
  )
  for (const check of [
    ...spelling,
    checkMemberships,
    checkDivisions,
    checkRepeatedForms,
    checkRepeatedSets,
  ]) {
    await project.read((sql) => check(sql, report))
  }
  return groups.filter(({ problems }) => problems.length > 0)
}
