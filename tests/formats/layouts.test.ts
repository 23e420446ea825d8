import { describe, expect, it } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { readGrid } from '../../src/main/formats/table/read.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { wordlistRows } from '../../src/main/formats/wordlist.ts'
import { fileWith, read, refusal, tsv } from './support.ts'

/** Each set's forms as typed, with `?` for doubt. */
const grouped = ({ forms, sets }: Dataset) =>
  sets
    .map(({ members }) =>
      members
        .map(({ form, doubtful }) => forms[form].text + (doubtful ? '?' : ''))
        .sort()
        .join(' '),
    )
    .sort()
const names = ({ languages }: Dataset) => languages.map(({ name }) => name)
const meanings = ({ forms }: Dataset) => forms.map(({ text, gloss }) => `${text} ${gloss}`).sort()
const asked = ({ questions = [] }: { questions?: { id: string; stops?: boolean }[] }) =>
  questions.map(({ id, stops }) => id + (stops ? '!' : ''))

describe('cognate codes in a table of meanings', () => {
  const clean = [
    'Gloss|Kiri||Sona||Wela|',
    'hand|lima|1|rima|1|pae|2',
    'fish|ika|1|malau|2|iʔa|1',
    'stone|fatu|1|batu|1|hatu|1',
  ]

  it.each([
    ['beside the forms', clean],
    ['beside the forms, after an editor trimmed the header', ['Gloss|Kiri||Sona||Wela', ...clean.slice(1)]],
    ['under headers', ['Gloss|Kiri|Cog.|Sona|Cog.|Wela|Cog.', ...clean.slice(1)]],
    [
      'under headers that name the language',
      ['Meaning|Kiri|Kiri #|Sona|Sona #|Wela|Wela #', ...clean.slice(1)],
    ],
    [
      'under a second header row',
      ['Gloss|Kiri||Sona||Wela|', '|IPA|class|IPA|class|IPA|class', ...clean.slice(1)],
    ],
    [
      'with the languages in the second row',
      ['A wordlist||||||', 'English||||||', '|Kiri||Sona||Wela|', ...clean.slice(1)],
    ],
    [
      'before the forms',
      [
        'Gloss|set|Kiri|set|Sona|set|Wela',
        'hand|A|lima|A|rima|B|pae',
        'fish|A|ika|B|malau|A|iʔa',
        'stone|A|fatu|A|batu|A|hatu',
      ],
    ],
    [
      'that are never used twice',
      [clean[0], 'hand|lima|1|rima|1|pae|2', 'fish|ika|3|malau|4|iʔa|3', 'stone|fatu|5|batu|5|hatu|5'],
    ],
    [
      'in the row below, from 0',
      [
        'No.|Gloss|Kiri|Sona|Wela',
        '1|hand|lima|rima|pae',
        '||0|0|1',
        '2|fish|ika|malau|iʔa',
        '||0|1|0',
        '3|stone|fatu|batu|hatu',
        '||0|0|0',
      ],
    ],
    [
      'in a labelled row below',
      [
        'Gloss|Kiri|Sona|Wela',
        'hand|lima|rima|pae',
        'cognacy|a|a|b',
        'fish|ika|malau|iʔa',
        'cognacy|a|b|a',
        'stone|fatu|batu|hatu',
        'cognacy|a|a|a',
      ],
    ],
    [
      'in one column',
      [
        'Word|Gloss|Scores|Kiri|Sona|Wela',
        '1|hand|Aab|lima|rima|pae',
        '2|fish|aba|ika|malau|iʔa',
        '3|stone|aaa|fatu|batu|hatu',
      ],
    ],
    [
      'with languages in rows',
      [
        'Word|hand||fish||stone|',
        'Kiri|lima|1|ika|1|fatu|1',
        'Sona|rima|1|malau|2|batu|1',
        'Wela|pae|2|iʔa|1|hatu|1',
      ],
    ],
    [
      'with languages in rows, in blocks',
      [
        'WORD|hand||fish|',
        'Kiri|lima|0|ika|0',
        'Sona|rima|0|malau|M',
        'Wela|pae|M2|iʔa|0',
        '||||',
        'WORD|stone|||',
        'Kiri|fatu|0||',
        'Sona|batu|0||',
        'Wela|hatu|0||',
      ],
    ],
    [
      'with languages in rows, named twice under numbered meanings',
      [
        '||1.0||2.0||3.0|',
        'Meaning|(English)|hand||fish||stone|',
        '北|Kiri|lima|1.0|ika|1.0|fatu|1.0',
        '南|Sona|rima|1.0|malau|2.0|batu|1.0',
        '西|Wela|pae|2.0|iʔa|1.0|hatu|1.0',
      ],
    ],
    [
      'in a long table with its own headers',
      [
        'Lengua|Glosa|Dato|cogn_class',
        ...['Kiri', 'Sona', 'Wela'].flatMap((name, at) =>
          clean
            .slice(1)
            .map((row) => row.split('|'))
            .map((cells) => `${name}|${cells[0]}|${cells[1 + 2 * at]}|${cells[2 + 2 * at]}`),
        ),
      ],
    ],
    [
      'in a long table that names each concept once',
      [
        'Concept|Language|Form|Cognacy',
        'hand|Kiri|lima|1',
        '|Sona|rima|1',
        '|Wela|pae|2',
        'fish|Kiri|ika|1',
        '|Sona|malau|2',
        '|Wela|iʔa|1',
        'stone|Kiri|fatu|1',
        '|Sona|batu|1',
        '|Wela|hatu|1',
      ],
    ],
  ])('are read %s', async (_, rows) => {
    const reading = await read(tsv(...rows))
    expect([names(reading.dataset), asked(reading)]).toEqual([['Kiri', 'Sona', 'Wela'], []])
    expect(grouped(reading.dataset)).toEqual(['batu fatu hatu', 'ika iʔa', 'lima rima', 'malau', 'pae'])
    expect(meanings(reading.dataset)).toEqual(meanings((await read(tsv(...clean))).dataset))
    expect(meanings(reading.dataset)).toContain('pae hand')
  })

  it('gives each form of a cell its code, and reads doubt, loans and gaps', async () => {
    const { dataset } = await read(
      tsv(
        'Gloss|A||B||C|',
        'hand|lima; pae|1&2|rima|1?|bae|2',
        'fish|ika|1|pisi|-1|iʔa|0',
        'eye|mata|1|maka|1|tano|#',
      ),
    )
    expect(grouped(dataset)).toEqual(['bae pae', 'ika', 'lima rima?', 'maka mata'])
    expect(dataset.forms.filter(({ loan }) => loan).map(({ text }) => text)).toEqual(['pisi'])
  })

  it('can be put right by the user', async () => {
    const text = tsv(...clean)
    expect((await read(text, { cognatesPerConcept: false })).dataset.sets).toHaveLength(2)
    expect((await read(text, { codes: 'none', rowsAre: 'sets' })).dataset.sets).toHaveLength(3)
    expect(await refusal(read(text, { codes: 'below' }))).toMatch(
      /no cognate codes were found in the rows below/,
    )
  })

  it('reports scores that do not fit the languages', async () => {
    const rows = [
      'eye|aab|mata|maka|tano',
      'ear|a*c|tali|-|fono',
      'sun|aaa|la|ra|laa',
      'two|aaa|lua|rua|dua',
      'dog|a|kuli|kuri|ʔuli',
    ]
    const { dataset, notices } = await read(tsv('Gloss|Scores|A|B|C', ...rows))
    expect([dataset.forms.length, dataset.sets.length]).toEqual([14, 6])
    expect(notices).toMatchObject([{ row: 6, message: expect.stringMatching(/1 codes for 3 languages/) }])
  })
})

