import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { spelling } from '../../src/main/formats/dictionary/forms.ts'
import { exportDictionary } from '../../src/main/operations/export/exporting.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { usualStatuses } from '../../src/core/book/settings.ts'
import { projectOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const table =
  'Gloss\tProto\tNorth\tSouth\none\tpake\tfatʃi\tpake\ntwo\tpata\tfata\tpata\nthree\tama\tama\tama\n'
const laws = 'F = {i, e} ; <front>\np > f\n\nk > tʃ / _ F ; palatalisation\n'

async function printed(text: string, derivations: boolean) {
  const project = await projectOf(table)
  await setLaws(project, project.node, [{ language: 2, text }])
  const choice = { format: 'html', include: usualStatuses, derivations, notes: true } as const
  const omitted = await exportDictionary(project, project.node, { path: file('book.html') }, choice, () =>
    Promise.reject(),
  )
  return {
    omitted,
    html: readFileSync(file('book.html'), 'utf8').replaceAll('\u00A0', ' ').split('<body>')[1]!,
  }
}

test('the dictionary has the correspondences and the numbered laws', async () => {
  const { html } = await printed(laws, false)
  expect(html).toContain('Reflexes of *p, in 2 sets')
  expect(html).toContain('From Proto to North')
  expect(html).toContain('These laws derive 2 of 3 inherited reflexes.')
  expect(html).toContain('>F = {i, e}\u2002<i>(&lt;front&gt;)</i>')
  expect(html).toContain('2. k &gt; tʃ / _ F\u2002<i>(palatalisation)</i>')
  expect(html).not.toContain('*pata &gt;')
})

test('derivations cite the laws, and state a miss', async () => {
  const { html } = await printed(laws, true)
  expect(html).toContain('<i>North</i>: *pata &gt; fata (1)</p>')
  expect(html).toContain('*pake &gt; fake (1) &gt; fatʃe (2), but attested as fatʃi</p>')
  expect(html).toContain('*ama unchanged</p>')
  expect(html).not.toContain('<i>South</i>: ')
})

test('derivations without laws are reported', async () => {
  const { html, omitted } = await printed('', true)
  expect(omitted).toEqual([expect.stringContaining('no language has sound laws')])
  expect(html).not.toContain('Sound laws')
})

test.each([
  ['j.a.h.i', 'j a h i', 'jahi'],
  ['ja.hi', 'j a h i', 'ja.hi'],
  ['a.i', 'a i', 'a.i'],
])('dots are dropped only between all segments: %s', (text, segments, printed) => {
  expect(spelling({ text, segments: segments.split(' ') })).toBe(printed)
})
