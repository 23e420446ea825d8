import { editDistance } from '../../../core/alignment/pairwise.ts'
import { UserError } from '../../../core/errors.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { readingsOf } from '../../../core/phonology/alternatives.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import { deal } from '../../../core/training/splits.ts'
import { isReadable, overlongReflex } from '../../../core/training/word-length.ts'
import { doubtfulFrom, saveAudit, type Verdict } from '../../project/audits.ts'
import type { Project } from '../../project/project.ts'
import { evidenceHash } from '../../project/queries/sets.ts'
import { checkSettings } from '../../workers/systems.ts'
import { Trainer } from '../../workers/trainer.ts'
import { type Corpus, corpusOf, type CorpusSet, without } from '../training/corpus.ts'
import { trainingShare } from '../training/durations.ts'
import { trainingData } from '../training/run.ts'
import type { JobContext } from '../workspace/job.ts'

const folds = 5
const fewestProtoforms = 20
const shownCandidates = 5

/** Audits a node and stores the verdicts. Answers with a sentence on the outcome. */
export async function auditProject(
  project: Project,
  node: ProtoNode,
  settings: TrainingSettings,
  job: JobContext,
): Promise<string> {
  const corpus = await corpusOf(project, node)
  const verdicts = await audit(corpus, settings, job)
  await project.store(saveAudit, corpus, verdicts)
  const doubted = [...verdicts.values()].filter(({ suspicion }) => suspicion > doubtfulFrom).length
  return `The audit doubts ${doubted} of ${verdicts.size} protoforms. Review lists them, the worst first.`
}

/**
 * Judges every accepted protoform by a model that learned from the other four fifths of the sets, the most
 * suspicious first. Stored test sets are judged like any other, but teach no model.
 */
export async function audit(
  corpus: Corpus,
  settings: TrainingSettings,
  job: JobContext,
): Promise<Map<CorpusSet, Verdict>> {
  checkSettings(settings)
  const judged = corpus.sets.filter(
    ({ protoform, evidence }) =>
      protoform && isReadable(protoform) && evidence.reflexes.length > 0 && !overlongReflex(evidence),
  )
  if (judged.length < fewestProtoforms) {
    throw new UserError(
      `An audit checks protoforms against each other, so it needs ${fewestProtoforms} or more. There are ${judged.length}.`,
    )
  }
  const teachers = corpus.sets.filter(({ part }) => part !== 'test')
  const verdicts: [CorpusSet, Verdict][] = []
  await Trainer.with(job, async (trainer) => {
    for (const [fold, sets] of deal(judged, Array<number>(folds).fill(1), settings.seed).entries()) {
      const progress = (share: number): void =>
        job.progress('Auditing the protoforms', (fold + share) / folds)
      const train = without(teachers, sets)
      const training = trainingShare({ train, asked: sets, predictFor: shownCandidates }, settings, job.pool)
      await trainer.train({ data: trainingData(corpus, train), settings }, (report) => {
        if (report.kind === 'progress') progress(training * report.fraction)
      })
      for (const [index, set] of sets.entries()) {
        verdicts.push([set, await judge(trainer, set, corpus.node.witnesses)])
        progress(training + ((1 - training) * (index + 1)) / sets.length)
      }
    }
  })
  return new Map(verdicts.sort(([, one], [, other]) => other.suspicion - one.suspicion))
}

async function judge(trainer: Trainer, set: CorpusSet, languages: readonly number[]): Promise<Verdict> {
  const protoform = set.protoform as Word
  const [ranked = []] = await trainer.propose({
    sets: [set.evidence],
    top: shownCandidates,
    predictFor: 0,
  })
  // A protoform that leaves places open is judged by its best reading, and no other is a rival to it.
  const readings = readingsOf(protoform)
  const rivals = ranked.filter(({ segments }) => !readings.some((reading) => sameWord(segments, reading)))
  const proposed = ranked.find((candidate) => !rivals.includes(candidate))
  const own =
    proposed ??
    (await trainer.call('assess', { sets: [{ ...set.evidence, protoforms: readings }] }))[0]?.toSorted(
      (one, other) => other.score - one.score,
    )[0]
  const shown = proposed || !own ? ranked : [own, ...ranked]
  const predicted = await trainer.call('predict', {
    protoforms: shown.map(({ segments }) => segments),
    languages,
  })
  // A lead counts per segment of difference: a set that fits nothing well has distant rivals, and a slip has a near one.
  const leads = rivals.map(
    (rival) =>
      (rival.score - (own?.score ?? rival.score)) / editDistance(rival.segments, own?.segments ?? protoform),
  )
  return {
    evidence: evidenceHash(set.evidence),
    protoform,
    suspicion: leads.length > 0 ? Math.max(...leads) : 0,
    candidates: shown.map((candidate, index) => ({
      segments: candidate === own ? protoform : candidate.segments,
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
