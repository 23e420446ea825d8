import type { Report } from '../../../shared/training/reports.ts'
import type { RunResult } from '../../../core/lab/results.ts'
import { languagesIn } from '../../../core/training/preparation.ts'
import type { LanguageView } from '../../../shared/lexicon/contract.ts'
import type { Trainer } from '../../workers/trainer.ts'
import { type CorpusSet, goldFor } from '../training/corpus.ts'
import { score } from '../training/scores.ts'
import { keptCandidates } from '../training/train.ts'

const predictedAtOnce = 128

/**
 * Has the trainer's model propose for held-out sets, and only then predict their reflexes from the known protoforms.
 */
export async function scoreSets(
  trainer: Trainer,
  sets: readonly CorpusSet[],
  { languages: allLanguages, withReflexes }: { languages: readonly LanguageView[]; withReflexes: boolean },
  onReport: (report: Report) => void,
): Promise<{ result: RunResult; scores: ReturnType<typeof score> }> {
  const ranked = await trainer.propose(
    { sets: sets.map(({ evidence }) => evidence), top: keptCandidates(), predictFor: 0 },
    onReport,
  )
  const golds = sets.map((set, index) => goldFor(set, ranked[index] ?? []) ?? [])
  const attested = languagesIn(sets.map(({ evidence }) => evidence))
  const languages = allLanguages.filter(({ id }) => attested.has(id)).map(({ id, name }) => ({ id, name }))
  const ids = languages.map(({ id }) => id)
  const predicted: (readonly string[])[][] = []
  for (let start = 0; withReflexes && start < sets.length; start += predictedAtOnce) {
    const protoforms = golds.slice(start, start + predictedAtOnce)
    predicted.push(...(await trainer.call('predict', { protoforms, languages: ids })))
  }
  return {
    scores: score(sets.map((set, index) => [set, ranked[index] ?? []])),
    result: {
      languages,
      sets: sets.map(({ id, code, gloss, evidence }, index) => ({
        ...{ id, code, gloss, gold: golds[index]! },
        reflexes: evidence.reflexes.map((reflex) => ({
          ...reflex,
          predicted: predicted[index]?.[ids.indexOf(reflex.language)] ?? null,
        })),
        candidates: (ranked[index] ?? []).map(({ segments, beamRank, beamScore, reflexScore, score }) => ({
          ...{ segments, beamRank, beamScore, reflexScore, score },
        })),
      })),
    },
  }
}