describe('sets or meanings', () => {
  const list = tsv(
    'Gloss|Maori|Hawaiian|Tahitian|Notes',
    'five|rima|lima|pae|old',
    '||lima-lima||',
    'ear|taringa|pepeiao|tariʔa|',
  )

  it('asks where the words of a row are unlike', async () => {
    const reading = await read(list)
    expect(asked(reading)).toEqual(['sets or meanings'])
    expect(reading.questions![0].message).toMatch(/“ear”, taringa stands with pepeiao/)
    expect(asked(await read(tsv('Gloss|Maori|Hawaiian', 'five|rima|lima', 'eye|mata|maka')))).toEqual([])
  })

  it('leaves the forms of meanings in no set', async () => {
    const reading = await read(list, { rowsAre: 'meanings' })
    expect([reading.dataset.sets, asked(reading)]).toEqual([[], []])
    expect(reading.dataset.forms.slice(2, 4)).toMatchObject([
      { text: 'pae', gloss: 'five', note: 'old' },
      { text: 'lima-lima', gloss: 'five' },
    ])
  })

  it('asks about a list of one language, and reads it under the name that it is given', async () => {
    expect(asked(await read(tsv('Gloss|Maori', 'five|rima')))).toEqual(['sets or meanings'])
    const path = fileWith('Gloss,Form\nfive,rima\near,taringa\n', 'maori.csv')
    const guessed = await readSource(path, {})
    expect([names(guessed.dataset), asked(guessed)]).toEqual([['Maori'], ['only language']])
    expect(names((await readSource(path, { language: 'Te Reo' })).dataset)).toEqual(['Te Reo'])
  })

  it('takes lettered rows of one meaning for its sets', async () => {
    const { dataset } = await read(tsv('Meaning|Set|X|Y', 'five|A|rima|-', '|B|-|pae', 'eye|A|mata|maka'))
    expect(dataset.sets.map(({ code, gloss }) => `${code} ${gloss}`)).toEqual([
      'five-A five',
      'five-B five',
      'eye-A eye',
    ])
  })
})

