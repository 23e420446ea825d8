import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { formatCell, readCell } from '../../src/core/lexicon/cell.ts'
import type { Conventions } from '../../src/core/lexicon/conventions.ts'
import { conventionsShownBy } from '../../src/core/lexicon/guessing.ts'
import { formatMarks } from '../../src/core/lexicon/marks.ts'
import { joinCell, typedForms, typedReader } from '../../src/core/lexicon/typing.ts'
import { columnReader, type ReadForm } from '../../src/main/formats/table/column.ts'

const describeForm = ({ segments, gloss, note, ...marks }: Omit<ReadForm, 'text'>) =>
  [segments.join(' '), gloss && `‘${gloss}’`, note && `(${note})`, formatMarks(marks)]
    .filter(Boolean)
    .join(' ')

/** A cell among plain words, or among `others`. */
function imported(cell: string, chosen: Conventions = {}, others = ['pata', 'mata', 'lima']) {
  const reader = columnReader([cell, ...others], chosen, 'wide')
  const { forms, remarks } = reader.read(cell, '', () => '')
  return {
    reader,
    forms,
    remarks,
    read: forms.map(describeForm).join('; '),
    asks: reader.doubts.map(({ convention }) => convention),
  }
}

const typed = (cell: string, settled: Conventions = {}) =>
  typedForms(cell, () => settled)
    .entries.map(({ text, ...said }) =>
      describeForm({ segments: typedReader([], false, () => settled)(text), ...said }),
    )
    .join('; ')

describe('a cell, imported or typed', () => {
  it.each([
    ["kampu 'village, town'", 'k a m p u ‘village, town’'],
    ['mata ‘face’', 'm a t a ‘face’'],
    ['mata "face; eye"', 'm a t a ‘face; eye’'],
    ['mata „Auge“, ma «œil»', 'm a t a ‘Auge’; m a ‘œil’'],
    ["ka 'the boys' house', ko 'one's own'", "k a ‘the boys' house’; k o ‘one's own’"],
    ["kampu? 'village' (pl.) {loan}", 'k a m p u ‘village’ (pl.) doubtful, loan'],
    ["va'u", "v a ' u"],
    ["'una, 'ala", "' u n a; ' a l a"],
    ['k’a', 'k’ a'],
    ['lima [loan]', 'l i m a (loan)'],
    ['lima(pl.)', 'l i m a (pl.)'],
    ['ka(s)', 'k a s'],
    ['[kata]', 'k a t a'],
    ['mata < *matah', 'm a t a (< *matah)'],
    ["mata (< *matah) 'eye'", 'm a t a ‘eye’ (< *matah)'],
    ["mata < PMP *mata 'eye, face'", "m a t a (< PMP *mata 'eye, face')"],
    ['pl. kata', 'k a t a (pl.)'],
    ['1sg kata', 'k a t a (1sg)'],
    ['kata f., pl. katak', 'k a t a (f.); k a t a k (pl.)'],
    ['kampu or kapu', 'k a m p u; k a p u'],
    ['kampu~kapu', 'k a m p u; k a p u'],
    ['a ~ b', 'a; b'],
    ['kata, -ae', 'k a t a (-ae)'],
    ['kata, -ae, f.', 'k a t a (-ae; f.)'],
    ['-tap, -tep', 't a p; t e p'],
    ['ya-par, -para', 'y a + p a r; p a r a'],
    ['мн. kata', 'k a t a (мн.)'],
    ['aŋa. aŋati', 'a ŋ a _ a ŋ a t i'],
    ['kampu?', 'k a m p u doubtful'],
    ['?kampu', 'k a m p u doubtful'],
    ['?*kampu', 'k a m p u doubtful'],
    ['kampu (?)', 'k a m p u doubtful'],
    ['kampu ?', 'k a m p u doubtful'],
    ['pēs, pedis', 'p ē s; p e d i s'],
    ['pāt- / pat-', 'p ā t; p a t'],
    ['kata₁', 'k a t a'],
    ['rumah₂', 'r u m a h'],
    ['*h₂ent-', 'h₂ e n t'],
    ['*g̑neh₃-', 'g̑ n e h₃'],
    ['*-eh₂', 'e h₂'],
    ['*g⁽ʷ⁾ʰer-', 'g⁽ʷ⁾ʰ e r'],
    ['*dus...', 'd u s'],
    ['*dus…', 'd u s'],
    ['na|kulu|m', 'n a + k u l u + m'],
    ['*[t|d]a', '[t|d] a'],
    ['s<um>ulat', 's u l a t'],
    ['s⟨um⟩ulat', 's u l a t'],
    ['tá•li', 't áː l i'],
    ['ta·li', 't aː l i'],
    ['maː˧ˀ˥', 'm aː ˧ˀ˥'],
    ['ma55', 'm a 55'],
    ['t\u04D9ma', 't ə m a'],
    ['т\u04D9ма', 'т \u04D9 м а'],
    ['ʦʰaʧa', 'tsʰ a tʃ a'],
  ])('%s is %s', (cell, expected) => {
    const { read, asks, remarks } = imported(cell)
    expect([read, typed(cell), asks, remarks]).toEqual([expected, expected, [], []])
  })

  it.each([
    '…',
    '...',
    '(?)',
    '[?]',
    'N.A.',
    'no data',
    'Not attested',
    '#REF!',
    '#NAME?',
    '#DIV/0!',
    '0',
    '(loan)',
    '[loan]',
  ])('%s is no form, and is reported', (cell) => {
    expect(imported(cell)).toMatchObject({ forms: [], remarks: [{ kind: 'skipped' }], asks: [] })
    expect(typedForms(cell)).toEqual({ entries: [], skipped: [cell] })
  })

  it('keeps the text of a form as typed', () => {
    const texts = ['t\u04D9ʦa', 's<um>ulat', 'kata₁', '*dus...', 'tá•li']
    expect(imported(`?*kampu 'village'; ${texts.join('; ')}`).forms.map(({ text }) => text)).toEqual([
      '*kampu',
      ...texts,
    ])
  })
})

