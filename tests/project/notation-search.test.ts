import { describe, expect, test } from 'vitest'
import { scratchProject } from '../../src/main/operations/import/input.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { previewReplacement } from '../../src/main/project/edits/replace.ts'
import { queryLexicon } from '../../src/main/project/queries/lexicon.ts'
import { searchProblem } from '../../src/main/project/queries/search.ts'
import { lexiconQuery } from '../../src/shared/lexicon/contract.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'
import { lexiconOf } from './edits-fixture.ts'

/** A set for each of West's forms, which are given as `text = segments`. */
async function westOf(forms: string[]) {
  const parts = forms.map((form) => form.split(' = '))
  const lexicon = await lexiconOf(
    parts.map(([text]) => `x | | ${text} |`),
    (dataset) => dataset.forms.forEach((form, at) => (form.segments = parts[at]![1]!.split(' '))),
  )
  const stored = () =>
    lexicon.project.read((sql) =>
      sql.column<string>(`SELECT text || ' = ' || segments FROM entries ORDER BY id`),
    )
  return { ...lexicon, stored }
}

const forms = [
  'hangahuru = h a ŋ a h u r u',
  'nanga = n a ŋ a',
  'khaŋ²¹ = kʰ a ŋ ²¹',
  "'aki = ʔ a k i",
  'kína = k í/i n a',
  'ta!a = t a ! a',
  'matta0 = m a t t a 0',
]

describe('a search by segments', async () => {
  const { project, query, edit } = await westOf(forms)

  test.each<[string, number[]]>([
    ['aŋ#', [3]],
    ['ŋ ²¹', [3]],
    ['V N V', [1, 2, 5]],
    ['#[nasal]', [2, 7]],
    ['k / _ i', [4, 5]],
    ['k / _ i except # _', [4]],
    ['{h, t} a', [1, 6, 7]],
    ['[+sg] … T', [3]],
    ['C₁C₁', [7]],
    ['a!a', [6]],
    ['í/i', [4, 5]],
    ['0', [7]],
  ])('for %s finds %j', async (search, sets) =>
    expect(await query({ search, match: 'segments' })).toEqual(sets),
  )

  test('says why it could not be read', async () => {
    const problem = (search: string) =>
      project.read((sql) => searchProblem(sql, { search, match: 'segments' }))
    expect(await problem('{a, i')).toContain('never closed')
    expect(await problem('{a, i}')).toBeNull()
  })

  test('follows an edit and its undoing', async () => {
    await edit({ kind: 'setCells', cells: [{ set: 2, column: 2, text: 'naŋ' }] })
    expect(await query({ search: 'aŋ#', match: 'segments' })).toEqual([2, 3])
    await project.undo()
    expect(await query({ search: 'aŋ#', match: 'segments' })).toEqual([3])
  })
})

describe('replacing whole segments', () => {
  const whole = { within: 'forms', wholeSegments: true } as const

  test.each<[string, string, string[]]>([
    ['n', 'l', ['langa = l a ŋ a', 'kíla = k í/i l a']],
    ['ʔ', '', ['aki = a k i']],
    ['aŋ#', 'ã', ['khã²¹ = kʰ ã ²¹']],
    ['a# except {ŋ, t, "!"} _', 'e', ['kíne = k í/i n e']],
    ['#n', 'ŋ', ['nganga = ŋ a ŋ a']],
    ['k / V _ V', 'ʔ', ["'a'i = ʔ a ʔ i"]],
    ['C₁C₁', 'C₁ː', ['matːa0 = m a tː a 0']],
    ['∅ / # _ m', 'e', ['ematta0 = e m a t t a 0']],
    ['i n', 'i m', ['kíma = k í/i m a']],
  ])('%s with %s gives %j', async (find, replace, changed) => {
    const { edit, stored } = await westOf(forms)
    await edit({ kind: 'replace', replacement: { ...whole, find, replace } })
    expect((await stored()).filter((form) => !forms.includes(form))).toEqual(changed)
  })

  test('can make one spelling of two', async () => {
    const { edit, stored } = await westOf(['t͡sa = t͡s a', 'ʦi = ʦ i'])
    await edit({ kind: 'replace', replacement: { ...whole, find: 'ts', replace: 'ts' } })
    expect(await stored()).toEqual(['tsa = ts a', 'tsi = ts i'])
  })

  test.each([
    ['k', 'V', 'cannot be the result'],
    ['[+voise]', 'a', 'not a feature'],
    ['k > t', 't', 'Leave out the arrow'],
  ])('%s with %s is refused', async (find, replace, reason) => {
    const { project } = await westOf(forms)
    const preview = await project.read((sql) => previewReplacement(sql, { ...whole, find, replace }))
    expect(preview).toMatchObject({ total: 0, refusal: expect.stringContaining(reason) })
  })
})

test.skipIf(!hasSharedData)('in East Polynesian, Replace changes the sets that Search finds', async () => {
  const { project } = await scratchProject(sharedData('formats/lingpy/east-polynesian.tsv'), {
    proto: 'Hawaiian',
  })
  type Row = { set_id: number; text: string; segments: string }
  const members = () =>
    project.read((sql) => sql.all<Row>('SELECT set_id, text, segments FROM members ORDER BY id'))
  const before = await members()
  for (const [name, find, replace, inText, inSegments, count] of [
    ['Maori', 'n', 'l', /n(?!g)/g, /n/g, 15],
    ['Tahitian', 'ʔ', 'q', /'/g, /ʔ/g, undefined],
    ['Tahitian', 'a#', 'ə', /a(?=-?$)/, /a$/g, undefined],
  ] as const) {
    const language = (await project.read((sql) =>
      sql.value<number>('SELECT id FROM languages WHERE name = ?', name),
    ))!
    const found = await project.read((sql) =>
      queryLexicon(sql, project.node, lexiconQuery.parse({ search: find, match: 'segments', language })),
    )
    await applyEdit(project, {
      kind: 'replace',
      replacement: { find, replace, within: language, wholeSegments: true },
    })
    const changed = (await members()).flatMap((now, at) =>
      now.text === before[at]!.text && now.segments === before[at]!.segments ? [] : { now, old: before[at]! },
    )
    expect(found.length).toBeGreaterThan(10)
    if (count) expect(found).toHaveLength(count)
    expect(new Set(changed.map(({ now }) => now.set_id))).toEqual(new Set(found))
    for (const { now, old } of changed) {
      expect(now.segments).toBe(old.segments.replace(inSegments, replace))
      expect(now.text).toBe(old.text.replace(inText, replace))
    }
    await project.undo()
  }
})
