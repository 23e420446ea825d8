import { describe, expect, it } from 'vitest'
import { outline, read, tsv } from './support.ts'

/** The forms of `cell` in a column of raw IPA, and the notices about them. */
async function raw(cell: string) {
  const { dataset, notices } = await read(tsv('Gloss|A', `one|${cell}`, 'two|kata', 'three|pata'), {
    rowsAre: 'sets',
  })
  const forms = dataset.sets[0]!.members.map((member) => dataset.forms[member.form]!)
  return { forms, segments: forms.map((form) => form.segments.join(' ')), notices }
}

describe('a cell of raw IPA', () => {
  it.each([
    ['kaᵐba', 'k a ᵐb a'],
    ['t͡ɕʰy̯ɛn˨˩˦', 't͡ɕʰ y̯ ɛ n ˨˩˦'],
    ['ma55', 'm a 55'],
    ['pit入', 'p i t 入'],
    ['kʼa', 'kʼ a'],
    ['ka-ta', 'k a + t a'],
    ['na', 'n a'],
    ['nan', 'n a n'],
    ['null', 'n u l l'],
    ['true', 't r u e'],
    ['ø', 'ø'],
  ])('%s is one form', async (cell, segments) => {
    expect((await raw(cell)).segments).toEqual([segments])
  })

  it.each(['-', '--', '—', '?', '*', 'Ø', 'n/a', 'N/A', '.'])('%s is no form', async (cell) => {
    expect((await raw(cell)).forms).toEqual([])
  })

  it.each(['*(s)ka', '*[t,d]a', '*h₂ent-', '/kata/', 'ka(s)'])('%s stays as typed', async (cell) => {
    expect((await raw(cell)).forms.map((form) => form.text)).toEqual([cell])
  })

  it('parts variants and their notes', async () => {
    expect((await raw('ka (sg., pl.); ko')).forms).toEqual([
      { language: 0, text: 'ka', note: 'sg., pl.', segments: ['k', 'a'] },
      { language: 0, text: 'ko', segments: ['k', 'o'] },
    ])
    expect((await raw('be˥˩/bɛ˥˩')).segments).toEqual(['b e ˥˩', 'b ɛ ˥˩'])
    expect((await raw('/ka/, /ko/ ~ ku')).segments).toEqual(['k a', 'k o', 'k u'])
  })

  it('gives composed and decomposed text the same segments, and keeps both as typed', async () => {
    const { forms, segments } = await raw('p\u00e3; pa\u0303')
    expect(segments[0]).toBe(segments[1])
    expect(forms.map((form) => form.text)).toEqual(['p\u00e3', 'pa\u0303'])
  })

  it.each(['2060', '200B', '00A0'])('reports U+%s and makes no segment of it', async (code) => {
    const { segments, notices } = await raw(`ka${String.fromCodePoint(parseInt(code, 16))}ta`)
    expect(segments).toEqual(['k a t a'])
    expect(notices).toEqual([{ kind: 'warning', row: 2, message: expect.stringContaining(`U+${code}`) }])
  })

  it('keeps a leading tie bar, with a warning that names it', async () => {
    const { segments, notices } = await raw('\u0361ta')
    expect(segments[0]).toContain('\u0361')
    expect(notices[0]!.message).toContain('U+0361')
  })
})

describe('a segmented column', () => {
  it('keeps its tokens as given, beside a raw column', async () => {
    const { dataset, preview } = await read(
      tsv('A|B', 'ʑ ̥ i̯a\u0303 ˨˧|ka ta', '- a: í/i|pata', 'ai|ai', '+ p e|ma', 'a b + + b a; t a (old)|'),
    )
    expect(preview.columns.map((column) => column.segmented)).toEqual([true, false])
    expect(outline(dataset)).toEqual({
      1: ['A: ʑ ̥ i̯a\u0303 ˨˧', 'B: k a _ t a'],
      2: ['A: - a: í/i', 'B: p a t a'],
      3: ['A: ai', 'B: a i'],
      4: ['A: + p e', 'B: m a'],
      5: ['A: a b + + b a', 'A: t a'],
    })
  })

  it('makes no segment of an asterisk or an invisible character', async () => {
    const { dataset, notices } = await read(
      tsv('Gloss|A', 'one|*k a', 'two|t \u200B a', 'three|t\u00A0a p a'),
      { rowsAre: 'sets' },
    )
    expect(outline(dataset)).toEqual({ 1: ['A: k a'], 2: ['A: t a'], 3: ['A: t a p a'] })
    expect(notices.map((notice) => notice.row)).toEqual([3, 4])
  })
})

it('an irregular sound in a wordlist makes an exception, and keeps its column', async () => {
  const { dataset, notices } = await read(
    tsv('ID|DOCULECT|TOKENS|ALIGNMENT|COGID', '1|A|!n/Ø o d a|!n/Ø o d a|1', '2|B|o t a|- o t a|1'),
  )
  expect(outline(dataset)).toEqual({ 1: ['A: n o d a', 'B: o t a'] })
  expect(dataset.sets[0]!.members[0]).toMatchObject({
    exception: 'n is irregular, Ø expected',
    alignment: [...'noda'],
  })
  expect(notices).toEqual([])
})

it('an export from before the stamp is read as it was then, and a table like it is not', async () => {
  const rows = ['1|one|kampu?|ʦa₁|||', "2|two|pl. ka 'x'|0|||"]
  const earlier = await read(tsv('ID|Gloss|Aa|Bb|Status|Origin|Notes', ...rows))
  expect(earlier.dataset.forms.map(({ text }) => text)).toEqual(['kampu?', 'ʦa₁', "pl. ka 'x'", '0'])
  expect(outline(earlier.dataset)[1]).toEqual(['Aa: k a m p u ?', 'Bb: ʦ a₁'])
  const own = await read(tsv('No.|Gloss|Aa|Bb|Origin|Status|Notes', ...rows))
  expect(outline(own.dataset)[1]).toEqual(['Aa: k a m p u ?', 'Bb: ts a'])
  expect(own.dataset.forms.map(({ text }) => text)).toEqual(['kampu', 'ʦa₁', 'ka'])
})
