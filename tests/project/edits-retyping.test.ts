import { describe, expect, test } from 'vitest'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { storeTranscripts } from '../../src/main/project/edits/transcriptions.ts'
import { looseForms } from '../../src/main/project/queries/forms.ts'
import { problemsOf } from '../../src/main/project/queries/problems.ts'
import { lexiconOf } from './edits-fixture.ts'

type Lexicon = Awaited<ReturnType<typeof lexiconOf>>

const type = ({ edit }: Lexicon, set: number, text: string, column = 2) =>
  edit({ kind: 'setCells', cells: [{ set, column, text }] })
const formsIn = async ({ sets }: Lexicon, set: number) =>
  (await sets())[set - 1]!.members.map(({ form }) => form)

describe('a correction', () => {
  test.each(['cell', 'field'])('in the %s keeps the segments that it does not touch', async (place) => {
    const lexicon = await lexiconOf(['difference | | kɣŋ²¹+khaʔ²¹ |'], ({ forms }) => {
      forms[0]!.segments = 'k ɣ ŋ ²¹ + kʰ a ʔ ²¹'.split(' ')
    })
    const text = 'kɤŋ²¹+khaʔ²¹'
    await (place === 'cell' ? type(lexicon, 1, text) : lexicon.edit({ kind: 'changeForm', form: 1, text }))
    expect(await formsIn(lexicon, 1)).toMatchObject([
      { id: 1, text, segments: 'k ɤ ŋ ²¹ + kʰ a ʔ ²¹'.split(' '), origin: 'typed' },
    ])
  })

  test('goes to the form that it is like, wherever it stands in the cell', async () => {
    const lexicon = await lexiconOf(['head | | mada; nono |'])
    await type(lexicon, 1, 'nonu; mata')
    expect(await formsIn(lexicon, 1)).toMatchObject([
      { id: 2, text: 'nonu' },
      { id: 1, text: 'mata' },
    ])
  })
})

describe('another word', () => {
  test('is a new form, and the one that it displaces waits with its notes', async () => {
    const marks = { note: 'rare', source: 'Notebook 2', loan: true }
    const lexicon = await lexiconOf(['head | | mada; nono |'], ({ forms }) => Object.assign(forms[1]!, marks))
    const loose = () => lexicon.project.read((sql) => looseForms(sql, { search: '' }))
    const { notice } = await type(lexicon, 1, 'mada; kiri')
    expect((await formsIn(lexicon, 1))[1]).toMatchObject({ text: 'kiri', note: '', source: '', loan: false })
    expect(await loose()).toMatchObject([{ text: 'nono', note: 'rare', gloss: 'head' }])
    expect(notice).toContain('nono is now under Unassigned')
    expect((await type(lexicon, 1, 'mada; pulu')).notice).toBeUndefined()
    expect(await loose()).toHaveLength(1)
  })

  test('leaves the form that it displaces a note of its marks', async () => {
    const lexicon = await lexiconOf(['head | | nono |'], ({ sets }) =>
      Object.assign(sets[0]!.members[0]!, { doubtful: true, exception: 'taboo' }),
    )
    await type(lexicon, 1, 'kiri')
    expect(await lexicon.project.read((sql) => looseForms(sql, { search: '' }))).toMatchObject([
      { text: 'nono', note: 'Was doubtful and an exception (taboo) in ‘head’.' },
    ])
  })

  test('stands in the cell where it was typed', async () => {
    const lexicon = await lexiconOf(['head | | mada; nono; pulu |'])
    for (const text of ['mada; kiri; pulu', 'pulu; kiri; sese; mada']) {
      await type(lexicon, 1, text)
      expect(await lexicon.rows()).toEqual([`head | | ${text} |`])
    }
  })

  test('supersedes a published protoform and replaces a slip, as in Review', async () => {
    const lexicon = await lexiconOf(['head | kaput | |'], ({ forms }) => (forms[0]!.source = 'Notebook 2'))
    const protoforms = async () =>
      (await lexicon.sets())[0]!.members.map(({ form, status }) => [form.text, status, form.source])
    expect((await type(lexicon, 1, 'tesa', 1)).notice).toContain('kaput is superseded')
    await type(lexicon, 1, 'kapul', 1)
    expect(await protoforms()).toEqual([
      ['kapul', 'accepted', ''],
      ['kaput', 'superseded', 'Notebook 2'],
    ])
    await type(lexicon, 1, '*kaput', 1)
    expect(await protoforms()).toEqual([['kaput', 'accepted', 'Notebook 2']])
  })

  test('is read under “Another form” as in a cell', async () => {
    const { edit, rows } = await lexiconOf(['head | | mada |'])
    await edit({ kind: 'addForm', set: 1, language: 2, text: 'aa; ?; bb' })
    await expect(edit({ kind: 'addForm', set: 1, language: 2, text: '?' })).rejects.toThrow('no form')
    await expect(edit({ kind: 'changeForm', form: 1, text: 'aa; bb' })).rejects.toThrow('one form')
    expect(await rows()).toEqual(['head | | mada; aa; bb |'])
  })
})

