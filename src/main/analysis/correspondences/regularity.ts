import { cached } from '../../../core/cache.ts'
import { governing } from '../../../core/correspondences/reflexes.ts'
import {
  compare,
  type Comparison,
  deviates,
  type Expectation,
  regularity,
  unparalleled,
} from '../../../core/correspondences/regularity.ts'
import type { Site } from '../../../core/correspondences/sites.ts'
import { spansOf } from '../../../core/lexicon/extent.ts'
import type { Answer, Checked } from '../../../shared/contract.ts'
import type { IrregularForm, IrregularSet } from '../../../shared/correspondences/contract.ts'
import type { MemberView } from '../../../shared/lexicon/contract.ts'
import type { Replica } from '../replica.ts'
import { protoSoundsOf } from './reflexes.ts'
import { type Analysis, analysisOf, setsOf } from './survey.ts'
import { ownStart, standsApart } from '../../../core/lexicon/evidence.ts'
import { againstPreform } from '../preforms/comparisons.ts'

interface SetRegularity {
  regularity: number | null
  unparalleled: number
  irregular: Comparison[]
}

const recurs = cached((places: readonly { set: number }[]) => setsOf(places).length > 1)

/**
 * The one measure of what is regular. A column is held against the reflexes of its proto-sound, whether an accepted
 * protoform or a pattern gives it that, so accepting a draft changes nothing. Without one it is held against its pattern.
 */
export const regularitiesOf = cached((analysis: Analysis) => {
  const { survey, placements } = analysis
  const { bySite, protoAt, outcomes } = protoSoundsOf(analysis)
  const expectationAt = (site: Site, position: number): Expectation | [] => {
    const { column } = site
    const placement = placements.get(site)
    const proto = protoAt(site)
    if (proto !== null) {
      // Where the protoform leaves the place open, any option may give the reflex.
      const possible = [proto, ...(site.options ?? [])].map((sound) =>
        governing(outcomes(sound, position), bySite.get(site)!),
      )
      const outcome = possible.find((each) => each?.reflex === site.sounds[position]) ?? possible[0]
      if (site.sounds[position] === '' && site.options?.includes('')) return []
      return outcome ? { column, reflex: outcome.reflex, recurs: recurs(outcome.support) } : []
    }
    const reflex = placement?.expected[position] ?? null
    return placement && reflex !== null ? { column, reflex, recurs: recurs(placement.pattern.sites) } : []
  }
  const bySet = new Map<number, SetRegularity>()
  for (const { set, aligned, sites, members } of survey.sets.values()) {
    // Only a language's second form, or one that is no evidence, has a sound in these columns.
    const unshared = aligned.aside.flatMap((isAside, column): Expectation | [] =>
      isAside ||
      !sites.some(({ compared, proto }) => compared || proto !== null) ||
      sites.some((site) => site.column === column)
        ? []
        : { column, reflex: '', recurs: true },
    )
    const comparisons = aligned.rows.flatMap((row) => {
      const position = survey.languages.indexOf(row.language)
      const member = row.regular ? undefined : members.find(({ id }) => id === row.member)
      if (member && position >= 0 && standsApart(member)) {
        const start = ownStart(member)
        return start
          ? againstPreform(member, start, (proto) => outcomes(proto, position), row.cells.length)
          : []
      }
      return position < 0
        ? []
        : compare(
            row,
            [...sites.flatMap((site) => expectationAt(site, position)), ...unshared].sort(
              (one, other) => one.column - other.column,
            ),
          )
    })
    bySet.set(set, {
      regularity: regularity(comparisons),
      unparalleled: unparalleled(comparisons),
      irregular: comparisons.filter(deviates),
    })
  }
  return bySet
})

/** By set, the share of its sounds that follow a recurring correspondence. A set with nothing to compare is left out. */
export function regularityOf(replica: Replica): Map<number, number> {
  const bySet = regularitiesOf(analysisOf(replica))
  return new Map(
    [...bySet].flatMap(([set, found]) => (found.regularity === null ? [] : [[set, found.regularity]])),
  )
}

export function irregularForm(
  members: readonly MemberView[],
  { row: { member, language }, cells }: Comparison,
): IrregularForm {
  const { form, exception, preform, ...extent } = members.find(({ id }) => id === member)!
  const { id, segments, loan } = form
  return {
    ...{ member, form: id, language, segments, loan, exception },
    ...(preform?.place === 'here' && { preform }),
    spans: spansOf(segments, extent),
    cells: cells.map(({ expected, found }) => ({ expected, found })),
  }
}

export function irregularSets(
  replica: Replica,
  { show, language, limit }: Checked<'correspondences.irregular'>,
): Answer<'correspondences.irregular'> {
  const analysis = analysisOf(replica)
  const wanted = ({ row }: Comparison): boolean =>
    (language ?? row.language) === row.language &&
    (show === 'sets' || row.regular === (show === 'unexplained'))
  const bySet = regularitiesOf(analysis)
  const found = [...bySet]
    .map(([set, own]) => ({ set, score: own.regularity, forms: own.irregular.filter(wanted) }))
    .filter(({ score, forms }) => forms.length > 0 || (show === 'sets' && score !== null))
    .sort((left, right) => (left.score ?? 1) - (right.score ?? 1))
  const page = found.slice(0, limit)
  const sets = page.map(({ set, score, forms }): IrregularSet => {
    const { name, aligned, members, protoforms } = analysis.survey.sets.get(set)!
    return {
      set,
      name,
      regularity: score,
      unparalleled: bySet.get(set)!.unparalleled,
      protoform:
        protoforms.find(({ member }) => member === aligned.protoform?.member)?.segments ??
        analysis.drafts.get(set) ??
        null,
      accepted: aligned.protoform !== null,
      forms: forms.map((form) => irregularForm(members, form)),
    }
  })
  return { total: found.length, forms: found.reduce((sum, { forms }) => sum + forms.length, 0), sets }
}
