import type { ProtoNode } from '../../../core/family/node.ts'
import { someOf } from '../../../core/family/placement.ts'
import { fewestWords } from '../../../core/prediction/predictor.ts'
import { write } from '../../../core/profiles/orthography.ts'
import { reflexesHeader } from '../../formats/results.ts'
import type { Project } from '../../project/project.ts'
import { orthographiesOf } from '../../project/queries/orthographies.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import type { JobContext } from '../workspace/job.ts'
import { learnable, predictGaps, setsWithGaps } from './gaps.ts'

/**
 * Predicts the reflexes that the test sets lack, or all sets if none is marked as test. Test sets never teach.
 * Answers with a table: a header, then a row for each guess.
 */
export async function predictionTable(
  project: Project,
  node: ProtoNode,
  top: number,
  job: JobContext,
): Promise<string[][]> {
  const sets = await setsWithGaps(project, node)
  const { test, known = [] } = Object.groupBy(sets, ({ part }) => (part === 'test' ? part : 'known'))
  const names = new Map((await project.read(languagesOf)).map(({ id, name }) => [id, name]))
  const { enough, tooFew } = learnable(known, node)
  if (tooFew.length > 0)
    job.note(
      `A language needs ${fewestWords} words with a cognate to learn from. Not predicted: ${someOf(tooFew.map((id) => names.get(id)!))}.`,
    )
  if (test) job.note(`Only the test sets are predicted: ${test.length} here.`)
  const questions = (test ?? known)
    .map((set) => ({ set, languages: set.missing.filter((language) => enough.includes(language)) }))
    .filter(({ languages }) => languages.length > 0)
  if (questions.length === 0) {
    job.note('There is nothing to predict.')
    return [reflexesHeader]
  }
  const answers = await predictGaps(known, node, questions, top, job)
  if (answers.flat(2)[0]?.confidence === null)
    job.note('CONFIDENCE is left empty: there are too few words to test it on.')
  const orthographies = await project.read(orthographiesOf, enough)
  const rows = questions.flatMap(({ set, languages }, question) =>
    languages.flatMap((language, at) =>
      answers[question]![at]!.map(({ segments, score, confidence }, place) => [
        set.code,
        names.get(language)!,
        String(place + 1),
        segments.join(' '),
        score.toFixed(4),
        confidence?.toFixed(4) ?? '',
        set.gloss,
        write(segments, orthographies.get(language)),
      ]),
    ),
  )
  return [reflexesHeader, ...rows]
}
