import type { Comparison } from '../../../core/correspondences/regularity.ts'
import { tally } from '../../../core/correspondences/tally.ts'
import type { Answer, Checked } from '../../../shared/contract.ts'
import type { DeviationGroup } from '../../../shared/correspondences/contract.ts'
import type { Replica } from '../replica.ts'
import { irregularForm, regularitiesOf } from './regularity.ts'
import { analysisOf, setsOf, type Survey } from './survey.ts'

/** An irregular sound of a form. */
type Deviation = Comparison['cells'][number] & { key: string; set: number; form: Comparison }

const preview = 5

/** The languages that have the found sound in three quarters of these columns, or more. */
function agreeing({ sets, languages }: Survey, deviations: readonly Deviation[]): number[] {
  const { found, form } = deviations[0]!
  const sites = deviations.flatMap(({ set, column }) =>
    sets.get(set)!.sites.filter((site) => site.column === column),
  )
  return languages
    .map((language, at) => ({
      language,
      present: sites.filter(({ sounds }) => sounds[at] !== null).length,
      alike: sites.filter(({ sounds }) => sounds[at] === found).length,
    }))
    .filter(
      ({ language, present, alike }) =>
        found !== '' &&
        language !== form.row.language &&
        alike > 1 &&
        alike >= 0.75 * present &&
        alike >= sites.length / 2,
    )
    .sort((one, other) => other.alike - one.alike)
    .map(({ language }) => language)
}

/**
 * The irregular forms, each under the commonest of its deviations. One sound for another comes before a sound too many or too few,
 * which is mostly an affix. The forms that are left alone come last, under no deviation.
 */
export function sharedDeviations(
  replica: Replica,
  { explained, language, limit, opened }: Checked<'correspondences.deviations'>,
): Answer<'correspondences.deviations'> {
  const analysis = analysisOf(replica)
  const { survey } = analysis
  const forms = [...regularitiesOf(analysis)].flatMap(([set, { irregular }]) =>
    irregular
      .filter(({ row }) => (language ?? row.language) === row.language && row.regular !== explained)
      .map((form) =>
        form.cells
          .filter(({ expected, found }) => expected !== found)
          .map((cell): Deviation => ({
            ...cell,
            set,
            form,
            key: JSON.stringify([form.row.language, cell.expected, cell.found]),
          })),
      ),
  )
  const counts = new Map(tally(forms.flatMap((own) => [...new Set(own.map(({ key }) => key))])))
  const commonest = forms.map((own) =>
    own.reduce((best, each) => (counts.get(each.key)! > counts.get(best.key)! ? each : best)),
  )
  const groups = [...Map.groupBy(commonest, ({ key }) => key).values()]
  const isGap = ([first]: Deviation[]): number => Number(first!.expected === '' || first!.found === '')
  const shared = groups
    .filter(({ length }) => length > 1)
    .sort((one, other) => isGap(one) - isGap(other) || other.length - one.length)
  const alone = groups.filter(({ length }) => length === 1).flat()
  const all = alone.length > 0 ? [...shared, alone] : shared
  const page = all.slice(0, limit).map((deviations): DeviationGroup => {
    const { key, expected, found, form } = deviations[0]!
    const name = deviations === alone ? '' : key
    return {
      key: name,
      deviation: name
        ? { language: form.row.language, expected, found, agreeing: agreeing(survey, deviations) }
        : null,
      total: deviations.length,
      forms: deviations.slice(0, opened[name] ?? preview).map(({ set, form }) => {
        const { name, members } = survey.sets.get(set)!
        return { set, name, ...irregularForm(members, form) }
      }),
    }
  })
  return { total: all.length, forms: forms.length, sets: setsOf(commonest).length, groups: page }
}