describe('headers', () => {
  const rows = ['year|*annu|anno|año|an', 'night|*nokte|notte|noche|nuit', 'milk|*lakte|latte|leche|lait']
  const header = 'Gloss|PRom|Italian|Spanish|French'

  it.each([
    [['Gloss|PRom|Italian|Western|', '|||Spanish|French']],
    [['||Central|Western|', header]],
    [[header, 'Subgroup||Central|Western|Western']],
  ])('give subgroups in %j', async (top) => {
    const { languages } = (await read(tsv(...top, ...rows))).dataset
    expect(languages.map(({ name, parent }) => `${name}<${languages[parent!]?.name ?? ''}`)).toEqual([
      'PRom<',
      'Italian<PRom',
      'Spanish<Proto-Western',
      'French<Proto-Western',
      'Proto-Western<PRom',
    ])
  })

  it('give each form its own gloss', async () => {
    const { dataset } = await read(
      tsv(
        'Gloss|Latin||Spanish|',
        '|form|meaning|form|meaning',
        'night|nocte|night|noche; tarde|evening; late',
      ),
    )
    expect(names(dataset)).toEqual(['Latin', 'Spanish'])
    expect(meanings(dataset)).toEqual(['noche evening', 'nocte night', 'tarde late'])
  })

  it('are asked for under a title that fills several cells', async () => {
    const reading = await read(tsv('Romance|comparative|word|list|2020', header, ...rows))
    expect([reading.dataset, asked(reading)]).toEqual([
      (await read(tsv(header, ...rows))).dataset,
      ['header row'],
    ])
  })

  it('are not made of a row of words', async () => {
    const reading = await read(tsv(...rows))
    expect([reading.dataset.sets.map(({ gloss }) => gloss), asked(reading)]).toEqual([
      ['year', 'night', 'milk'],
      ['no header'],
    ])
    const named = await read(tsv(...rows), {
      headerRows: 'none',
      names: { 1: 'PRom', 2: 'Italian', 3: 'Spanish', 4: 'French' },
    })
    expect([named.dataset, asked(named)]).toEqual([(await read(tsv(header, ...rows))).dataset, []])
  })

  it.each(['Sunday|*Dominika|Domenica|Domingo|Dimanche', 'no|*non|no|no|non', 'note|*nota|nota|nota|note'])(
    'do not take in %s',
    async (first) => {
      const reading = await read(tsv(header, first, ...rows))
      expect([reading.dataset.sets.length, names(reading.dataset).length, asked(reading)]).toEqual([4, 4, []])
    },
  )

  it('and the rows of data can be chosen', async () => {
    const text = tsv('a|b|c|d|e', header, 'example|*x|x|x|x', ...rows, 'total|3|3|3|3')
    const { dataset, preview } = await read(text, { headerRows: [2, 2], firstRow: 4, lastRow: 6 })
    expect(dataset).toEqual((await read(tsv(header, ...rows))).dataset)
    expect(preview.frame!.source.map(({ use }) => use[0]).join('')).toBe('shsddds')
  })

  it('of sections are no sets, and are kept with them', async () => {
    const { dataset } = await read(
      `${header}\nTIME\n${rows[0]}\n${rows[1]}\nFood and drink||||\n${rows[2]}\n`.replaceAll('|', ','),
    )
    expect(dataset.sets.map(({ extra }) => extra?.Section)).toEqual(['TIME', 'TIME', 'Food and drink'])
  })
})

