import type { Word } from '../../../core/lexicon/cognates.ts'
import { UserError } from '../../../core/errors.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { editDistance } from '../../../core/alignment/pairwise.ts'
import { deal } from '../../../core/training/splits.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import { isReadable, overlongReflex } from '../../../core/training/word-length.ts'
import { type Caller, withRunner } from '../../jobs/trainer.ts'
import { checkSettings } from '../../jobs/systems.ts'
import type { Verdict } from '../../project/audits.ts'
import { evidenceHash } from '../../project/queries/sets.ts'
import type { JobContext } from '../workspace/job.ts'
import { namesOf } from '../training/run.ts'
import { lessons, type Study, type StudySet, without } from '../training/study.ts'

const folds = 5
const fewestProtoforms = 20
const shownCandidates = 5

/**
 * Judges every accepted protoform by a model that learned from the other four fifths of the sets, the most
 * suspicious first. Stored test sets are judged like any other, but teach no model.
 */
export async function audit(
  study: Study,
  settings: TrainingSettings,
  job: JobContext,
): Promise<Map<StudySet, Verdict>> {
  checkSettings(settings)
  const judged = study.sets.filter(
    ({ protoform, evidence }) =>
      protoform && isReadable(protoform) && evidence.reflexes.length > 0 && !overlongReflex(evidence),
  )
  if (judged.length < fewestProtoforms) {
    throw new UserError(
      `An audit checks protoforms against each other, so it needs ${fewestProtoforms} or more. There are ${judged.length}.`,
    )
  }
  const teachers = study.sets.filter(({ part }) => part !== 'test')
  const daughters = study.languages.map(({ id }) => id).filter((id) => id !== study.target)
  const verdicts: [StudySet, Verdict][] = []
  await withRunner(job.spawn, job.signal, async (runner) => {
    for (const [fold, sets] of deal(judged, Array<number>(folds).fill(1), settings.seed).entries()) {
      const progress = (share: number): void =>
        job.progress('Auditing the protoforms', (fold + share) / folds)
      await runner.call(
        'train',
        { data: { train: lessons(without(teachers, sets)), dev: [], names: namesOf(study) }, settings },
        (report) => {
          if (report.kind === 'progress') progress(0.7 * report.fraction)
        },
      )
      for (const [index, set] of sets.entries()) {
        verdicts.push([set, await judge(runner, set, daughters)])
        progress(0.7 + (0.3 * (index + 1)) / sets.length)
      }
    }
  })
  return new Map(verdicts.sort(([, one], [, other]) => other.suspicion - one.suspicion))
}

async function judge(runner: Caller, set: StudySet, languages: number[]): Promise<Verdict> {
  const protoform = set.protoform as Word
  const [ranked = []] = await runner.call('propose', {
    sets: [set.evidence],
    top: shownCandidates,
    predictFor: 0,
  })
  const proposed = ranked.find(({ segments }) => sameWord(segments, protoform))
  const own =
    proposed ??
    (await runner.call('assess', { sets: [{ ...set.evidence, protoforms: [protoform] }] }))[0]?.[0]
  const shown = proposed || !own ? ranked : [own, ...ranked]
  const predicted = await runner.call('predict', {
    protoforms: shown.map(({ segments }) => segments),
    languages,
  })
  // A lead counts per segment of difference: a set that fits nothing well has distant rivals, and a slip has a near one.
  const leads = ranked
    .filter((rival) => rival !== proposed)
    .map((rival) => (rival.score - (own?.score ?? rival.score)) / editDistance(rival.segments, protoform))
  return {
    evidence: evidenceHash(set.evidence),
    protoform,
    suspicion: leads.length > 0 ? Math.max(...leads) : 0,
    candidates: shown.map((candidate, index) => ({
      segments: candidate.segments,
      rank: ranked.indexOf(candidate) + 1 || null,
      beamRank: ranked.includes(candidate) ? candidate.beamRank : null,
      scores: { beam: candidate.beamScore, reflexes: candidate.reflexScore, total: candidate.score },
      ...(candidate.votes && { votes: candidate.votes }),
      predicted: Object.fromEntries(
        languages.map((language, at) => [language, predicted[index]?.[at] ?? []]),
      ),
    })),
  }
}