describe('a sign that can mean several things', () => {
  it.each<[string, string[], keyof Conventions, string]>([
    ['?ali?', ['ma?a'], 'questionMark', 'ʔ a l i ʔ'],
    ['7ali', ['pata', 'mata'], 'digits', 'ʔ a l i'],
    ['*ph2ter', ['*ped-', '*steh2-'], 'digits', 'p h₂ t e r'],
    ['kata2', ['pata', 'mata'], 'digits', 'k a t a'],
    ['||ga', ['g|ui'], 'bars', 'ǁ g a'],
    ['(kata)', [], 'brackets', ''],
    ["ma 'ata'", ["'una", "pa'"], 'quotes', 'm a ‘ata’'],
  ])('in %s is asked about, and read alike when typed later', (cell, others, convention, read) => {
    const found = imported(cell, {}, others)
    expect(found).toMatchObject({ read, asks: [convention] })
    expect(imported(cell, found.reader.conventions, others)).toMatchObject({ read, asks: [] })
    const stored = [cell, ...others].flatMap((each) => found.reader.read(each, '', () => '').forms)
    expect(typed(cell, conventionsShownBy(stored))).toBe(read)
  })

  it.each<[string, Conventions, string]>([
    ['ma?a?', { questionMark: 'doubt' }, 'm a a doubtful'],
    ["ma 'ata'", { quotes: 'sound' }, "m a _ ' a t a '"],
    ['(kata)', { brackets: 'doubt' }, 'k a t a doubtful'],
    ['(te) kuu (n)', { brackets: 'form' }, 't e _ k u u _ n'],
    ['ka or ko', { commas: 'text' }, 'k a _ o r _ k o'],
    ['do·beir', { dots: 'boundary' }, 'd o + b e i r'],
    ['7ali', { digits: 'tone' }, '7 a l i'],
    ['kata²', { digits: 'index' }, 'k a t a'],
    ['pl. ka?', { notation: 'plain' }, 'p l _ k a ?'],
  ])('in %s follows the choice %o', (cell, chosen, read) => {
    expect(imported(cell, chosen)).toMatchObject({ read, asks: [] })
  })

  it('is not asked about where the column settles it', () => {
    expect(imported('ma7', {}, ['pa1', 'ka2ta4'])).toMatchObject({ read: 'm a 7', asks: [] })
    expect(imported('ba~di', {}, ['~pabo']).forms).toHaveLength(1)
    expect(imported('ta~taki').forms).toHaveLength(1)
  })
})

describe('segments', () => {
  it('stay as given', () => {
    for (const cell of ['ʦ a₁ ?', "' a '", 'k ~ a 7', '!x/ǃx a', '! a [t,d]'])
      expect(imported(cell, {}, ['p a', 'm a']).read).toBe(cell)
  })

  it('can mark an irregular sound', () => {
    const form = { segments: [...'noda'], exception: 'n is irregular, Ø expected' }
    expect(columnReader([], {}, 'long').read('noda', '!n/Ø o d a', () => '').forms).toEqual([
      { text: 'noda', ...form },
    ])
    expect(imported('!n/Ø o d a', {}, ['p a']).forms).toEqual([{ text: 'n o d a', ...form }])
  })
})

it('any stored texts come back from the cell that is written for them', () => {
  const signs = [
    ...'ka0 ,;/~?*-<>()[]{}\'"‘’.…|',
    ' or ',
    'pl.',
    '1sg',
    'no data',
    '⟨a⟩',
    '!n/Ø',
    ' {loan}',
    ' k a',
  ]
  const text = fc
    .array(fc.constantFrom(...signs), { minLength: 1, maxLength: 5 })
    .map((some) => some.join('').trim())
    .filter(Boolean)
  const property = fc.property(fc.array(text, { maxLength: 3 }), (texts) => {
    expect(typedForms(joinCell(texts)).entries).toEqual(texts.map((text) => ({ text })))
    const entries = texts.map((text) => ({ text, note: "it's old", doubtful: true }))
    for (const spaces of ['words', 'segments'] as const)
      for (const chosen of [{}, { notation: 'plain' }, { questionMark: 'glottal' }] as const)
        expect(readCell(formatCell(entries, [spaces]), { spaces, ...chosen }).entries).toMatchObject(entries)
  })
  fc.assert(property, { seed: 17, numRuns: 1000 })
})
