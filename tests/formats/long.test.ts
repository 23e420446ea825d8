import { describe, expect, it } from 'vitest'
import { outline, read, refusal, tsv } from './support.ts'

describe('a table with a row for each form', () => {
  it('reads doubt, loans and unassigned forms from cognate codes', async () => {
    const { dataset } = await read(
      'Language,Meaning,Word,Cognacy\nA,dog,ka,1\nB,dog,ko,1?\nC,dog,mu,0\nD,dog,pi,-12\nE,dog,ku,"1, 12"\n',
    )
    expect(outline(dataset)).toEqual({ 1: ['A: k a', 'B: k o ?', 'E: k u'], 12: ['D: p i', 'E: k u'] })
    expect(dataset.forms.map((form) => form.loan ?? false)).toEqual([false, false, false, true, false])
    expect(dataset.sets[0]!.gloss).toBe('dog')
  })

  const wordlist = tsv(
    '# Wordlist',
    '@author: nobody',
    '<msa id="1">',
    '1|A|k|a',
    '</msa>',
    'ID|DOCULECT|CONCEPT|FORM|TOKENS|COGID|COGIDS|ALIGNMENT|NOTE',
    '1|A|dog|kí-ta|k í/i + t a|5|1 2|k i - + t a|"so" it is',
    '#',
    '1|B|dog|kin|k i n|6|1|k i n|"quoted"',
    '#@formatter=COGID',
  )

  it('reads a LingPy wordlist without quoting, and keeps what it does not use', async () => {
    const { dataset, preview, notices } = await read(wordlist)
    expect(outline(dataset)).toEqual({ 5: ['A: k í/i + t a'], 6: ['B: k i n'] })
    expect(dataset.forms[1]).toMatchObject({ code: '1', note: '"quoted"', extra: { COGIDS: '1' } })
    expect(preview).toMatchObject({ layout: 'long', cognateColumns: ['COGID', 'COGIDS'], cognates: 'COGID' })
    expect(notices.at(-1)).toEqual({
      kind: 'warning',
      row: 9,
      message: 'The ID 1 is used twice. Both rows were kept.',
    })
  })

  it('reads partial cognates with their part of the alignment', async () => {
    const { dataset } = await read(wordlist, { cognates: 'cogids' })
    expect(outline(dataset)).toEqual({ 1: ['A: k í/i + t a #0', 'B: k i n'], 2: ['A: k í/i + t a #1'] })
    expect(dataset.sets[0]!.members.map((member) => member.alignment?.join(' '))).toEqual(['k i -', 'k i n'])
  })

  it('reports codes and alignments that do not fit their form', async () => {
    const { dataset, notices } = await read(tsv('DOCULECT|TOKENS|COGIDS|ALIGNMENT', 'A|k a|1 + 2|k o'))
    expect(outline(dataset)).toEqual({ 1: ['A: k a'], 2: ['A: k a ?'] })
    expect(notices.map((notice) => notice.message)).toEqual([
      expect.stringContaining('alignment'),
      expect.stringContaining('morphemes (1)'),
    ])
  })

  it('separates sets that are numbered anew for each concept, unless told not to', async () => {
    const table = tsv('Language|Concept|Form|Set', 'A|dog|ka|1', 'B|dog|ko|1', 'A|sun|mi|1', 'B|sun|ru|2')
    expect(Object.keys(outline((await read(table)).dataset))).toEqual(['dog-1', 'sun-1', 'sun-2'])
    expect((await read(table, { cognatesPerConcept: false })).dataset.sets).toHaveLength(2)
  })

  it('reads a wordlist that a spreadsheet has saved', async () => {
    const { dataset, notices } = await read(
      tsv(
        'DOCULECT|CONCEPT|FORM|COGID',
        'A|"bad, evil"|ka|1.0',
        'B|bad|ko|１',
        'C|bad|ki|NaN',
        'D|bad|ku|1',
        'E|bad|ke|l',
      ),
    )
    expect(outline(dataset)).toEqual({ 1: ['A: k a', 'B: k o', 'D: k u'], l: ['E: k e'] })
    expect(dataset.forms[0]!.gloss).toBe('bad, evil')
    expect(notices).toEqual([{ kind: 'warning', row: 6, message: expect.stringContaining('not a number') }])
    expect(await refusal(read(tsv('FORM|TOKENS|COGID', 'ka|k a|1')))).toMatch(/no column names the language/)
  })

  it('makes sets of meanings only when asked', async () => {
    const table = tsv('Language|Gloss|IPA', 'A|dog|ka; ki', 'B|dog|ko', 'C|dog|-')
    const { dataset, preview, notices } = await read(table)
    expect([dataset.forms.length, dataset.sets, preview.cognateColumns]).toEqual([3, [], ['Gloss']])
    expect(notices.map((notice) => notice.kind)).toEqual(['warning', 'skipped'])
    expect(outline((await read(table, { cognates: 'Gloss' })).dataset)).toEqual({
      dog: ['A: k a', 'A: k i', 'B: k o'],
    })
  })

  it('takes the layout and the roles from the user', async () => {
    const { dataset } = await read(tsv('Sprache|Wort|Gruppe', 'A|ka|x', 'B|ko|x'), {
      layout: 'long',
      roles: { 0: 'languageName', 1: 'form', 2: 'cognates' },
    })
    expect(outline(dataset)).toEqual({ x: ['A: k a', 'B: k o'] })
  })

  it('refuses a form without a language, a set in two splits and an unknown cognate column', async () => {
    expect(await refusal(read(tsv('Doculect|Form|Cogid', 'A|ka|1', '|ko|1')))).toMatch(
      /row 3: the form “ko” has no language/,
    )
    expect(await refusal(read(tsv('Doculect|Form|Cogid|Split', 'A|ka|1|test', 'B|ko|1|train')))).toMatch(
      /row 3: the split is train/,
    )
    expect(await refusal(read(wordlist, { cognates: 'ROOTS' }))).toMatch(
      /no column named "ROOTS".*COGID, COGIDS/,
    )
  })
})