it('merged cells join languages and rows, and comments become notes', () => {
  const rows = [
    'Gloss|Proto|A|B|C',
    'eye|*mata|mata||maka',
    'hand|*lima|nima|lima|ringa',
    'hand|*lima|nima|lima|rima',
    'they|*ra|ra||',
    'they|||kim|kin',
  ]
  const down = (left: number, top = 3) => ({ top, bottom: top + 1, left, right: left })
  const { dataset } = readGrid(
    {
      name: 'book',
      notices: [],
      rows: rows.map((row, at) => ({
        number: at + 1,
        cells: row.split('|'),
        comments: at === 1 ? { 0: 'stable', 4: 'heard once' } : {},
      })),
      merges: [{ top: 2, bottom: 2, left: 2, right: 3 }, down(0), down(1), down(2), down(3), down(0, 5)],
    },
    {},
  )
  expect(grouped(dataset)).toEqual([
    '*lima lima nima rima ringa',
    '*mata maka mata mata',
    '*ra ra',
    'kim kin',
  ])
  expect([dataset.sets[0].note, dataset.forms[3].note]).toEqual(['stable', 'heard once'])
})

describe('nonsense', () => {
  it('running text is not read as sounds', async () => {
    const reading = await read(
      tsv(
        'Gloss|Proto|A|B|Lisää',
        'foot|*kiti|kiti|siti|borrowed from the neighbours',
        'water|*huni|huni|uni|',
      ),
    )
    expect([names(reading.dataset), asked(reading)]).toEqual([['Proto', 'A', 'B'], ['role of Lisää']])
    expect(reading.dataset.sets[0].note).toBe('borrowed from the neighbours')
  })

  it('languages named like numbers or glosses stop the import', async () => {
    const numbered = tsv('Gloss|1|2', 'eye|mata|maka')
    expect(asked(await read(numbered))).toEqual(['names of languages!'])
    expect(asked(await read(numbered, { layout: 'wide' }))).toEqual([])
    expect(asked(await read(tsv('Language|Concept|Form|Cogid', 'eye|A|mata|1', 'ear|A|tali|2')))).toEqual([
      'names of languages!',
    ])
  })

  it('so does a cognate column that joins hardly any forms', async () => {
    const text = tsv(
      'Language|Concept|Form|Set',
      ...Array.from({ length: 30 }, (_, at) => `${'AB'[at % 2]}|c${at >> 1}|pa|${at + 1}`),
    )
    expect(asked(await read(text))).toEqual(['few sets!'])
    expect(asked(await read(text, { cognates: 'Set' }))).toEqual([])
  })
})

