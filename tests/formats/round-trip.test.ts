import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { type Dataset, type DatasetForm, type DatasetMember, parts } from '../../src/core/lexicon/dataset.ts'
import { morphemes, segment } from '../../src/core/phonology/segments.ts'
import { isNoForm } from '../../src/core/lexicon/cell.ts'
import { withoutBlanks } from '../../src/main/formats/table/values.ts'
import type { ExportFormat } from '../../src/shared/export/formats.ts'
import { content, roundTrip } from './support.ts'

const textOf = (pieces: string[]) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
    .map((found) => found.join('').trim())
    .filter((text) => text !== '')
const maybe = <Value>(arbitrary: fc.Arbitrary<Value>) => fc.option(arbitrary, { nil: undefined, freq: 2 })

const awkward = [...'kaŋ犬 ,;/"\'=-+@#*?~()[]\\', 'a\u0303', '\u00e3', 'n/a', '_x0041_', ' {loan}', '007']
// The decomposed token has no composed twin above, since an import makes one segment of such twins.
const sounds = fc.array(fc.constantFrom('k', 'a', 'tʃ', 'ai', 'í/i', 'e\u0303', '⁵⁵', 'ø'), {
  minLength: 1,
  maxLength: 3,
})
const languageNames = [
  'Latin',
  'Hong Kong',
  'Notes',
  'Ra’ivavae',
  'ID',
  '=Hoan',
  '#Khomani',
  'a, b',
  '官话',
  'Form',
]
const headers = ['Page', 'Dialect', 'Notes', 'Status', 'Loan', 'Form', 'COGIDS', 'Número de página', 'Gloss']

/** Datasets that hold nothing that `format` says it leaves out. */
function datasets(format: ExportFormat): fc.Arbitrary<Dataset> {
  const isWide = format !== 'lingpy' && format !== 'cldf'
  const ifLong = <Value>(arbitrary: fc.Arbitrary<Value>) =>
    isWide ? fc.constant(undefined) : maybe(arbitrary)
  const line = textOf(awkward)
  const prose = textOf([...awkward, '\n', '\t'])
  const extra = fc.dictionary(fc.constantFrom(...headers), line, {
    minKeys: 1,
    maxKeys: 3,
    noNullPrototype: true,
  })
  const entry = fc.record({
    language: fc.nat(3),
    text: line,
    cut: maybe(fc.array(sounds, { minLength: 1, maxLength: 2 })),
    note: maybe(isWide ? fc.constantFrom('sg., pl.', 'old (rare); see 2') : line),
    details: fc.record(
      { code: ifLong(line), source: ifLong(line), loan: maybe(fc.boolean()), extra: ifLong(extra) },
      { noNullPrototype: true },
    ),
    marks: fc.record({ doubtful: maybe(fc.boolean()), exception: maybe(line) }),
    origin: fc.constantFrom<Partial<DatasetForm>>(
      {},
      { origin: 'typed' },
      { origin: 'model', originDetail: 'A; b: c' },
    ),
    isDraft: fc.boolean(),
    isAligned: ifLong(fc.boolean()),
  })
  const set = fc.record({
    code: fc.oneof(line, fc.nat(9).map(String)),
    gloss: maybe(line),
    note: maybe(prose),
    commentary: maybe(prose),
    part: maybe(fc.constantFrom(...parts)),
    deferred: fc.boolean(),
    extra: maybe(extra),
    entries: fc.array(entry, { maxLength: 5 }),
    rejected: isWide ? maybe(fc.constantFrom('*ka', 't a')) : fc.constant(undefined),
  })
  return fc
    .tuple(
      fc.shuffledSubarray(languageNames, { minLength: 1, maxLength: 4 }),
      maybe(fc.nat(3)),
      fc.array(set, { minLength: 1, maxLength: 5 }),
    )
    .map(([names, wanted, drafts]) => {
      const target = wanted === undefined ? null : wanted % names.length
      const forms: DatasetForm[] = []
      const sets = drafts.map(({ entries, rejected, ...fields }) => {
        const members = entries.map(({ text, cut, note, details, marks, ...choices }): DatasetMember => {
          const language = choices.language % names.length
          const segments =
            cut?.flatMap((tokens) => ['+', ...tokens]).slice(1) ??
            (isNoForm(segment(text).join('')) ? ['a'] : segment(text))
          const pieces = morphemes(segments)
          const morpheme = !isWide && pieces.length > 1 ? pieces.length - 1 : undefined
          const gloss = isWide ? undefined : fields.gloss
          const isProto = language === target
          forms.push(
            withoutBlanks({
              language,
              text,
              segments,
              note,
              gloss,
              ...details,
              ...(isProto ? choices.origin : {}),
            }),
          )
          const alignment = choices.isAligned ? ['-', ...pieces.at(-1)!] : undefined
          return withoutBlanks({
            form: forms.length - 1,
            morpheme,
            alignment,
            ...marks,
            status: isProto && choices.isDraft ? 'draft' : undefined,
          })
        })
        if (rejected && target !== null) {
          members.push({
            form: forms.push({ language: target, text: rejected, segments: segment(rejected) }) - 1,
            status: 'rejected',
          })
        }
        return withoutBlanks({ ...fields, members })
      })
      return { languages: names.map((name) => ({ name })), target, forms, sets }
    })
    .filter((dataset) => dataset.forms.length > 0)
}

describe('whatever a format can hold', () => {
  it.each<[ExportFormat, number]>([
    ['tsv', 200],
    ['csv', 200],
    ['xlsx', 25],
    ['lingpy', 200],
    ['cldf', 60],
  ])('comes back from %s', async (format, numRuns) => {
    const property = fc.asyncProperty(datasets(format), async (dataset) => {
      const result = await roundTrip(dataset, format)
      expect(result.omitted).toEqual([])
      expect(content(result.dataset)).toEqual(content(dataset))
    })
    await fc.assert(property, { seed: 1786, numRuns })
  })
})
