import { sameWord } from '../../core/evidence.ts'
import type { TrainingSettings } from '../../core/training.ts'
import type { Project } from '../project/project.ts'
import { type JobContext, trainAndPropose } from './run.ts'
import { storedParts, studyOf } from './study.ts'

const header = [
  'ID',
  'RANK',
  'PROTOFORM',
  'SCORE',
  'GLOSS',
  'BEAM_RANK',
  'BEAM_SCORE',
  'REFLEX_SCORE',
  'DERIVES',
  'PREDICTED',
]

/**
 * Learns from the training sets, and proposes for the test sets and for all that lack a protoform.
 * Answers with a table: a header, then a row for each candidate.
 */
export async function reconstruct(
  project: Project,
  settings: TrainingSettings & { top: number },
  job: JobContext,
): Promise<string[][]> {
  const { top, ...training } = settings
  const { sets, languages } = await studyOf(project)
  const wanting = sets.filter(({ part, settled }) => part === 'test' || !settled)
  const asked = wanting.filter(({ evidence }) => evidence.reflexes.length > 0)
  if (asked.length < wanting.length) {
    job.note(`Sets without an inherited reflex get no proposal: ${wanting.length - asked.length} here.`)
  }
  if (asked.length === 0) {
    job.note('There is nothing to propose: no set with reflexes lacks a protoform or is marked as test.')
    return [header]
  }
  const { proposals } = await trainAndPropose(
    { ...storedParts(sets), asked, top, predictFor: top },
    training,
    job,
  )

  const names = new Map(languages.map(({ id, name }) => [id, name]))
  const rows = [...proposals].flatMap(([{ code, gloss, evidence }, candidates]) =>
    candidates.map((candidate, index) => {
      const predicted = candidate.reflexes.map((check) => check.predicted ?? [])
      const derived = evidence.reflexes.filter(({ segments }, at) => sameWord(segments, predicted[at] ?? []))
      const byLanguage = candidate.reflexes.map(
        ({ language }, at) => `${names.get(language)}: ${predicted[at]?.join(' ')}`,
      )
      return [
        code,
        String(index + 1),
        candidate.segments.join(' '),
        candidate.score.toFixed(4),
        gloss,
        String(candidate.beamRank),
        candidate.beamScore.toFixed(4),
        candidate.reflexScore.toFixed(4),
        `${derived.length} of ${predicted.length}`,
        [...new Set(byLanguage)].join('; '),
      ]
    }),
  )
  return [header, ...rows]
}