describe('a long table', () => {
  it('gives each set one protoform from its column', async () => {
    const rows = [
      'Set|Protoform|Language|Reflex',
      '1|*mata|A|mata',
      '1|*mata|B|maka',
      '2|*batu|A|fatu',
      '2||B|haku',
    ]
    for (const text of [
      tsv(...rows),
      tsv(...rows.map((row) => row.replace(/^\w+\|/, '').replace(/^\|/, '*batu|'))),
    ]) {
      const { dataset } = await read(text, { proto: 'PMP' })
      expect([grouped(dataset), dataset.languages[dataset.target!].name]).toEqual([
        ['*batu fatu haku', '*mata maka mata'],
        'PMP',
      ])
    }
  })

  it('reads lists of lettered and bracketed codes', async () => {
    const { dataset } = await read(
      tsv('Language|Concept|Form|Cognacy', 'A|eye|mata|H, (O)', 'B|eye|maka|H', 'C|eye|tano|O; H'),
    )
    expect(grouped(dataset)).toEqual(['maka mata tano', 'mata? tano'])
  })

  it('passes over a cognate column that is nearly empty, whatever EDICTOR last showed', async () => {
    const rows = ['1|A|eye|m a|1|0', '2|B|eye|m o|1|', '3|A|ear|t a|2|', '4|B|ear|k a|2|1']
    const { preview, notices } = await read(
      tsv('ID|DOCULECT|CONCEPT|TOKENS|COGIDS|COGID', ...rows, '#@formatter=COGID'),
    )
    expect([preview.cognates, notices[0].message]).toEqual([
      'COGIDS',
      expect.stringMatching(/not from COGID, which is nearly empty/),
    ])
  })

  it('takes the ids of partial cognates as global, though a suffix is under every concept', async () => {
    const rows = Array.from(
      { length: 24 },
      (_, at) => `${'AB'[at % 2]}|verb ${at >> 1}|k a + t i|${(at >> 1) + 1} 99`,
    )
    const text = tsv('DOCULECT|CONCEPT|TOKENS|COGIDS_FINE', ...rows)
    expect((await read(text)).dataset.sets).toHaveLength(13)
    expect((await read(text, { cognatesPerConcept: true })).dataset.sets).toHaveLength(24)
  })

  it('tells a form’s own gloss from its concept', async () => {
    const { dataset } = await read(
      tsv('Language|Concept|Gloss|Form|Cogid', 'A|night||nokte|1', 'B|night|evening|notʃe|1'),
    )
    expect(dataset.forms.map(({ gloss, concept }) => [gloss, concept])).toEqual([
      ['night', undefined],
      ['evening', 'night'],
    ])
  })
})

describe('concepts', () => {
  it('are one whatever their letter case, spacing and quotation marks', async () => {
    const { dataset } = await read(
      tsv(
        'Language|Concept|Form|Cognacy',
        'Kiri|To eat|kai|1',
        "Sona|'to  eat'|ʔai|1",
        'Kiri|eye|mata|1',
        'Sona|Eye|maka|1',
      ),
    )
    expect(grouped(dataset)).toEqual(['kai ʔai', 'maka mata'])
    expect(wordlistRows(dataset).rows.map(({ concept }) => concept)).toEqual([
      'To eat',
      'To eat',
      'eye',
      'eye',
    ])
  })
})

