import type { Evidence, RankedCandidate, Word } from '../../core/cognates.ts'
import { cognatePart, evidenceOf, sameWord } from '../../core/evidence.ts'
import type { Checked } from '../../shared/contract.ts'
import type { SetView } from '../../shared/lexicon.ts'
import type { CandidateView, ReviewView } from '../../shared/review.ts'
import type { Runner } from '../jobs/runner.ts'
import { currentModel, exposureOf, saveProposal, storedProposal } from '../project/models.ts'
import type { Project } from '../project/project.ts'
import { evidenceHash, setViews } from '../project/queries/sets.ts'
import { languagesOf, targetOf } from '../project/queries/summary.ts'
import type { Adviser } from './adviser.ts'
import { keptCandidates } from './train.ts'

/** Everything that the Review screen shows of one set; null if the set is gone. */
export async function openReview(
  project: Project,
  adviser: Adviser,
  { set: id, tried, refresh }: Checked<'review.open'>,
): Promise<ReviewView | null> {
  const { set, target, model, languages, stored, exposure } = await project.read((sql) => {
    const model = currentModel(sql) ?? null
    return {
      set: setViews(sql, [id])[0],
      target: targetOf(sql),
      languages: languagesOf(sql).map((language) => language.id),
      model,
      stored: model && storedProposal(sql, model.id, id),
      exposure: model && exposureOf(sql, model.id, id),
    }
  })
  if (!set) return null
  const evidence = evidenceOf(set.members, target)
  if (!model || evidence.reflexes.length === 0) {
    return { set, model, exposure, stale: false, candidates: columnsOf(set, target, [], tried) }
  }

  const runner = await adviser.runner(model.id)
  const hash = evidenceHash(evidence)
  let proposal = refresh || !stored?.candidates.length ? null : stored
  if (!proposal) {
    const [candidates = []] = await runner.call('propose', {
      sets: [evidence],
      top: keptCandidates,
      predictFor: 0,
    })
    const fresh = (proposal = { evidence: hash, candidates })
    await project.store((sql) => saveProposal(sql, model.id, id, fresh))
  }
  const candidates = columnsOf(set, target, proposal.candidates, tried)
  await complete(
    runner,
    candidates,
    evidence,
    languages.filter((language) => language !== target),
  )
  return { set, model, exposure, stale: proposal.evidence !== hash, candidates }
}

/** The set's own protoforms that the model did not propose, then the model's candidates, then the forms tried. */
function columnsOf(
  set: SetView,
  target: number | null,
  ranked: readonly RankedCandidate[],
  tried: readonly Word[],
): CandidateView[] {
  const protoforms = set.members
    .filter(({ form }) => form.language === target)
    .map(({ form, morpheme, status }) => ({ segments: cognatePart(form.segments, morpheme), status }))
    .filter(({ segments }) => segments.length > 0)
  const rankOf = (segments: Word): number => ranked.findIndex((other) => sameWord(other.segments, segments))
  const own = protoforms.map(({ segments }) => segments).filter((segments) => rankOf(segments) < 0)
  const words = [...own, ...ranked.map(({ segments }) => segments), ...tried]
  return words
    .filter((word, index) => words.findIndex((other) => sameWord(other, word)) === index)
    .map((segments) => {
      const candidate = ranked[rankOf(segments)]
      return {
        segments,
        rank: candidate ? rankOf(segments) + 1 : null,
        beamRank: candidate?.beamRank ?? null,
        scores: candidate ? scoresOf(candidate) : null,
        status: protoforms.find((protoform) => sameWord(protoform.segments, segments))?.status ?? null,
        tried: tried.some((word) => sameWord(word, segments)),
        predicted: {},
      }
    })
}

/** Adds every column's predicted reflexes, and scores for those that the model did not propose itself. */
async function complete(
  runner: Runner,
  columns: CandidateView[],
  set: Evidence,
  languages: number[],
): Promise<void> {
  const unscored = columns.filter(({ scores }) => scores === null)
  if (unscored.length > 0) {
    const assessed = await runner.call('assess', {
      set,
      protoforms: unscored.map(({ segments }) => segments),
    })
    for (const column of unscored) {
      const found = assessed.find(({ segments }) => sameWord(segments, column.segments))
      column.scores = found ? scoresOf(found) : null
    }
  }
  const predicted = await runner.call('predict', {
    protoforms: columns.map(({ segments }) => segments),
    languages,
  })
  columns.forEach((column, index) => {
    column.predicted = Object.fromEntries(
      languages.map((language, at) => [language, predicted[index]?.[at] ?? []]),
    )
  })
}

function scoresOf({ beamScore, reflexScore, score }: RankedCandidate): CandidateView['scores'] {
  return { beam: beamScore, reflexes: reflexScore, total: score }
}
