import type { Entry } from '../../../core/lexicon/cell-entry.ts'
import { unlikeness } from '../../../core/lexicon/corrections.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Reader } from '../../../core/lexicon/respelling.ts'
import { joinCell, type Settled, typedForms } from '../../../core/lexicon/typing.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import type { Cell, EditOf } from '../../../shared/lexicon/edits.ts'
import { settledIn } from '../queries/conventions.ts'
import { memberOrder, standing } from '../queries/order.ts'
import { type Sql, unpacked } from '../sql.ts'
import { cutMembers, type CutMembers } from './cut.ts'
import { setStatus } from './decisions.ts'
import { displace } from './displacing.ts'
import {
  addForm,
  addMember,
  annotateForm,
  discardMember,
  isWhereEntered,
  orderMembers,
  segmenters,
} from './forms.ts'
import { correctForm, corrects, type StoredForm } from './retyping.ts'
import { addSet, checkSet, nextCode } from './sets.ts'

interface Present extends StoredForm {
  member: number
}

/** A set keeps its code when that cell is left blank. The first new set, if any, is the one `created`. */
export async function setCells(
  sql: Sql,
  { cells, newSets = [] }: EditOf<'setCells'>,
  node: ProtoNode,
): Promise<Omit<EditResult, 'label'>> {
  const segmenter = segmenters(sql)
  let restore: CutMembers | undefined
  const displaced: number[] = []
  const settled = new Map<number, Settled>()
  const skipped: string[] = []
  /** A cell that comes back as it was shown or opened is not read. */
  function typeOver(set: number, language: number, present: readonly Present[], text: string): Present[] {
    const texts = present.map((old) => old.text)
    if (text === texts.join('; ') || text === joinCell(texts)) return []
    if (!settled.has(language)) settled.set(language, settledIn(sql, language))
    const typed = typedForms(text, settled.get(language))
    skipped.push(...typed.skipped)
    return setForms(sql, set, language, present, typed.entries, segmenter(language))
  }
  function setCell(set: number, { column, text, cut = [] }: Cell): void {
    if (typeof column === 'number') {
      const present = presentIn(sql, set, column)
      const isMoved = cut.length > 0 && (restore ??= cutMembers(sql, segmenter))(cut, set, column)
      const left = isMoved ? present : typeOver(set, column, present, text)
      displaced.push(...left.map(({ member }) => member))
    } else if (column !== 'code' || text.trim() !== '') {
      sql.run(`UPDATE sets SET ${column} = ? WHERE id = ?`, text.trim(), set)
    }
  }
  // Of several texts for one cell, the last counts.
  const distinct = new Map(cells.map((cell) => [`${cell.set} ${cell.column}`, cell]))
  await sql.each([...distinct.values()], (cell) => {
    checkSet(sql, cell.set)
    setCell(cell.set, cell)
  })
  const firstCode = newSets.length > 0 ? Number(nextCode(sql)) : 0
  let created: number | undefined
  await sql.each(newSets, (row, index) => {
    const set = addSet(sql, { code: String(firstCode + index) })
    created ??= set
    for (const cell of new Map(row.map((cell) => [cell.column, cell])).values()) setCell(set, cell)
  })
  const notices = [await displace(sql, node, displaced), skippedNotice(skipped)].filter(Boolean)
  return { created, notice: notices.join(' ') || undefined }
}

function skippedNotice([first, ...others]: readonly string[]): string | undefined {
  if (first === undefined) return undefined
  return others.length === 0
    ? `“${first}” holds no form. To enter it as one, type ⟨${first}⟩.`
    : `“${first}” and ${others.length} more hold no form.`
}

/** The forms that a cell shows, or with another `condition`, those that it does not. */
function presentIn(sql: Sql, set: number, language: number, condition = standing): Present[] {
  return sql
    .all<Omit<Present, 'segments'> & { segments: string }>(
      `SELECT id AS member, form_id AS form, text, segments FROM all_members
       WHERE set_id = ? AND language_id = ? AND ${condition} ORDER BY ${memberOrder}`,
      set,
      language,
    )
    .map((row) => ({ ...row, segments: unpacked(row.segments) }))
}

/**
 * For each text, the form that it was or corrects, the most alike first. In a later transcription the words are
 * given, and only their sounds are typed, so there any text takes a form that is left.
 */
function matchForms(
  sql: Sql,
  present: readonly Present[],
  texts: readonly string[],
  read: Reader,
): (Present | undefined)[] {
  const pairs = texts.flatMap((text, index) =>
    present.flatMap((old) => {
      if (old.text === text) return { index, old, distance: -1 }
      if (corrects(sql, old, text, read)) return { index, old, distance: unlikeness([old.text], [text]) }
      return isWhereEntered(sql, old.form) ? [] : { index, old, distance: 2 }
    }),
  )
  const matches: (Present | undefined)[] = texts.map(() => undefined)
  for (const { index, old } of pairs.sort((one, other) => one.distance - other.distance)) {
    if (!matches.includes(old)) matches[index] ??= old
  }
  return matches
}

/**
 * A form that is still in the cell stays as it is, and one that is corrected keeps its notes and its other sets.
 * A superseded or rejected protoform is accepted again. Another word is a new form. Answers with the forms that new ones displace.
 */
function setForms(
  sql: Sql,
  set: number,
  language: number,
  present: readonly Present[],
  entries: readonly Entry[],
  read: Reader,
): Present[] {
  const typed = entries.map(({ text }) => text)
  // Reading refuses an overlong text before it is compared.
  const readings = typed.map(read)
  const hidden = presentIn(sql, set, language, `NOT ${standing}`)
  const recalled = typed.map((text, index) =>
    present.some((old) => old.text === text)
      ? undefined
      : hidden.find((old) => old.text === text || sameWord(old.segments, readings[index]!)),
  )
  const texts = typed.map((text, index) => recalled[index]?.text ?? text)
  const restored = hidden.filter((old) => recalled.includes(old))
  const matches = matchForms(sql, [...restored, ...present], texts, read)
  for (const { member } of restored) setStatus(sql, member, 'accepted')
  const members = texts.map((text, index) => {
    const old = matches[index]
    if (old && old.text !== text) correctForm(sql, old, text, read)
    const form = old?.form ?? addForm(sql, { language, text, segments: readings[index]!, origin: 'typed' })
    const member = old?.member ?? addMember(sql, set, { form, origin: 'typed' })
    annotateForm(sql, form, [member], entries[index]!)
    return member
  })
  if (members.length > 1) orderMembers(sql, members)
  const left = present.filter((old) => !matches.includes(old))
  if (matches.includes(undefined) || restored.length > 0) return left
  for (const { member } of left) discardMember(sql, member)
  return []
}
