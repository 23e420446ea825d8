import type { Cell, CellValue, RichTextRun, Sheet } from 'hucre'
import { format } from 'numfmt'
import type { Notice } from '../../../../core/lexicon/dataset.ts'
import { shift } from './raised.ts'

export interface Displayed {
  text: string
  /** Each message goes on from "Cell B2". */
  remarks?: Notice[]
}

const doubted = (text: string, message: string): Displayed => ({
  text,
  remarks: [{ kind: 'warning', message }],
})
const retyped = (kind: string, text: string): Displayed =>
  doubted(text, `holds ${kind}, not text. It was read as displayed: “${text}”.`)

/** A cell as the spreadsheet shows it, with remarks where that may not be what was typed. */
export function displayed(value: CellValue, cell: Cell | undefined): Displayed {
  const plain = unstyled(value, cell)
  const font = cell?.style?.font
  if (!cell?.richText && !font?.strikethrough && !font?.vertAlign) return plain
  const runs = (cell?.richText ?? [{ text: plain.text }]).map((run) => ({ font, ...run }))
  const { text, remarks = [] } = joined(runs)
  return { text, remarks: [...(text === '' ? [] : (plain.remarks ?? [])), ...remarks] }
}

function unstyled(value: CellValue, cell: Cell | undefined): Displayed {
  const { formula, type, style } = cell ?? {}
  const hasFailed = value === null || (typeof value === 'string' && /^(#[A-Z/0]+[!?]?|Err:\d+)$/.test(value))
  if (formula !== undefined && hasFailed) {
    // What is left of a suffix such as -ka or a clitic such as =ma that the spreadsheet took for a formula.
    if (/^[+-]?[\p{L}\p{M}=+-]+$/u.test(formula))
      return retyped('a formula', /^[+-]/.test(formula) ? formula : `=${formula}`)
    return doubted('', 'holds a formula without a result. It was read as empty.')
  }
  if (type === 'error') return doubted('', `shows the error ${String(value)}. It was read as empty.`)
  if (value === null) return { text: '' }
  if (typeof value === 'string') return { text: value }
  if (typeof value === 'boolean') return retyped('a truth value', value ? 'TRUE' : 'FALSE')
  const pattern = style?.numFmt
  if (typeof value === 'number') {
    const isPlain = !pattern || /^(General|@)$/i.test(pattern)
    return { text: isPlain ? String(value) : format(pattern, value, { throws: false }) }
  }
  const text = format(pattern ?? 'yyyy-mm-dd', value, { throws: false, ignoreTimezone: true })
  return pattern
    ? retyped('a date', text)
    : doubted(text, `holds a date, not text. It was read as “${text}”.`)
}

/** The runs of a cell as one text, without what is struck out. */
function joined(runs: readonly RichTextRun[]): Displayed {
  const remarks: Notice[] = []
  let [text, struck] = ['', '']
  for (const [at, { text: typed, font }] of runs.entries()) {
    if (font?.strikethrough) {
      struck += (runs[at - 1]?.font?.strikethrough ? '' : ' ') + typed
    } else if (font?.vertAlign) {
      const shifted = shift(typed, font.vertAlign)
      text += shifted.text
      if (shifted.lacking.length === 0) continue
      const height = font.vertAlign === 'superscript' ? 'raised' : 'lowered'
      const message = `has a ${height} “${shifted.lacking.join('')}”, which Unicode lacks. It was read as if on the line.`
      remarks.push({ kind: 'warning', message })
    } else text += typed
  }
  if (struck.trim() === '') return { text, remarks }
  remarks.push({ kind: 'skipped', message: `has struck-out text, which was left out: “${struck.trim()}”.` })
  // A form that is struck from a list leaves its comma behind.
  const tidied = text.replace(/([,;/~])(\s*[,;/~])+/g, '$1').replace(/^[\s,;/~]+|[\s,;/~]+$/g, '')
  return { text: tidied, remarks }
}

/** The threads of comments by the address of their cell, each with its replies. */
export function threadsOf({ threadedComments = [] }: Sheet): Map<string | undefined, string> {
  const starts = new Map(threadedComments.map(({ id, ref }) => [id, ref]))
  const threads = Map.groupBy(threadedComments, ({ ref, parentId = '' }) => ref ?? starts.get(parentId))
  return new Map([...threads].map(([ref, thread]) => [ref, thread.map(({ text }) => text).join('\n')]))
}

/** A comment without the line in which Excel names its author. */
export function commentText({ text, author }: NonNullable<Cell['comment']>): string {
  const [first = '', ...rest] = text.split(/(?:_x000D_|\r)?\n/)
  // LibreOffice keeps that line when it saves, but not the author.
  const isAuthorUnknown = !author || /^\s*(Unknown Author)?$/.test(author)
  const isName = first.trim() === `${author}:` || (isAuthorUnknown && /^(\p{Lu}\S* ?){1,4}:\s*$/u.test(first))
  return (isName ? rest : [first, ...rest]).join('\n').trim()
}
