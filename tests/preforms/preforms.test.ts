import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { formatPreform, readPreform } from '../../src/core/preforms/preform.ts'
import { exportDictionary } from '../../src/main/operations/export/exporting.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { usualStatuses } from '../../src/core/book/settings.ts'
import { roundTrip } from '../formats/support.ts'
import { change, cloneOf, merge } from '../merging/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { atNode, contentOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { applyRevision } from '../../src/main/operations/revisions/revising.ts'
import { byPattern, family, south } from '../revisions/support.ts'

const file = scratch()
const preformsIn = ({ sets }: Dataset) =>
  sets.flatMap(({ members }) => members.flatMap(({ preform }) => preform ?? []))

/** West has *o > a, and its ‘foot’, member 2, continues the o-grade. */
async function withGrades() {
  const lexicon = await lexiconOf([
    'foot | pedi | padi | pedi',
    'one | pemi | pemi | pemi',
    'two | dedi | dedi | dedi',
    'three | medi | medi | medi',
    'four | pomi | pami | pomi',
    'five | dodi | dadi | dodi',
  ])
  await setLaws(...atNode(lexicon.project), [{ language: 2, text: 'o > a' }])
  await lexicon.edit({ kind: 'changePreform', member: 2, text: '*podi', label: 'o-grade' })
  return lexicon
}

describe('a reflex with its own pre-form', () => {
  test('is derived from it, and held against it', async () => {
    const { project, edit } = await withGrades()
    const node = atNode(project)
    async function state() {
      const { sets } = await askAnalysis(...node, 'irregularSets', { show: 'unexplained', limit: 9 })
      const cells = sets.flatMap(({ forms }) => forms.flatMap((form) => form.cells))
      const misses = cells.flatMap(({ expected, found }) =>
        expected === found ? [] : `${found} for ${expected}`,
      )
      return [(await askAnalysis(...node, 'daughterLaws'))[0]!.derived, ...misses]
    }
    expect(await state()).toEqual([6])
    await edit({ kind: 'changePreform', member: 2, text: 'modi' })
    expect(await state()).toEqual([5, 'p for m'])
    await edit({ kind: 'changePreform', member: 2, text: '' })
    expect(await state()).toEqual([5, 'a for e'])
  })

  test('has it rewritten by a revision of the proto-sounds, and still derives from it', async () => {
    const { project } = await withGrades()
    const node = atNode(project)
    await applyRevision(...node, { kind: 'rename', names: [{ from: 'o', to: 'ɔ' }] })
    await applyRevision(...node, {
      kind: 'splitByEnvironment',
      sound: 'p',
      parts: [{ to: 'b', environment: '_ ɔ' }],
    })
    expect(preformsIn(await contentOf(project))).toEqual(['*bɔdi (o-grade)'])
    expect((await askAnalysis(...node, 'daughterLaws'))[0]!.derived).toBe(6)
  })

  test('follows its set in a split by pattern', async () => {
    const project = await family()
    const member = await project.read((sql) =>
      sql.value<number>('SELECT id FROM members WHERE set_id = 3 AND language_id = ?', south)!,
    )
    await change(project, { kind: 'changePreform', member, text: 'poku' })
    await applyRevision(...atNode(project), byPattern)
    expect(preformsIn(await contentOf(project))).toEqual(['*boku'])
  })

  test('teaches no correspondence and no model', async () => {
    const { project } = await withGrades()
    expect(
      await askAnalysis(...atNode(project), 'setsWithCorrespondence', { proto: 'e', reflex: 'a' }),
    ).toEqual([])
    const [foot] = (await corpusOf(...atNode(project))).sets
    expect([...foot!.reflexes, ...foot!.evidence.reflexes].map(({ language }) => language)).toEqual([3, 3])
  })

  test('shows it in the dictionary, where its derivation starts', async () => {
    const { project } = await withGrades()
    const choice = { format: 'html', include: usualStatuses, derivations: true } as const
    await exportDictionary(...atNode(project), { path: file('book.html') }, choice, () => Promise.reject())
    const text = readFileSync(file('book.html'), 'utf8')
      .replace(/<[^>]+>/g, '')
      .replace(/\s|&nbsp;/g, ' ')
    expect(text).toContain('padi (&lt; *podi, o-grade)')
    expect(text).toContain('West: *podi &gt; padi')
    expect(text).not.toContain('but attested')
  })

  test.each(['tsv', 'xlsx', 'lingpy', 'cldf'] as const)('comes back from %s', async (format) => {
    const { project, edit } = await withGrades()
    await edit({
      kind: 'changePreform',
      member: 6,
      text: 'pengi',
      segments: ['p', 'e', 'ŋ', 'i'],
      label: 'stem; obl., (pl.)',
    })
    expect(preformsIn((await roundTrip(await contentOf(project), format)).dataset)).toEqual([
      '*podi (o-grade)',
      '*pengi = p e ŋ i (stem; obl., (pl.))',
    ])
  })

  test('merges, and refuses what is no pre-form', async () => {
    const { project: base, edit } = await withGrades()
    const [project, copy] = [await cloneOf(base, 'A'), await cloneOf(base, 'B')]
    await change(project, { kind: 'changePreform', member: 2, label: 'accusative' })
    await change(copy, { kind: 'changePreform', member: 3, text: 'pēdi' })
    await merge(project, copy)
    expect(preformsIn(await contentOf(project))).toEqual(['*podi (accusative)', '*pēdi'])
    await expect(edit({ kind: 'changePreform', member: 1, text: 'podi' })).rejects.toThrow('Only a reflex')
    await expect(edit({ kind: 'changePreform', member: 2, text: '*podi, *pudi' })).rejects.toThrow(
      'one pre-form',
    )
  })
})

test.each([
  { text: '(s)ka', segments: ['s', 'k', 'a'], label: '', language: '' },
  { text: 'k a (s)', segments: ['k', 'a', '(s)'], label: '', language: 'Proto West' },
  { text: 'ka', segments: ['k', 'a'], label: 'from *kar', language: '' },
])('the notation keeps $text', (preform) => expect(readPreform(formatPreform(preform))).toEqual(preform))
