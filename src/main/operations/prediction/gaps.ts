// The reflexes that a node's sets lack, and their prediction.
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Reflex } from '../../../core/lexicon/cognates.ts'
import { isStanding, type Part } from '../../../core/lexicon/dataset.ts'
import { isInherited, protoformsAmong, reflexPart, witnessing } from '../../../core/lexicon/evidence.ts'
import { isOpen } from '../../../core/phonology/alternatives.ts'
import { isIncomplete } from '../../../core/phonology/signs.ts'
import type { GappedSet } from '../../../core/prediction/fieldwork.ts'
import { fewestWords, type Guess, type Words } from '../../../core/prediction/predictor.ts'
import { isReadable } from '../../../core/training/word-length.ts'
import type { MemberView, SetView } from '../../../shared/lexicon/contract.ts'
import type { Project } from '../../project/project.ts'
import { bareSets } from '../../project/queries/sets.ts'
import type { JobContext } from '../workspace/job.ts'

export interface SetWithGaps extends GappedSet {
  id: number
  code: string
  gloss: string
  part: Part | null
  /** What a prediction rests on: each language's preferred inherited form, and the accepted protoforms. */
  words: Words
  /** The same without doubtful members. Only these teach. */
  sure: Words
  /** The daughters that have no member at all. */
  missing: number[]
}

export interface Question {
  set: SetWithGaps
  languages: readonly number[]
}

const pageSize = 200

/** Those with a word at the node, in the order of the lexicon. */
export function setsWithGaps(project: Project, node: ProtoNode): Promise<SetWithGaps[]> {
  return project.read(async (sql) => {
    const ids = sql.all<{ id: number }>('SELECT id FROM sets ORDER BY id').map(({ id }) => id)
    const sets: SetWithGaps[] = []
    for (let start = 0; start < ids.length; start += pageSize) {
      sets.push(...bareSets(sql, node, ids.slice(start, start + pageSize)).map((set) => withGaps(set, node)))
      await sql.pause()
    }
    return sets.filter(({ words }) => words.length > 0)
  })
}

/** The daughters that have enough words with a cognate to be predicted, and the others. */
export function learnable(
  known: readonly SetWithGaps[],
  node: ProtoNode,
): Record<'enough' | 'tooFew', number[]> {
  const words = known.flatMap(({ sure }) => (sure.length > 1 ? sure : []))
  const counts = Map.groupBy(words, ({ language }) => language)
  const isEnough = (language: number): boolean => (counts.get(language)?.length ?? 0) >= fewestWords
  const witnesses = daughtersAt(node)
  return { enough: witnesses.filter(isEnough), tooFew: witnesses.filter((language) => !isEnough(language)) }
}

/** Learns from the `known` sets alone. Answers by question and then by language. */
export function predictGaps(
  known: readonly SetWithGaps[],
  node: ProtoNode,
  questions: readonly Question[],
  top: number,
  job: JobContext,
): Promise<Guess[][][]> {
  const stage = 'Predicting missing reflexes'
  job.progress(stage, 0)
  return job.pool.run(
    'prediction',
    'predict',
    {
      known: known.flatMap(({ sure }) => (sure.length > 0 ? [sure] : [])),
      languages: learnable(known, node).enough,
      asked: questions.map(({ set, languages }) => ({ words: set.words, languages })),
      top,
    },
    job.signal,
    (report) => report.kind === 'progress' && job.progress(stage, report.fraction),
  )
}

/** A subgroup's protoform is reconstructed at its own node, and never predicted. */
function daughtersAt({ witnesses, reconstructed, parents }: ProtoNode): number[] {
  return witnesses.filter((id) => !reconstructed.includes(id) || !Object.values(parents).includes(id))
}

function wordsOf(members: readonly MemberView[], node: ProtoNode): Words {
  const accepted = members.filter(({ form, status }) => form.language === node.proto && status === 'accepted')
  const words = [...accepted, ...witnessing(members, node)]
    .filter((member) => isInherited(member) && !isIncomplete(member.form.text))
    .map((member): Reflex => {
      const { language } = member.form
      return {
        language,
        segments: reflexPart(member, language === node.proto || node.reconstructed.includes(language)),
      }
    })
    .filter(({ segments }) => segments.length > 0 && isReadable(segments))
  return [...Map.groupBy(words, ({ language }) => language).values()]
    .map(([preferred]) => preferred!)
    .sort((one, other) => one.language - other.language)
}

function withGaps({ id, code, gloss, part, members }: SetView, node: ProtoNode): SetWithGaps {
  const witnesses = daughtersAt(node)
  const words = wordsOf(members, node)
  const [protoform, ...rivals] = protoformsAmong(members, node).filter(isStanding)
  return {
    ...{ id, code, gloss, part, words },
    sure: wordsOf(
      members.filter(({ doubtful }) => !doubtful),
      node,
    ),
    attested: words.map(({ language }) => language).filter((language) => witnesses.includes(language)),
    missing: witnesses.filter((language) => !members.some(({ form }) => form.language === language)),
    isUndecided: protoform?.status !== 'accepted' || rivals.length > 0 || protoform.segments.some(isOpen),
  }
}
