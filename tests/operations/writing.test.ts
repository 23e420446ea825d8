import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { exportDictionary, exportProject } from '../../src/main/operations/export/exporting.ts'
import { threadWriter } from '../../src/main/operations/export/writing.ts'
import { projectOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const write = threadWriter(join(import.meta.dirname, '../../src/main/operations/export/writing-thread.ts'))
const table = 'Gloss\tProto\tA\nnight\t*nokte\tnotte\n'
const pdf = { format: 'pdf', include: ['accepted'] } as const

test('a thread writes the same table as the main one', async () => {
  const project = await projectOf(table)
  await exportProject(project, { path: file('here.tsv') }, { format: 'tsv' })
  await exportProject(project, { path: file('thread.tsv') }, { format: 'tsv' }, write)
  expect(readFileSync(file('thread.tsv'), 'utf8')).toContain('night\t*nokte\tnotte')
  expect(readFileSync(file('thread.tsv'))).toEqual(readFileSync(file('here.tsv')))
})

test('a thread has its page printed by the main one', async () => {
  const printer = async (page: string) => readFileSync(page)
  await exportDictionary(await projectOf(table), { path: file('book.pdf') }, pdf, printer, write)
  expect(readFileSync(file('book.pdf'), 'utf8')).toContain('notte')
})

test('a failure to print keeps its message and writes nothing', async () => {
  const printer = () => Promise.reject(new Error('Out of paper.'))
  const writing = exportDictionary(await projectOf(table), { path: file('none.pdf') }, pdf, printer, write)
  await expect(writing).rejects.toThrow('Out of paper.')
  expect(existsSync(file('none.pdf'))).toBe(false)
})