describe('hand-made tables', () => {
  const sets = ['batu fatu hatu', 'ika iʔa', 'lima rima', 'maka mata mata', 'malau', 'pae']
  const languages = ['Kiri', 'Sona', 'Wela']
  const words = [
    ['hand', 'lima 1', 'rima 1', 'pae 2'],
    ['fish', 'ika 1', 'malau 2', 'iʔa 1'],
    ['stone', 'fatu 1', 'batu 1', 'hatu 1'],
    ['eye', 'mata 1', 'mata 1', 'maka 1'],
  ].map(([gloss, ...cells]) => ({
    gloss,
    cells: cells.map((cell, at) => ({
      language: languages[at],
      form: cell.split(' ')[0],
      code: cell.at(-1),
    })),
  }))
  type Cell = (typeof words)[number]['cells'][number]
  const wide = (...parts: ((cell: Cell) => string)[]) =>
    words.map(({ gloss, cells }) => [gloss, ...parts.flatMap((part) => cells.map(part))].join('|'))
  const long = (row: (cell: Cell, gloss: string) => string) =>
    words.flatMap(({ gloss, cells }) => cells.map((cell) => row(cell, gloss)))
  const block = wide(
    ({ form }) => form,
    ({ code }) => code!,
  )
  const beside = wide(({ form, code }) => `${form}|${code}`)

  it.each([
    ['codes in a block after the forms', ['Gloss|Kiri|Sona|Wela|Kiri_cog|Sona_cog|Wela_cog', ...block]],
    ['such a block under the same names', ['Gloss|Kiri|Sona|Wela|Kiri|Sona|Wela', ...block]],
    ['Starling’s headers', ['Word|Kiri|KiriNUM|Sona|SonaNUM|Wela|WelaNUM', ...beside]],
    [
      'Roman numerals',
      ['Gloss|Kiri||Sona||Wela|', ...wide(({ form, code }) => `${form}|${code === '1' ? 'III' : 'VII'}`)],
    ],
    ['decimal codes', ['Gloss|Kiri||Sona||Wela|', ...wide(({ form, code }) => `${form}|4.${code}`)]],
    [
      'named sets',
      [
        'Gloss|Kiri|Cognate set|Sona|Cognate set|Wela|Cognate set',
        ...wide(({ form, code }) => `${form}|root ${code}`),
      ],
    ],
    ['codes in brackets', ['Gloss|Kiri|Sona|Wela', ...wide(({ form, code }) => `${form} (${code})`)]],
    ['sources at the foot', ['Gloss|Kiri||Sona||Wela|', ...beside, 'Sources|Lee 1990||Ng 2001||Lee 1990|']],
    [
      'a spelling beside each transcription',
      [
        '|Kiri|||Sona|||Wela||',
        `Gloss${'|Orthography|IPA|Cognate'.repeat(3)}`,
        ...wide(({ form, code }) => `${form}h|${form}|${code}`),
      ],
    ],
    [
      'columns that describe the languages',
      [
        'Language|Branch|Village|hand||fish||stone||eye|',
        ...languages.map((name, at) =>
          [
            name,
            'Eastern',
            `Port ${name}`,
            ...words.map(({ cells }) => `${cells[at].form}|${cells[at].code}`),
          ].join('|'),
        ),
      ],
    ],
    [
      'each concept as a heading',
      [
        'Language|Form|Cognate',
        ...words.flatMap(({ gloss, cells }) => [
          `${gloss}||`,
          ...cells.map((cell) => Object.values(cell).join('|')),
        ]),
      ],
    ],
    [
      'the meanings under Word',
      [
        'Language|Word|Item|Cognacy',
        ...long(({ language, form, code }, gloss) => `${language}|${gloss}|${form}|${code}`),
      ],
    ],
    [
      'Spanish headers',
      [
        'Lengua|Español|Forma|Cognado',
        ...long(({ language, form, code }, gloss) => `${language}|la ${gloss}|${form}|${code}`),
      ],
    ],
  ])('are read with %s', async (_, rows) => {
    const reading = await read(tsv(...rows))
    expect([names(reading.dataset), grouped(reading.dataset), asked(reading)]).toEqual([languages, sets, []])
  })

  it('find codes under any header by their words, and ask', async () => {
    const text = tsv(
      'Variety|Meaning|Form|Class',
      ...long(({ language, form, code }, gloss) => `${language}|${gloss}|${form}|${code}`),
    )
    const reading = await read(text)
    expect([grouped(reading.dataset), asked(reading)]).toEqual([sets, ['role of Class']])
    expect((await read(text, { roles: { 3: 'extra' } })).dataset.sets).toEqual([])
  })

  it('tie Starling’s loans to no set', async () => {
    const rows = words.flatMap(({ gloss, cells }, at) => [
      ...cells.slice(0, 2).map(({ language, form }) => `${language}|${gloss}|${form}|${at + 1}`),
      `Wela|${gloss}|toko|< Malay -1`,
    ])
    const { dataset } = await read(tsv('Language|Concept|Form|Cogid', ...rows))
    expect(dataset.sets.map(({ members }) => members.length)).toEqual([2, 2, 2, 2])
    expect(dataset.forms[2]).toMatchObject({ loan: true, note: '< Malay' })
  })

  it('are no export for having a Status and an Origin', async () => {
    const reading = await read(
      tsv(
        'Gloss|Status|Origin|Kiri||Sona||Wela|',
        ...beside.map((row) => row.replace('|', '|checked|native|')),
      ),
    )
    expect([reading.isExport, grouped(reading.dataset)]).toEqual([false, sets])
  })

  it('may be judged for their first concepts only', async () => {
    const rest = Array.from(
      { length: 300 },
      (_, at) => `${languages[at % 3]}|thing ${Math.floor(at / 3)}|toko|0`,
    )
    const first = long(({ language, form, code }, gloss) => `${language}|${gloss}|${form}|${gloss}${code}`)
    expect(asked(await read(tsv('Language|Concept|Form|Cogid', ...first, ...rest)))).toEqual([])
  })

  it('ask once what many languages leave open', async () => {
    const text = tsv('Proto|Kiri|Sona|Wela', '*ali|7ali|7ari|7adi', '*mata|mata|maka|mata')
    const { questions = [] } = await read(text)
    expect(questions).toHaveLength(1)
    expect(Object.keys(questions[0].answers[1].options.conventions!)).toEqual(['1', '2', '3'])
  })

  it('stop where they have codes and no words', async () => {
    const rows = Array.from({ length: 20 }, (_, at) => `thing ${at}|A|A|B`)
    expect(asked(await read(tsv('Gloss|Kiri|Sona|Wela', ...rows)))).toContain('codes for forms!')
  })

  it('have slips and cross-references that are no sounds', async () => {
    const { dataset, notices } = await read(
      tsv('Proto|Kiri|Sona', "*tapa|tapa 'to pound|see 12", "*ipe|ipe(自)|'aynu 'utar"),
      { roles: { 1: 'language' } },
    )
    expect(dataset.forms.map(({ text, gloss, note }) => [text, gloss ?? note])).toEqual([
      ['*tapa', undefined],
      ['tapa', 'to pound'],
      ['*ipe', undefined],
      ['ipe', '自'],
      ["'aynu 'utar", undefined],
    ])
    expect(notices).toMatchObject([{ kind: 'skipped', row: 2 }])
  })

  it('are refused where their text would not fit in memory', () => {
    const cells = ['a', 'b'.repeat(1_000_000)]
    const rows = Array.from({ length: 51 }, (_, at) => ({ number: at + 1, cells }))
    expect(() => readGrid({ name: 'big', rows, notices: [] }, {})).toThrow(/limit of 50,000,000 characters/)
  })

  it('may follow a few rows about their only language', async () => {
    const meanings = ['hand', 'fish', 'stone', 'eye', 'ear', 'dog', 'sun', 'moon'].flatMap((gloss) =>
      [1, 2, 3, 4, 5].map((sense) => `${gloss} (${sense})`),
    )
    const text = tsv(
      'id|language|author|silcode|notes|problems|classification|typedby',
      '4|Kiri|Lee|kir|||Oceanic|SG',
      '',
      'id|word|item|annotation|loan|cognacy',
      ...meanings.map((gloss, at) => `${at}|${gloss}|toko|||${1 + (at % 3)}`),
    )
    expect(await refusal(read(text))).toMatch(/--language/)
    const { dataset } = await read(text, { language: 'Kiri' })
    expect([dataset.sets.length, dataset.forms[0]]).toMatchObject([40, { text: 'toko', gloss: 'hand (1)' }])
  })

  it('read Ø in square brackets as no sound', async () => {
    const { dataset } = await read(tsv('Proto|Kiri', '*ta[wØ]u|tau'))
    expect(dataset.forms[0].segments).toEqual(['t', 'a', 'w', 'u'])
  })
})
