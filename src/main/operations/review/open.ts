import { Cancelled, UserError } from '../../../core/errors.ts'
import type { Evidence, Word } from '../../../core/lexicon/cognates.ts'
import { evidenceOf, predictable, sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { confidenceOf } from '../../../core/review/confidence.ts'
import { whyUntested } from '../../../core/training/scorable.ts'
import { isReadable, overlongReason } from '../../../core/training/word-length.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { CandidateView, ReviewView, ScoredForm } from '../../../shared/review/contract.ts'
import { verdictOn } from '../../project/audits.ts'
import { exposureOf } from '../../project/exposures.ts'
import { revisionSince } from '../../project/model-news.ts'
import {
  calibrationOf,
  currentModel,
  type StoredCandidate,
  storedProposal,
  testBasisOf,
} from '../../project/models.ts'
import { postulatesOf } from '../../project/patterns.ts'
import { profileOf } from '../../project/profiles.ts'
import type { Project } from '../../project/project.ts'
import { noteByline } from '../../project/queries/bylines.ts'
import { conventionsOf } from '../../project/queries/conventions.ts'
import { positedSystemOf, protoformsOf, type SetProtoform } from '../../project/queries/protoforms.ts'
import { cognateTest } from '../../project/queries/queue.ts'
import { evidenceHash, setViews } from '../../project/queries/sets.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import { type LoadedModel, loadModel } from './loaded-model.ts'
import { proposeAnew } from './proposals.ts'
import { completeByReadings } from './readings.ts'

/** How many reflexes are predicted for a language that lacks one. */
const guessCount = 3

/** Everything that the Review screen shows of one set; null if the set is gone. */
export async function openReview(
  project: Project,
  node: ProtoNode,
  { set: id, tried, refresh, audited }: Checked<'review.open'>,
): Promise<ReviewView | null> {
  const {
    set,
    noteBy,
    protoforms,
    profile,
    conventions,
    model,
    languages,
    stored,
    exposure,
    calibration,
    basis,
    outOfDate,
    verdict,
    hasCognates,
    hasPostulates,
  } = await project.read((sql) => {
    const model = currentModel(sql, node) ?? null
    return {
      set: setViews(sql, node, [id])[0],
      noteBy: noteByline(sql, 'sets', id),
      protoforms: protoformsOf(sql, node, id).filter(({ segments }) => segments.length > 0),
      profile: node.proto === null ? [] : profileOf(sql, node.proto),
      conventions: node.proto === null ? {} : conventionsOf(sql, node.proto),
      languages: new Map(languagesOf(sql).map(({ id, name }) => [id, name])),
      model,
      stored: model && storedProposal(sql, model.id, id),
      exposure: model && exposureOf(sql, model.id, id),
      calibration: model && calibrationOf(sql, model.id),
      basis: model ? testBasisOf(sql, model.id) : undefined,
      outOfDate: model && revisionSince(sql, model.id).outOfDate,
      hasCognates: cognateTest(sql)(id),
      hasPostulates: model?.protoforms === 0 && postulatesOf(sql, node).some(({ proto }) => proto !== null),
      verdict: audited && !refresh ? verdictOn(sql, node, id) : undefined,
    }
  })
  if (!set) return null
  const evidence = evidenceOf(set.members, node)
  const system = await project.read(positedSystemOf, node)
  const protoformOf = (form: ScoredForm): SetProtoform | undefined =>
    protoforms.find(({ segments }) => sameWord(segments, form.segments))
  const columns = (proposed: readonly ScoredForm[]): CandidateView[] =>
    withOthers(
      proposed,
      protoforms.map(({ segments }) => segments),
      tried,
    ).map((form) => ({
      ...form,
      status: protoformOf(form)?.status ?? null,
      source: protoformOf(form)?.source ?? '',
      tried: tried.some((word) => sameWord(word, form.segments)),
      novelties: system.novelties(id, form.segments),
      alternatives: {},
    }))
  const view = {
    set,
    noteBy,
    protoforms,
    profile,
    conventions,
    model: model && {
      id: model.id,
      name: model.name,
      live: model.fittedTo !== null,
      exactMatches: model.predictor !== null,
    },
    confidence: null,
    hasCognates,
  }
  const hash = evidenceHash(evidence)
  // The current model has seen an audited set, so it has no say beside the audit's.
  if (verdict)
    return {
      ...view,
      exposure: 'audited',
      stale: verdict.evidence !== hash,
      candidates: columns(verdict.candidates),
    }
  if (!model || evidence.reflexes.length === 0)
    return { ...view, exposure, stale: false, candidates: columns([]) }
  const overlong = overlongReason(evidence, (language) => languages.get(language))
  if (overlong)
    return {
      ...view,
      exposure,
      stale: false,
      unusable: `There is no proposal. ${overlong}`,
      candidates: columns([]),
    }

  let loaded: LoadedModel
  try {
    loaded = await loadModel(project, model)
  } catch (error) {
    if (!(error instanceof UserError) || error instanceof Cancelled) throw error
    const kept = (stored?.candidates ?? []).map(scoredForm).map((form) => ({ ...form, scores: null }))
    const stale = kept.length > 0 && stored?.evidence !== hash
    return { ...view, exposure, stale, unusable: error.message, candidates: columns(kept) }
  }
  const usable = stored?.candidates.length && !refresh && (stored.evidence === hash || !view.model?.live)
  const proposal = usable ? stored : (await proposeAnew(project, node, loaded, model, [{ id, evidence }]))[0]!
  const candidates = columns(proposal.candidates.slice(0, model.top ?? Infinity).map(scoredForm))
  await completeByReadings(
    candidates.filter(({ segments }) => isReadable(segments)),
    evidence,
    (plain) => complete(loaded, plain, evidence, predictable(evidence, node)),
  )
  const stale = proposal.evidence !== hash
  const hasConfidence = hasCognates && !stale && !outOfDate && exposure !== 'trained'
  return {
    ...view,
    exposure,
    stale,
    confidence: !hasConfidence
      ? null
      : calibration
        ? confidenceOf(calibration, proposal.candidates)
        : 'unknown',
    ...(!calibration && { untested: whyUntested(basis) }),
    ...(model.protoforms === 0 && { basis: hasPostulates && view.model?.live ? 'postulates' : 'reflexes' }),
    candidates,
  }
}

function scoredForm(
  { segments, beamRank, beamScore, reflexScore, score, votes }: StoredCandidate,
  index: number,
): ScoredForm {
  return {
    segments,
    rank: index + 1,
    beamRank,
    scores: { beam: beamScore, reflexes: reflexScore, total: score },
    predicted: {},
    ...(votes && { votes }),
  }
}

/** The set's own protoforms that were not proposed, then the proposed forms, then the other forms tried. */
function withOthers(
  proposed: readonly ScoredForm[],
  own: readonly Word[],
  tried: readonly Word[],
): ScoredForm[] {
  const formOf = (word: Word): ScoredForm | undefined =>
    proposed.find(({ segments }) => sameWord(segments, word))
  const words = [
    ...own.filter((word) => !formOf(word)),
    ...proposed.map(({ segments }) => segments),
    ...tried,
  ]
  return words
    .filter((word, index) => words.findIndex((other) => sameWord(other, word)) === index)
    .map(
      (segments) => formOf(segments) ?? { segments, rank: null, beamRank: null, scores: null, predicted: {} },
    )
}

/** Adds every column's predicted reflexes, and scores for those that the model did not propose itself. */
async function complete(
  loaded: LoadedModel,
  columns: CandidateView[],
  set: Evidence,
  languages: readonly number[],
): Promise<void> {
  const unscored = columns.filter(({ scores }) => scores === null)
  if (unscored.length > 0) {
    const [assessed = []] = await loaded.call('assess', {
      sets: [{ ...set, protoforms: unscored.map(({ segments }) => segments) }],
    })
    assessed.forEach((candidate, index) => {
      const { scores, votes } = scoredForm(candidate, index)
      Object.assign(unscored[index]!, { scores }, votes && { votes })
    })
  }
  const attested = languages.filter((id) => set.reflexes.some(({ language }) => language === id))
  const missing = languages.filter((id) => !attested.includes(id))
  const protoforms = columns.map(({ segments }) => segments)
  const predicted = await loaded.call('predict', { protoforms, languages: attested })
  const queries = missing.length > 0 ? protoforms.map((protoform) => ({ protoform, languages: missing })) : []
  const guessed = await loaded.call('guess', { queries, count: guessCount })
  columns.forEach((column, index) => {
    attested.forEach((language, at) => (column.predicted[language] = predicted[index]?.[at] ?? []))
    missing.forEach((language, at) => {
      const [likeliest = [], ...others] = guessed[index]?.[at] ?? []
      column.predicted[language] = likeliest
      column.alternatives[language] = others
    })
  })
}
