import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { exportDictionary } from '../../src/main/operations/export/exporting.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import { type EntryStatus, usualStatuses } from '../../src/core/book/settings.ts'
import { inner, toyTree } from '../family/toy.ts'
import { atNode } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const table = [
  'Gloss|Proto|Inner|North|South|West',
  'road|sala|hala|hal|hara|zala',
  'bird|||manu||man',
  'leaf|||lau||',
  'ash|apu||||abu',
]
  .join('\n')
  .replaceAll('|', '\t')

async function printed(project: Project, include: readonly EntryStatus[] = usualStatuses) {
  const path = file('book.html')
  const omitted = await exportDictionary(
    ...atNode(project),
    { path },
    { format: 'html', include, leastWitnesses: 1 },
    () => Promise.reject(),
  )
  const body = readFileSync(path, 'utf8').split('<body>')[1]!
  const text = body
    .replace(/<\/p>/g, ' |')
    .replace(/<[^>]*>/g, '')
    .replace(/\s+/g, ' ')
  return { omitted, text, index: text.slice(text.lastIndexOf('Index of reflexes')) }
}

test('a subgroup’s dictionary sets ancestors and outgroups apart, and has its own deferrals', async () => {
  const project = await toyTree(table)
  await project.view(inner)
  await applyEdit(project, { kind: 'defer', set: 2, deferred: true })
  const { text, index, omitted } = await printed(project)
  expect(text).toContain('*hala ‘road’ | From Proto *sala | North hal; South hara | Compare West zala |')
  expect(text).toContain('‘bird’ [deferred] | North manu | Compare West man |')
  expect(text).not.toMatch(/leaf|ash/)
  expect(index).not.toMatch(/West|Proto/)
  expect(omitted).toEqual([
    'Sets left out because they have no cognate: 1.',
    'Sets left out because they have no form in this subgroup: 1.',
  ])
  expect((await printed(project, ['isolated'])).text).toContain('‘leaf’ | North lau |')
})

test('the root’s dictionary marks lower protoforms, and leaves out those that were rejected', async () => {
  const project = await toyTree(table)
  await project.view(inner)
  await applyEdit(project, { kind: 'reject', set: 1, segments: ['x', 'a'] })
  await project.view(null)
  const { text, index } = await printed(project, [...usualStatuses, 'rejected'])
  expect(text).toContain('*sala ‘road’ | West zala | Inner *hala &gt; North hal; South hara |')
  expect(text).toContain('*apu ‘ash’')
  expect(index).not.toContain('Inner')
})
