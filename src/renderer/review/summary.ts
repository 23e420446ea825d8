import { alignPair } from '../../core/alignment/pairwise.ts'
import { soundsAlike } from '../../core/laws/phonology.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { sameWord } from '../../core/lexicon/evidence.ts'
import { nearestReading } from '../../core/phonology/alternatives.ts'
import { kindOf } from '../../core/phonology/ipa.ts'
import { isBoundary } from '../../core/phonology/segments.ts'
import type { ReflexRow } from './reflexes.ts'

/** What the model and the sound laws make of a protoform in one language. Either may have nothing to say. */
export interface Outcomes {
  model?: Word
  laws?: Word
}

/** In the order in which the summary lists them. A `variant` is not derived, but another form of its language is. */
const verdicts = ['neither', 'onlyModel', 'onlyLaws', 'derived', 'untested', 'variant', 'aside'] as const
export type Verdict = (typeof verdicts)[number]

/** Who derives a reflex. Where only one of the model and the laws speaks, it decides. */
export function verdictOn(attested: Word, { model, laws }: Outcomes): Verdict {
  const [byModel, byLaws] = [model && sameWord(model, attested), laws && soundsAlike(laws, attested)]
  if (!model && !laws) return 'untested'
  if (model && laws && byModel !== byLaws) return byModel ? 'onlyModel' : 'onlyLaws'
  return byModel || byLaws ? 'derived' : 'neither'
}

/** Rows of which there is just the same to say. */
export interface SummaryEntry extends Outcomes {
  rows: ReflexRow[]
}

/** Joins the rows that have the same reflex, marks and outcomes, at the place of the first. */
export function joinAlike(
  rows: readonly ReflexRow[],
  outcomesOf: (row: ReflexRow) => Outcomes,
): SummaryEntry[] {
  const look = (row: ReflexRow): string => {
    const { form, exception, doubtful, status, preform } = row.member
    const marks = [
      form.loan,
      exception,
      doubtful,
      status,
      preform,
      row.texts.length,
      row.language.reconstructed,
    ]
    return JSON.stringify([row.attested, marks, outcomesOf(row)])
  }
  return [...Map.groupBy(rows, look).values()].map((alike) => ({ rows: alike, ...outcomesOf(alike[0]!) }))
}

/** A set's reflexes by what a candidate derives, the failures first. */
export function summarise(
  rows: readonly ReflexRow[],
  outcomesOf: (row: ReflexRow) => Outcomes,
): { verdict: Verdict; entries: SummaryEntry[] }[] {
  const own = (row: ReflexRow): Verdict =>
    row.inherited ? verdictOn(row.attested, outcomesOf(row)) : 'aside'
  const explained = new Set(
    rows
      .filter((row) => ['derived', 'onlyModel', 'onlyLaws'].includes(own(row)))
      .map(({ language }) => language.id),
  )
  const groups = Map.groupBy(rows, (row) =>
    own(row) === 'neither' && explained.has(row.language.id) ? 'variant' : own(row),
  )
  return verdicts.flatMap((verdict) => {
    // Where it is no matter what was expected, the reflex alone tells the entries apart.
    const told = verdict === 'derived' || verdict === 'variant' ? (): Outcomes => ({}) : outcomesOf
    return groups.has(verdict) ? { verdict, entries: joinAlike(groups.get(verdict)!, told) } : []
  })
}

/** For each segment of a reflex, whether the protoform has another sound there, or none. Tones are not compared. */
export function changedSegments(protoform: Word, reflex: Word): boolean[] {
  return alignPair(nearestReading(protoform, [reflex]), reflex).flatMap(([before, after]) =>
    after === null ? [] : before !== after && !isBoundary(after) && kindOf(after) !== 'tone',
  )
}
