// Whether the rows of a table without cognate codes are sets or meanings.
import { isProtoName } from '../../../core/family/names.ts'
import type { Question } from '../../../shared/import/preview.ts'
import { areAlike, areMeanings, filledOf, sampleOf, shareOf, soundsIn, varietyOf } from '../table/content.ts'
import { columnOf } from '../table/grid.ts'
import type { Wide } from './rows.ts'

/** Rows are sets unless the user says otherwise. This asks where that looks wrong. */
export function askAboutRows({ table, roles, names, formColumns }: Wide): Question[] {
  if (!roles.includes('gloss') || roles.includes('split')) return []
  const sample = { rows: sampleOf(table.rows, 100) }
  const protoColumns = formColumns.filter(
    ({ column, language }) =>
      isProtoName(names[language]!) ||
      shareOf(filledOf(columnOf(sample, column)), (cell) => cell.startsWith('*')) > 0.5,
  )
  const hasProtoforms = protoColumns.some(
    ({ column }) => filledOf(columnOf(sample, column)).length > sample.rows.length / 2,
  )
  if (names.length === 1) return protoColumns.length > 0 ? [] : [ask('The table has only one language.')]
  // A meaning with several rows has one for each of its sets.
  if (hasProtoforms || varietyOf(columnOf(table, roles.indexOf('gloss'))) < 0.85) return []
  const columns = sampleOf(formColumns, 12)
  let [words, strangers] = [0, 0]
  let example = { text: '', contrast: -1 }
  for (const { cells } of sample.rows) {
    const texts = filledOf(columns.map(({ column }) => cells[column]!))
    const sounds = texts.length > 1 ? texts.map(soundsIn) : []
    const kin = sounds.map((one) => sounds.filter((other) => other === one || areAlike(one, other)).length)
    const odd = [...kin.keys()].filter((at) => kin[at]! <= Math.max(1, sounds.length / 4))
    words += sounds.length
    strangers += odd.length
    const usual = kin.indexOf(Math.max(...kin))
    const stranger = odd.findLast((at) => at !== usual)
    if (stranger === undefined) continue
    const contrast =
      kin[usual]! -
      2 * kin[stranger]! +
      sounds.length +
      Math.min(sounds[stranger]!.length, sounds[usual]!.length, 4)
    const text = `Under “${cells[roles.indexOf('gloss')]}”, ${texts[usual]} stands with ${texts[stranger]}.`
    if (contrast > example.contrast) example = { text, contrast }
  }
  // A list of basic meanings has some replaced words even among close dialects.
  const isBasic = sample.rows.length >= 20 && areMeanings(columnOf(sample, roles.indexOf('gloss')))
  return strangers > (isBasic ? 0 : 0.08) * words ? [ask(example.text)] : []
}

function ask(evidence: string): Question {
  return {
    id: 'sets or meanings',
    message: `Is each row a cognate set, or a meaning whose words need not be related? ${evidence}`,
    answers: [
      { label: 'Cognate sets', options: { rowsAre: 'sets' } },
      { label: 'Meanings', options: { rowsAre: 'meanings' } },
    ],
    advice: 'The rows were read as sets. Say which they are with --rows sets or --rows meanings.',
  }
}
