import { readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { clipPart, clipSet } from '../../src/main/operations/book/copying.ts'
import { analysed, previewBook } from '../../src/main/operations/book/preview.ts'
import { Project } from '../../src/main/project/project.ts'
import { urform } from '../cli/support.ts'
import { change, type } from '../merging/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const rows = ['night | *nokte | notte | noche', 'eight | *okto | otto |']

test('a preview follows the data and what is being typed, and is not printed twice', async () => {
  const { project } = await lexiconOf(rows)
  const printer = vi.fn(async (path: string) => readFileSync(path))
  async function printed(typing = {}) {
    await analysed(project)
    const preview = await previewBook(project, { place: 'entries', typing }, printer)
    return typeof preview === 'string' ? preview : String(preview.pdf)
  }
  expect(await printed({ abbreviations: { West: 'Wst' } })).toContain('Wst')
  await change(project, { kind: 'changeBook', change: { abbreviations: [{ language: 2, text: 'Wst' }] } })
  expect(await printed()).not.toContain('okto')
  expect(printer).toHaveBeenCalledOnce()
  // A set that the book leaves out can be copied all the same.
  expect((await clipSet(project, project.node, 2, 'latex')).text).toContain('okto')
  await type(project, 2, 3, 'ocho')
  expect(await printed()).toContain('okto')
  expect((await clipPart(project, 'set:2', 'word')).text).toMatch(/^\*okto ‘eight’\s+Wst\sotto; East\socho$/)
  await expect(clipPart(project, 'set:3', 'word')).rejects.toThrow('no longer in the book')
  expect(await printed({ leastWitnesses: 3 })).toContain('3 languages or more')
  await project.close()
})

test('the command line prints by the project’s settings, and its flags override them', async () => {
  const project = await Project.create(file('toy.urform'))
  await lexiconOf(rows, ({ sets }) => void (sets[0].note = 'checkThis'), project)
  await change(project, { kind: 'changeBook', change: { title: 'Our roots', notes: true } })
  await project.close()
  function has(...flags: string[]) {
    const { status, stderr } = urform(
      'export',
      file('toy.urform'),
      file('toy.tex'),
      '--format',
      'latex',
      ...flags,
    )
    expect(status, stderr).toBe(0)
    return ['Our roots', 'checkThis', 'okto'].filter((text) =>
      readFileSync(file('toy.tex'), 'utf8').includes(text),
    )
  }
  expect(has()).toEqual(['Our roots', 'checkThis'])
  expect(has('--no-notes', '--least-witnesses', '1')).toEqual(['Our roots', 'okto'])
})
