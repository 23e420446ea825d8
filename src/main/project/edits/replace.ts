import type { Word } from '../../../core/lexicon/cognates.ts'
import { UserError } from '../../../core/errors.ts'
import { soundsAlike } from '../../../core/laws/phonology.ts'
import { readQuery } from '../../../core/laws/query.ts'
import { replaceInSegments, replaceInText } from '../../../core/lexicon/replacing.ts'
import { segmentsAfter, textAfter } from '../../../core/lexicon/respelling.ts'
import { isBlank } from '../../../core/lexicon/searching.ts'
import { segment, spell } from '../../../core/phonology/segments.ts'
import { write } from '../../../core/profiles/orthography.ts'
import type { Replacement } from '../../../shared/lexicon/edits.ts'
import type { ReplacementPreview } from '../../../shared/lexicon/contract.ts'
import { orthographyOf } from '../queries/orthographies.ts'
import { phonologyOf } from '../queries/word-index.ts'
import { inList, type Sql, unpacked } from '../sql.ts'
import { readerForForm, retypeForm, segmenters } from './forms.ts'

/** A form's text and segments, or a set's field, which has no language and no segments. */
interface Value {
  text: string
  segments: Word
}

interface Item extends Value {
  id: number
  language: number | null
}

interface Plan {
  /** What each becomes is worked out only when it is asked for, since a preview shows few. */
  changes: { item: Item; after: () => Value }[]
  refusal: string | null
}

function emptying({ text }: Item): string {
  return `Nothing would be left of the form ${text}. Delete or retype it first.`
}

function formsIn(sql: Sql, within: Replacement['within']): (Item & { language: number; word: string })[] {
  return sql
    .all<{ id: number; language: number; text: string; word: string }>(
      `SELECT id, language_id AS language, text, segments AS word FROM entries WHERE ? IN ('forms', language_id)`,
      within,
    )
    .map((row) => ({ ...row, segments: unpacked(row.word) }))
}

function amongSets(sql: Sql, sets: Replacement['sets']): (form: Item) => boolean {
  if (!sets) return () => true
  const forms = new Set(
    sql.column(`SELECT form_id FROM memberships WHERE set_id IN ${inList}`, JSON.stringify(sets)),
  )
  return ({ id }) => forms.has(id)
}

function planForSets(sql: Sql, { find, replace, within, sets }: Replacement): Plan {
  const rows = sql.all<{ id: number; text: string }>(
    `SELECT id, ${within} AS text FROM sets ${sets ? `WHERE id IN ${inList}` : ''}`,
    ...(sets ? [JSON.stringify(sets)] : []),
  )
  const changes = rows.flatMap((row) => {
    const text = replaceInText(row.text, find, replace)
    const item = { ...row, language: null, segments: [] }
    return text === row.text ? [] : { item, after: () => ({ text, segments: [] }) }
  })
  return { changes, refusal: null }
}

/** The text is changed, and the segments follow. */
async function planByText(sql: Sql, { find, replace, within, sets }: Replacement): Promise<Plan> {
  const plan: Plan = { changes: [], refusal: null }
  const segmenter = segmenters(sql)
  await sql.each(formsIn(sql, within).filter(amongSets(sql, sets)), (item) => {
    const replaced = replaceInText(item.text, find, replace)
    if (replaced === item.text) return
    const text = replaced.replace(/ {2,}/g, ' ').trim()
    if (isBlank(text)) plan.refusal ??= emptying(item)
    const segments = (): Word =>
      segmentsAfter(item.text, item.segments, text, readerForForm(sql, item.id, segmenter(item.language)))
    plan.changes.push({ item, after: () => ({ text, segments: segments() }) })
  })
  return plan
}

/** The stored segments are changed, and the text follows in its language's own spelling. */
async function planBySegments(sql: Sql, { find, replace, within, sets }: Replacement): Promise<Plan> {
  const plan: Plan = { changes: [], refusal: null }
  if (isBlank(find)) return plan
  const forms = formsIn(sql, within)
  const phonology = phonologyOf(forms.map(({ word }) => word))
  const { rewrite, problem } = readQuery(find, phonology, replace)
  if (!rewrite) return { ...plan, refusal: problem }

  const segmenter = segmenters(sql)
  const writer = (language: number) => (sound: string) => write([sound], orthographyOf(sql, language))
  await sql.each(forms.filter(amongSets(sql, sets)), (item) => {
    const segments = replaceInSegments(item.segments, rewrite, phonology)
    if (segments === item.segments) return
    if (spell(segments) === '') plan.refusal ??= emptying(item)
    const text = (): string =>
      textAfter(
        item.text,
        item.segments,
        segments,
        readerForForm(sql, item.id, segmenter(item.language)),
        writer(item.language),
      )
    plan.changes.push({ item, after: () => ({ text: text().replace(/ {2,}/g, ' ').trim(), segments }) })
  })
  return plan.changes.length > 0 ? plan : { ...plan, refusal: problem }
}

async function planOf(sql: Sql, replacement: Replacement): Promise<Plan> {
  if (replacement.find === '') return { changes: [], refusal: null }
  if (replacement.within === 'gloss' || replacement.within === 'note') return planForSets(sql, replacement)
  return (replacement.wholeSegments ? planBySegments : planByText)(sql, replacement)
}

const isSpelledOut = ({ text, segments }: Value): boolean => soundsAlike(segment(text), segments)

export async function previewReplacement(
  sql: Sql,
  replacement: Replacement,
  limit = Infinity,
): Promise<ReplacementPreview> {
  const { changes: all, refusal } = await planOf(sql, replacement)
  const name = `concat_ws(' ', sets.code, sets.gloss)`
  const changes = all.slice(0, limit).map(({ item, after }) => {
    const { id, language } = item
    const gloss =
      language === null
        ? sql.value<string>(`SELECT ${name} FROM sets WHERE id = ?`, id)
        : sql.value<string>(
            `SELECT ${name} FROM memberships JOIN sets ON sets.id = set_id WHERE form_id = ?`,
            id,
          )
    const changed = after()
    const isPlain = language === null || (item.text !== changed.text && [item, changed].every(isSpelledOut))
    const segments = isPlain ? undefined : { before: item.segments, after: changed.segments }
    return { gloss: gloss ?? 'Unassigned', language, before: item.text, after: changed.text, segments }
  })
  return { total: all.length, changes, refusal }
}

export async function replace(sql: Sql, replacement: Replacement): Promise<void> {
  const { changes, refusal } = await planOf(sql, replacement)
  if (refusal) throw new UserError(refusal)
  await sql.each(changes, ({ item, after }) => {
    const { text, segments } = after()
    if (item.language !== null) retypeForm(sql, item.id, text, segments)
    else sql.run(`UPDATE sets SET ${replacement.within} = ? WHERE id = ?`, text, item.id)
  })
}