describe('a compound in two sets', () => {
  const compound = () =>
    lexiconOf(['eye | | mikal-ti |', 'water | | |'], ({ sets }) => {
      Object.assign(sets[0]!.members[0]!, { morpheme: 0, alignment: 'm i - k a l + t i'.split(' ') })
      sets[1]!.members.push({ form: 0, morpheme: 1 })
    })
  const parts = async ({ sets }: Lexicon) =>
    (await sets()).map(({ members }) =>
      members.map(({ form, morpheme }) => `${form.text} ${morpheme}`).join(),
    )

  test.each(['pusu', 'mikal-ru', 'mikal'])('stays in the second when %s is typed over it', async (text) => {
    const lexicon = await compound()
    await expect(lexicon.edit({ kind: 'changeForm', form: 1, text })).rejects.toThrow('‘eye’ and ‘water’')
    await type(lexicon, 1, text)
    expect(await parts(lexicon)).toEqual([`${text} null`, 'mikal-ti 1'])
  })

  test.each([
    ['a-mikal-ti', 1, 2],
    ['a-mikol-ti-ru', 1, 2],
    ['ti-mikal-ti', 1, 2],
    ['mikal-a-di', 0, 2],
  ])('gives each its morpheme in %s', async (text, first, second) => {
    const lexicon = await compound()
    await type(lexicon, 1, text)
    expect(await parts(lexicon)).toEqual([`${text} ${first}`, `${text} ${second}`])
    expect(await problemsOf(lexicon.project)).toEqual([])
  })

  test('has a problem while only one of its transcriptions has a prefix', async () => {
    const lexicon = await compound()
    const { project } = lexicon
    const made = { form: 1, text: 'migal-ti', segments: 'm i g a l + t i', generated: false, stamp: '' }
    const into = { into: 'Phonemic', source: 1, recipe: { voices: {}, stress: 'remove' as const } }
    await project.write('Transcribe', (sql) => storeTranscripts(sql, { ...into, made: [made] }))
    await type(lexicon, 1, 'a-migal-ti')
    await applyEdit(project, { kind: 'chooseTranscription', transcription: 1 })
    const message = expect.stringContaining('2 morphemes here and 3 in Phonemic')
    expect(await problemsOf(project)).toMatchObject([
      { kind: 'morpheme', problems: [1, 2].map((set) => ({ set, message })) },
    ])
    await type(lexicon, 1, 'a-mikal-ti')
    expect(await parts(lexicon)).toEqual(['a-mikal-ti 1', 'a-mikal-ti 2'])
    expect(await problemsOf(project)).toEqual([])
  })

  test('has a problem when a morpheme is cut out of its segments', async () => {
    const lexicon = await compound()
    await lexicon.edit({ kind: 'changeForm', form: 1, segments: ['t', 'i'] })
    expect(await parts(lexicon)).toEqual(['mikal-ti 1', 'mikal-ti 0'])
    expect(await problemsOf(lexicon.project)).toMatchObject([{ kind: 'morpheme', problems: [{ set: 1 }] }])
  })
})

describe('a kept alignment', () => {
  const aligned = (...rows: string[]) =>
    lexiconOf(
      rows.map((row) => `gloss | | ${row.replace(/[ -]/g, '')}`),
      ({ sets }) =>
        sets.forEach(({ members }, set) =>
          rows[set]!.split(' | ').forEach((row, at) => {
            if (row.includes(' ')) members[at]!.alignment = row.split(' ')
          }),
        ),
    )
  async function shown({ project }: Lexicon, set: number) {
    const { rows, kept, fitted } = (await askAnalysis(project, project.node, 'alignment', set))!
    return {
      rows: rows.map(({ cells }) => cells.map((cell) => cell.join('.') || '-').join(' ')),
      kept,
      fitted,
    }
  }

  test.each(['tan', 'pulu'])('of two daughters stays kept when one becomes %s', async (text) => {
    const lexicon = await aligned('m a t a | - - t a')
    await type(lexicon, 1, text, 3)
    expect(await shown(lexicon, 1)).toMatchObject({ kept: true, fitted: [expect.any(Number)] })
  })

  test('keeps its gaps while single sounds are corrected', async () => {
    const lexicon = await aligned('m a t a | t a - -')
    await type(lexicon, 1, 'da', 3)
    await type(lexicon, 1, 'nata')
    expect(await shown(lexicon, 1)).toEqual({ rows: ['n a t a', 'd a - -'], kept: true, fitted: [] })
  })

  test('has newcomers fitted in, whether they are merged or moved', async () => {
    const lexicon = await aligned('m a t a | - a t a', 't a k u | t a - -', 'mata | mada')
    await lexicon.edit({ kind: 'mergeSets', into: 1, sets: [2] })
    expect(await shown(lexicon, 1)).toMatchObject({ kept: true, fitted: [3, 4] })
    await lexicon.project.undo()
    await lexicon.edit({ kind: 'moveMembers', members: [4], to: 1 })
    expect(await shown(lexicon, 1)).toEqual({
      rows: ['m a t a', '- a t a', '- - t a'],
      kept: true,
      fitted: [4],
    })
    await lexicon.project.undo()
    await lexicon.edit({ kind: 'moveMembers', members: [4], to: 3 })
    expect((await shown(lexicon, 3)).kept).toBe(false)
  })

  test('outlasts a merge into a set that has none', async () => {
    const lexicon = await aligned('mata | mada', 'm a t u - | m - t - e')
    await lexicon.edit({ kind: 'mergeSets', into: 1, sets: [2] })
    expect(await shown(lexicon, 1)).toMatchObject({ kept: true, rows: expect.arrayContaining(['m - t - e']) })
  })
})
