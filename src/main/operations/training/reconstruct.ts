import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { write } from '../../../core/profiles/orthography.ts'
import { withAlternatives } from '../../../core/review/alternatives.ts'
import { candidatesForConfidence, chanceOf } from '../../../core/review/confidence.ts'
import { whyUntested } from '../../../core/training/scorable.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import { candidatesHeader } from '../../formats/results.ts'
import type { Project } from '../../project/project.ts'
import { orthographyOf } from '../../project/queries/orthographies.ts'
import { cognateTest } from '../../project/queries/queue.ts'
import { describeRecipe } from '../../workers/systems.ts'
import type { JobContext } from '../workspace/job.ts'
import { corpusOf, storedParts } from './corpus.ts'
import { namesOf } from './run.ts'
import { calibrateOn } from './scores.ts'
import { enoughToCalibrate, testBasis, trainAndTest } from './tested-run.ts'

/**
 * Learns from the training sets, and proposes for the test sets and for all that lack a protoform.
 * Answers with a table: a header, then a row for each candidate.
 */
export async function reconstruct(
  project: Project,
  node: ProtoNode,
  settings: TrainingSettings & { top: number },
  job: JobContext,
): Promise<string[][]> {
  const { top, ...training } = settings
  const { sets, languages } = await corpusOf(project, node)
  const wanting = sets.filter(({ part, settled }) => part === 'test' || !settled)
  const asked = wanting.filter(({ evidence }) => evidence.reflexes.length > 0)
  if (asked.length < wanting.length) {
    job.note(`Sets without an inherited reflex get no proposal: ${wanting.length - asked.length} here.`)
  }
  if (asked.length === 0) {
    job.note('There is nothing to propose: no set with reflexes lacks a protoform or is marked as test.')
    return [candidatesHeader]
  }
  const hasCognates = await project.read(cognateTest)
  const { train, dev } = storedParts(sets)
  const { proposals, tested } = await trainAndTest(
    {
      node,
      languages,
      train,
      dev,
      testers: enoughToCalibrate(dev, settings.seed),
      asked,
      top: Math.max(top, candidatesForConfidence),
      predictFor: top,
    },
    training,
    job,
  )
  const calibration = calibrateOn(tested, proposals, training)
  if (!calibration) job.note(`CONFIDENCE is left empty. ${whyUntested(testBasis(train, training))}`)
  const lone = asked.filter(({ id }) => !hasCognates(id)).length
  if (calibration && lone > 0)
    job.note(`A form with no cognate in any language gets no CONFIDENCE: ${lone} here.`)

  // Exact matches of reflexes are no log-probabilities.
  const byMatches = describeRecipe(training).predictor !== null
  const orthography = await project.read(orthographyOf, node.proto!)
  const names = namesOf({ languages })
  const rows = asked.flatMap((set) => {
    const { code, gloss, evidence } = set
    const candidates = proposals.get(set) ?? []
    return candidates.slice(0, top).map((candidate, index) => {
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
        calibration && index === 0 && hasCognates(set.id) ? chanceOf(calibration, candidates).toFixed(4) : '',
        (index === 0 && hasCognates(set.id) && !byMatches && withAlternatives(candidates, orthography)) || '',
        write(candidate.segments, orthography),
      ]
    })
  })
  return [candidatesHeader, ...rows]
}
