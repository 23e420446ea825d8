import {
  type DatasetForm,
  type Extra,
  type JudgementOrigin,
  judgementOrigins,
  origins,
  type Part,
  protoformStatuses,
  type ProtoformStatus,
} from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'

/** A word of a fixed vocabulary, whatever its case, its width or a full stop after it. */
export function keyword(cell: string): string {
  return cell.normalize('NFKC').toLowerCase().replace(/\.$/, '')
}

/** An ID. A whole number that another program wrote as `12.0` is `12`. */
export function codeOf(cell: string): string {
  return cell.replace(/^(\d+)\.0$/, '$1')
}

const partSpellings: [Part, RegExp][] = [
  ['train', /^(train(ing)?|trn)([ _-]?set)?$/i],
  ['dev', /^(dev(el(opment)?)?|val(id(ation)?)?)([ _-]?set)?$/i],
  ['test', /^(test(ing)?|tst)([ _-]?set)?$/i],
]

export function partOf(cell: string): Part | undefined {
  const word = keyword(cell)
  return partSpellings.find(([, spelling]) => spelling.test(word))?.[0]
}

/** The part that a SPLIT cell names. A misspelt one is refused, since a test set must never be learned from. */
export function readPart(cell: string, place: string): Part | undefined {
  const part = partOf(cell)
  if (part || /^(|-|n\/a)$/i.test(cell)) return part
  throw new UserError(`${place}: the split is "${cell}", but it must be train, dev, test or empty.`)
}

export function statusOf(cell: string): ProtoformStatus | undefined {
  return protoformStatuses.find((status) => status === keyword(cell))
}

type Provenance = Pick<DatasetForm, 'origin' | 'originDetail'>

/** Such as `typed` or `model: Urform 2`. */
export function formatOrigin({ origin = 'imported', originDetail }: Provenance): string {
  return originDetail ? `${origin}: ${originDetail}` : origin
}

/** The inverse of `formatOrigin`; null for any other text. */
export function originOf(cell: string): Provenance | null {
  const [, word = '', originDetail] = /^(\w+)(?:: (.+))?$/s.exec(cell) ?? []
  const origin = origins.find((known) => known === word.toLowerCase())
  if (!origin) return null
  return withoutBlanks({ origin: origin === 'imported' ? undefined : origin, originDetail })
}

/** A Boolean cell; undefined for text that says neither yes nor no. */
export function flagOf(cell: string): boolean | undefined {
  const word = keyword(cell)
  if (/^(true|t|yes|y|x|l|loan|1|1\.0)$/.test(word)) return true
  return /^(false|f|no|n|0|0\.0|-|)$/.test(word) ? false : undefined
}

/** The same record without its empty, false and undefined fields, so that absent values have one spelling. */
export function withoutBlanks<Fields extends object>(fields: Fields): Fields {
  const kept: Partial<Fields> = {}
  for (const key in fields) {
    const value: unknown = fields[key]
    if (value !== undefined && value !== '' && value !== false) kept[key] = fields[key]
  }
  return kept as Fields
}

/** The filled cells among `entries`, or undefined if there is none. */
export function extraOf(entries: readonly (readonly [string, string])[]): Extra | undefined {
  const kept = entries.filter(([, value]) => value !== '')
  return kept.length > 0 ? Object.fromEntries(kept) : undefined
}

/** The headers of the kept columns of `owners`, in order of appearance. */
export function extraHeaders(owners: readonly { extra?: Extra }[]): string[] {
  const headers = new Set<string>()
  for (const { extra } of owners) for (const header of Object.keys(extra ?? {})) headers.add(header)
  return [...headers]
}

export function extraCell({ extra }: { extra?: Extra }, header: string): string {
  return extra && Object.hasOwn(extra, header) ? extra[header]! : ''
}

/** An empty cell means no exception, so one without a reason must say so. */
export function formatException(reason: string | undefined): string | undefined {
  return reason === '' ? 'no reason given' : reason
}

export function joinNotes(...notes: (string | undefined)[]): string {
  return notes.filter(Boolean).join('; ')
}

/** Undefined for `imported`, which any other text means too. */
export function judgementOriginOf(cell: string | undefined): JudgementOrigin | undefined {
  return judgementOrigins.find((origin) => origin === cell && origin !== 'imported')
}
