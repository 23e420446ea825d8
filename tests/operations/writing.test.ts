import { existsSync, readFileSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { exportDictionary, exportProject } from '../../src/main/operations/export/exporting.ts'
import type { Project } from '../../src/main/project/project.ts'
import { atNode, projectOf, forkedJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const table = 'Gloss\tProto\tA\nnight\t*nokte\tnotte\n'
const pdf = { format: 'pdf', include: ['accepted'] } as const

let project: Project
beforeAll(async () => {
  project = await projectOf(table)
  project.pool = forkedJob.pool
})
afterAll(() => project.close())

test('a worker process writes the same table as the main one', async () => {
  await exportProject(...atNode(await projectOf(table)), { path: file('here.tsv') }, { format: 'tsv' })
  await exportProject(...atNode(project), { path: file('worker.tsv') }, { format: 'tsv' })
  expect(readFileSync(file('worker.tsv'), 'utf8')).toContain('night\t*nokte\tnotte')
  // Two projects have different stamps.
  const unstamped = (name: string) => readFileSync(file(name), 'utf8').replace(/\t\S+$/gm, '')
  expect(unstamped('worker.tsv')).toBe(unstamped('here.tsv'))
})

test('a worker has its page printed by the main process', async () => {
  const printer = async (page: string) => readFileSync(page)
  await exportDictionary(...atNode(project), { path: file('book.pdf') }, pdf, printer)
  expect(readFileSync(file('book.pdf'), 'utf8')).toContain('notte')
})

test('a failure to print keeps its message, writes nothing and leaves an older file as it was', async () => {
  const printer = () => Promise.reject(new Error('Out of paper.'))
  for (const path of [file('none.pdf'), file('older.pdf', 'older')]) {
    const writing = exportDictionary(...atNode(project), { path, force: true }, pdf, printer)
    await expect(writing).rejects.toThrow('Out of paper.')
  }
  expect(existsSync(file('none.pdf'))).toBe(false)
  expect(readFileSync(file('older.pdf'), 'utf8')).toBe('older')
})
