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
import type { Answer, Checked } from '../../../shared/contract.ts'
import type { IrregularSet } from '../../../shared/correspondences/contract.ts'
import type { Project } from '../../project/project.ts'
import { inList } from '../../project/sql.ts'
import { type Analysis, analysisOf, each, once, setsOf } from './analysis.ts'
import { protoSoundsOf } from './reflexes.ts'

interface Verdict {
  regularity: number | null
  unparalleled: number
  irregular: Comparison[]
}

const recurs = once((places: readonly { set: number }[]) => setsOf(places).length > 1)

/** A set is held against the reflexes of its accepted protoform's sounds, else against its patterns. */
export const verdictsOf = once(async (analysis: Analysis) => {
  const { survey, placements } = analysis
  const { bySite, outcomes } = await protoSoundsOf(analysis)
  const expectationAt = (site: Site, position: number): Expectation | [] => {
    const { column, proto } = site
    if (proto !== null) {
      const outcome = governing(outcomes(proto, position), bySite.get(site)!)
      return outcome ? { column, reflex: outcome.reflex, recurs: recurs(outcome.support) } : []
    }
    const placement = placements.get(site)
    const reflex = placement?.expected[position] ?? null
    return placement && reflex !== null ? { column, reflex, recurs: recurs(placement.pattern.sites) } : []
  }
  const verdicts = new Map<number, Verdict>()
  await each(survey.sets.values(), ({ set, aligned, sites }) => {
    const comparisons = aligned.rows.flatMap((row) => {
      const position = survey.languages.indexOf(row.language)
      return position < 0
        ? []
        : compare(
            row,
            sites.flatMap((site) => expectationAt(site, position)),
          )
    })
    verdicts.set(set, {
      regularity: regularity(comparisons),
      unparalleled: unparalleled(comparisons),
      irregular: comparisons.filter(deviates),
    })
  })
  return verdicts
})

/** By set, the share of its sounds that follow a recurring correspondence. A set with nothing to compare is left out. */
export async function regularityOf(project: Project): Promise<Map<number, number>> {
  const verdicts = await verdictsOf(await analysisOf(project))
  return new Map(
    [...verdicts].flatMap(([set, found]) => (found.regularity === null ? [] : [[set, found.regularity]])),
  )
}

export async function irregularSets(
  project: Project,
  { show, language, limit }: Checked<'correspondences.irregular'>,
): Promise<Answer<'correspondences.irregular'>> {
  const analysis = await analysisOf(project)
  const wanted = ({ row }: Comparison): boolean =>
    (language ?? row.language) === row.language &&
    (show === 'sets' || row.regular === (show === 'unexplained'))
  const verdicts = await verdictsOf(analysis)
  const found = [...verdicts]
    .map(([set, verdict]) => ({ set, score: verdict.regularity, forms: verdict.irregular.filter(wanted) }))
    .filter(({ score, forms }) => forms.length > 0 || (show === 'sets' && score !== null))
    .sort((left, right) => (left.score ?? 1) - (right.score ?? 1))
  const page = found.slice(0, limit)
  const rows = await project.read((sql) =>
    sql.all<{ id: number; form_id: number; loan: number; exception: string | null }>(
      `SELECT id, form_id, loan, exception FROM members WHERE id IN ${inList}`,
      JSON.stringify(page.flatMap(({ forms }) => forms.map(({ row }) => row.member))),
    ),
  )
  const members = new Map(rows.map((row) => [row.id, row]))
  const sets = page.map(({ set, score, forms }): IrregularSet => {
    const { name, aligned } = analysis.survey.sets.get(set)!
    return {
      set,
      name,
      regularity: score,
      unparalleled: verdicts.get(set)!.unparalleled,
      protoform: aligned.protoform?.cells.flat() ?? analysis.drafts.get(set) ?? null,
      accepted: aligned.protoform !== null,
      forms: forms.flatMap(({ row, cells }) => {
        const member = members.get(row.member)
        if (!member) return []
        const { form_id: form, loan, exception } = member
        return { member: row.member, form, language: row.language, cells, loan: loan === 1, exception }
      }),
    }
  })
  return { total: found.length, forms: found.reduce((sum, { forms }) => sum + forms.length, 0), sets }
}
