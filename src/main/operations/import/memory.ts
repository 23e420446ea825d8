// How each file was read, which a project keeps with what the file brought.
import { rootName } from '../../../core/family/placement.ts'
import type { ColumnRole, ReadOptions } from '../../../shared/import/preview.ts'
import type { Reading } from '../../formats/reading.ts'
import type { Memory, Recipe } from '../../formats/recall.ts'
import { extraHeaders } from '../../formats/table/values.ts'
import { type Baseline, baselinesOf } from '../../project/datasets/baselines.ts'
import { marksOf } from '../../project/datasets/marks.ts'
import { languageNamed, languagesOf } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'

/** The user's choices, and the guesses that they let stand. */
export function recipeOf({
  options = {},
  preview,
  dataset,
}: Pick<Reading, 'options' | 'preview' | 'dataset'>): Recipe {
  const { columns, frame, layout, rowsAre, codes, cognates, cognatesPerConcept, zeroIsCode, language } =
    preview
  const headers = columns.map(({ header }) => header)
  if (preview.declared) return { headers, options: { ...options, proto: undefined } }
  const chosen = Object.fromEntries(
    Object.entries(preview.choices ?? {}).map(([option, choice]) => [option, choice.chosen]),
  )
  if (preview.choices?.headword)
    return { headers, options: { ...options, ...chosen, language, proto: undefined } }
  // A column without a header may get a use later.
  const roles = columns.flatMap(({ header, role }, column) =>
    header === '' && role === 'extra' ? [] : [[column, role]],
  )
  const protoforms = columns.findIndex(({ role }) => role === 'protoform')
  const proto = dataset.languages[dataset.target ?? -1]?.name
  const settled: ReadOptions = {
    layout,
    rowsAre,
    cognatesPerConcept,
    zeroIsCode,
    language,
    // The roles tell which it is.
    headword: undefined,
    ...chosen,
    roles: { ...options.roles, ...Object.fromEntries(roles) },
    ...(codes === 'below' && { codes }),
    ...(cognates && { cognates }),
    ...(preview.sheets && preview.sheets.length > 1 && { sheet: preview.sheet }),
    ...(frame?.headerRows === 'none' && { headerRows: 'none' }),
    // Rows that are added later must not be cut off.
    lastRow: frame?.rowsAfter ? -frame.rowsAfter : undefined,
    ...(protoforms >= 0 && proto !== rootName && { names: { [protoforms]: proto!, ...options.names } }),
  }
  return { headers, options: { ...options, ...settled, proto: undefined } }
}

/** An import from before recipes were kept shows, by what it brought, which columns were languages and which were kept. */
function likelyRecipe({ dataset, shape }: Baseline): Recipe {
  const isWide = shape === 'wide'
  const kept = extraHeaders(isWide ? dataset.sets : dataset.forms).filter(
    (header) => !['Status', 'Origin'].includes(header),
  )
  const languages = isWide ? dataset.languages.map(({ name }) => name) : []
  const roles = [...kept.map((): ColumnRole => 'extra'), ...languages.map((): ColumnRole => 'language')]
  return {
    headers: [...kept, ...languages],
    options: {
      roles: Object.fromEntries(roles.entries()),
      ...(isWide ? { rowsAre: 'sets' } : { layout: 'long' }),
    },
  }
}

/** What the project knows that bears on reading the source at `path`, which goes by `name`. */
export async function memoryOf(sql: Sql, path: string, name: string): Promise<Memory> {
  const baselines = (await baselinesOf(sql)).filter(({ isExport }) => !isExport)
  const marks = marksOf(path)
  const recipes = baselines.flatMap((baseline): Memory['recipes'] => {
    const isSame = [baseline.location, ...(baseline.marks ?? [])].some((mark) => marks.includes(mark))
    const kinship = isSame ? 'file' : baseline.name === name ? 'name' : 'none'
    const recipe =
      baseline.recipe ?? (kinship !== 'none' && baseline.shape !== 'cldf' && likelyRecipe(baseline))
    return recipe ? [{ ...recipe, name: baseline.name, kinship }] : []
  })
  const present = languagesOf(sql)
  const former = baselines.toReversed().flatMap(({ dataset, languages }) =>
    dataset.languages.flatMap(({ name: before }, index) => {
      const now = present.find(({ id }) => id === languages[index])
      return now && !languageNamed(present, before) ? [[before, now.name]] : []
    }),
  )
  return { recipes, formerNames: Object.fromEntries(former) }
}
