import { isNoForm, joinCell, splitCell } from '../../../core/cell.ts'
import type { Word } from '../../../core/cognates.ts'
import type { Column, EditOf } from '../../../shared/edits.ts'
import { memberOrder, standing } from '../queries/order.ts'
import type { Sql } from '../sql.ts'
import { type CutForms, cutForms } from './cut.ts'
import {
  addForm,
  addMember,
  discardMember,
  markTyped,
  preferMember,
  retypeForm,
  segmenters,
} from './forms.ts'
import { addSet, checkSet, nextCode } from './sets.ts'

interface Present {
  id: number
  form_id: number
  text: string
}

/** A set keeps its code when that cell is left blank. Answers with the first new set, if any. */
export async function setCells(
  sql: Sql,
  { cells, newSets = [], wasCut }: EditOf<'setCells'>,
): Promise<number | void> {
  const segmenter = segmenters(sql)
  const cut = wasCut ? cutForms(sql) : undefined
  function setCell(set: number, column: Column, text: string): void {
    if (typeof column === 'number') setForms(sql, set, column, text, segmenter(column), cut)
    else if (column !== 'code' || text.trim() !== '') {
      sql.run(`UPDATE sets SET ${column} = ? WHERE id = ?`, text.trim(), set)
    }
  }
  await sql.each(cells, ({ set, column, text }) => {
    checkSet(sql, set)
    setCell(set, column, text)
  })
  const firstCode = newSets.length > 0 ? Number(nextCode(sql)) : 0
  let first: number | undefined
  await sql.each(newSets, (row, index) => {
    const set = addSet(sql, { code: String(firstCode + index) })
    first ??= set
    for (const { column, text } of row) setCell(set, column, text)
  })
  return first
}

/** A form that is still in the cell stays as it is. One that was retyped keeps its notes and its other sets. */
function setForms(
  sql: Sql,
  set: number,
  language: number,
  cell: string,
  segmenter: (text: string) => Word,
  cut: CutForms | undefined,
): void {
  const present = sql.all<Present>(
    `SELECT id, form_id, text FROM all_members WHERE set_id = ? AND language_id = ? AND ${standing}
     ORDER BY ${memberOrder}`,
    set,
    language,
  )
  if (cell === joinCell(present.map(({ text }) => text))) return
  const spare = [...present]
  const texts = isNoForm(cell.trim()) ? [] : cell.split('\n').flatMap(splitCell)
  const kept = texts.map((text) => {
    const at = spare.findIndex((member) => member.text === text)
    return at < 0 ? undefined : spare.splice(at, 1)[0]
  })
  const members = texts.map((text, index) => {
    const same = kept[index]
    if (same) return same.id
    const moved = cut?.(set, language, text)
    if (moved !== undefined) return moved
    const segments = segmenter(text)
    const retyped = spare.shift()
    if (!retyped)
      return addMember(sql, set, { form: addForm(sql, { language, text, segments, origin: 'typed' }) })
    retypeForm(sql, retyped.form_id, text, segments)
    markTyped(sql, retyped.form_id)
    return retyped.id
  })
  for (const { id } of spare) discardMember(sql, id)
  if (members.length > 1 && members[0] !== undefined) preferMember(sql, members[0])
}
