import * as fs from 'node:fs'
import { basename, join, relative } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readSource } from '../../src/main/formats/read.ts'
import { exportDictionary, exportProject } from '../../src/main/operations/export/exporting.ts'
import { addReading, importInto } from '../../src/main/operations/import/importing.ts'
import { fileInputs, guardOutput, projectInputs } from '../../src/main/operations/export/guard.ts'
import { saveProfile } from '../../src/main/operations/profiles/profiles.ts'
import { Backups } from '../../src/main/project/backups.ts'
import { baselinesOf, saveBaseline } from '../../src/main/project/datasets/baselines.ts'
import { Project } from '../../src/main/project/project.ts'
import { usualStatuses } from '../../src/core/book/settings.ts'
import { type DictionaryFormat, isDictionaryFormat } from '../../src/shared/export/dictionary.ts'
import { type ExportFormat, exportFormats } from '../../src/shared/export/formats.ts'
import { toyTable } from '../support/family.ts'
import { projectOf } from '../support/projects.ts'
import { linked } from '../support/links.ts'
import { scratch } from '../support/scratch.ts'

type Format = ExportFormat | DictionaryFormat

const file = scratch()
const table = toyTable(12, { blank: (index) => index === 0 })
const formats = [...exportFormats, 'docx', 'latex', 'html'] as const
let made = 0

/** A path in a folder of its own. */
function place(name: string, content?: string | Uint8Array): string {
  fs.mkdirSync(file(String(++made)))
  return file(`${made}/${name}`, content)
}

async function imported(source: string, project = Project.inMemory()): Promise<Project> {
  await addReading(project, source, await readSource(source, { proto: 'Proto' }))
  return project
}

function write(project: Project, path: string, format: Format, force = false): Promise<string[]> {
  return isDictionaryFormat(format)
    ? exportDictionary(project, project.node, { path, force }, { format, include: usualStatuses }, () =>
        Promise.reject(),
      )
    : exportProject(project, project.node, { path, force }, { format })
}

async function exported(name: string, format: Format): Promise<string> {
  const path = place(name)
  await write(await projectOf(table), path, format)
  return path
}

const bytesAt = (path: string): unknown =>
  fs.statSync(path).isDirectory()
    ? fs.readdirSync(path).map((name) => [name, bytesAt(join(path, name))])
    : fs.readFileSync(path, 'latin1')

async function expectKept(path: string, writing: () => Promise<unknown>, cause: RegExp): Promise<void> {
  const before = bytesAt(path)
  await expect(writing()).rejects.toThrow(cause)
  expect(bytesAt(path)).toEqual(before)
}

describe('a project', () => {
  test('is never replaced, under any name, nor is its backup', async () => {
    const path = place('b')
    const other = await Project.create(path, (project) => projectOf(table, project))
    await other.backUp('manual')
    await other.close()
    const [backup, link] = [place('backup.tsv'), place('link.tsv')]
    fs.renameSync(new Backups(path).list()[0]!.path, backup)
    const links = linked(path, link) ? [link] : []
    const project = await projectOf(table)
    for (const target of [path, backup, ...links])
      await expectKept(target, () => write(project, target, 'tsv', true), /never replaces a project/)
    await expectKept(path, () => saveProfile(project, { path, force: true }, []), /never replaces a project/)
    for (const name of ['new.urform', 'b.urform-journal'])
      await expect(write(project, place(name), 'tsv', true)).rejects.toThrow("a project's name")
  })

  test('is not replaced if it appears while the output is being made', async () => {
    const path = place('late')
    const output = await guardOutput({ path, force: true }, 'tsv', projectInputs(Project.inMemory()))
    await (await Project.create(path)).close()
    await expectKept(path, () => output.write('text'), /never replaces a project/)
  })

  test('is not made under the name of another format', async () => {
    const source = place('toy.tsv', table)
    const making = importInto(place('toy.xlsx'), source, await readSource(source, {}))
    await expect(making).rejects.toThrow(/\.xlsx and the format, a project, disagree/)
  })
})

describe('the source of an import is never replaced', () => {
  const cause = /the project was imported from it/

  test('by any path, after a move, or once it is saved anew', async () => {
    const source = place('toy.tsv', table)
    const project = await imported(source)
    const [link, hard, moved] = [place('link.tsv'), place('hard.tsv'), place('moved.tsv')]
    const links = linked(source, link) ? [link] : []
    fs.linkSync(source, hard)
    for (const path of [source, relative('.', source), hard, ...links])
      await expectKept(path, () => write(project, path, 'tsv', true), cause)
    fs.renameSync(source, moved)
    await expectKept(moved, () => write(project, moved, 'tsv', true), cause)
    fs.writeFileSync(source, 'Gloss\tA\nall\tnew\n')
    await expectKept(source, () => write(project, source, 'tsv', true), cause)
  })

  test('on another computer, while a mere namesake is replaced by force', async () => {
    const project = await imported(place('toy.tsv', table))
    const [copy, namesake] = [place('toy.tsv', `${table}\n`), place('toy.tsv', 'Gloss\tA\nall\tnew\n')]
    await expectKept(copy, () => write(project, copy, 'tsv', true), cause)
    await write(project, namesake, 'tsv', true)
    await write(project, namesake, 'tsv')
    expect(fs.readFileSync(namesake, 'utf8')).toContain('Status (Proto)')
  })

  test('when a corrected version has been imported since', async () => {
    const first = place('first.tsv', table)
    const project = await imported(first)
    const second = place('second.tsv', toyTable(13, { blank: (index) => index === 0 }))
    await addReading(project, second, await readSource(second, { proto: 'Proto' }), 'closest')
    for (const path of [first, second]) await expectKept(path, () => write(project, path, 'tsv', true), cause)
  })

  test.each(exportFormats)('when it is an earlier export as %s', async (format) => {
    const source = await exported('lexicon', format)
    const project = await imported(source)
    await expectKept(source, () => write(project, source, format, true), cause)
    const copy = place('lexicon')
    fs.cpSync(source, copy, { recursive: true })
    await expectKept(copy, () => write(project, copy, format, true), cause)
  })

  test('when the import knows only its name and the hash of its path', async () => {
    const source = place('toy.tsv', table)
    const project = await imported(source)
    await project.write('As in format 1', async (sql) => {
      const [baseline] = await baselinesOf(sql)
      await saveBaseline(sql, { ...baseline!, marks: undefined }, baseline!.id)
    })
    await expectKept(source, () => write(project, source, 'tsv', true), cause)
    const moved = place('toy.tsv')
    fs.renameSync(source, moved)
    await expectKept(moved, () => write(project, moved, 'tsv', true), cause)
    for (let time = 0; time < 2; time++) await write(project, source, 'tsv')
  })

  test.each(['', 'cldf-metadata.json'])('nor a file of the CLDF folder read as "%s"', async (entrance) => {
    const folder = await exported('set', 'cldf')
    const [source, forms] = [join(folder, entrance), join(folder, 'forms.csv')]
    const project = await imported(source)
    await expectKept(folder, () => write(project, forms, 'csv', true), cause)
    await expectKept(folder, () => write(project, folder, 'cldf', true), cause)
    const inputs = await fileInputs(source)
    await expect(guardOutput({ path: forms, force: true }, 'csv', inputs)).rejects.toThrow('being read')
    for (let time = 0; time < 2; time++) await write(project, join(folder, 'wide.tsv'), 'tsv')
  })

  test('by a command that reads the project', async () => {
    const [source, path] = [place('toy.tsv', table), place('toy.urform')]
    await (await Project.create(path, (project) => imported(source, project))).close()
    const guarding = guardOutput({ path: source, force: true }, 'candidates', await fileInputs(path))
    await expect(guarding).rejects.toThrow(cause)
  })
})

describe('another file', () => {
  test.each(formats)('is replaced by %s if it is an output of that kind, or empty', async (format) => {
    const path = await exported('out', format)
    const before = bytesAt(path)
    const other = await projectOf(toyTable(5))
    await write(other, path, format)
    expect(bytesAt(path)).not.toEqual(before)
    for (const kind of formats.filter((each) => each !== format && ![each, format].includes('cldf')))
      await expectKept(path, () => write(other, path, kind), /--force/)
    if (format !== 'cldf') await write(other, place('empty', ''), format)
  })

  test('is an output too if its project has no proto-language', async () => {
    const [source, path] = [place('toy.tsv', table), place('out.csv')]
    const project = Project.inMemory()
    await addReading(project, source, await readSource(source, {}))
    for (let time = 0; time < 2; time++) await write(project, path, 'csv')
    expect(fs.readFileSync(path, 'utf8')).toContain('Status,Origin,Notes')
  })

  test.each([
    ['thesis.docx', 'docx', 'PK\x03\x04 years of work'],
    [
      'thesis.pdf',
      'pdf',
      '%PDF-1.4\n1 0 obj\n<</Title (Thesis)\n/Creator (Chromium)\n/Producer (Skia/PDF m146)',
    ],
    ['paper.tex', 'latex', '% !TeX program = xelatex\n\\documentclass{article}'],
    ['words.tsv', 'lingpy', 'ID\tDOCULECT\tCONCEPT\tFORM\tTOKENS\tCOGID\n1\tA\tdog\tka\tk a\t1\n'],
    ['mine.tsv', 'tsv', 'ID\tGloss\tA\tStatus\tOrigin\tNotes\n1\tdog\tka\taccepted\ttyped\t\n'],
    [
      'mine.tsv',
      'tsv',
      'ID\tGloss\tP\tA\tStatus (P)\tOrigin\tNotes\n1\tdog\tka\tga\taccepted\tMeyer 1911\t\n',
    ],
    ['mine.tsv', 'tsv', 'ID\tGloss\tP\tA\tStatus (P)\tOrigin\tNotes\n1\tdog\tka\tga\t\t\t\n'],
    ['mine.tsv', 'tsv', 'ID\tGloss\tP\tStatus (P)\tOrigin\tNotes\r\n1\tdog\tka\taccepted\ttyped\t\r\n'],
  ] as const)('such as %s is replaced only by force (%#)', async (name, format, content) => {
    const [path, inputs] = [place(name, content), projectInputs(Project.inMemory())]
    await expectKept(path, () => guardOutput({ path }, format, inputs), /--force/)
    await expect(guardOutput({ path, inWindow: true }, format, inputs)).rejects.toThrow(/another name\.$/)
    await (await guardOutput({ path, force: true }, format, inputs)).write('new')
    expect(bytesAt(path)).toBe('new')
  })

  test("such as another data set's CLDF folder is replaced only by force", async () => {
    const folder = await exported('theirs', 'cldf')
    const metadata = join(folder, 'cldf-metadata.json')
    fs.writeFileSync(metadata, fs.readFileSync(metadata, 'utf8').replace('Written by Urform', 'Fieldwork'))
    const project = await projectOf(toyTable(5))
    await expectKept(folder, () => write(project, folder, 'cldf'), /did not write.*--force/)
    await write(project, folder, 'cldf', true)
    expect((await readSource(folder, {})).dataset.sets).toHaveLength(5)

    const zipped = join(place('Wordlist-metadata.json', '{}'), '..')
    await expectKept(zipped, () => write(project, zipped, 'cldf'), /Wordlist-metadata\.json.*--force/)
  })
})

test.each([
  ['x.xlsx', 'tsv'],
  ['x.CSV', 'tsv'],
  ['x.tsv', 'xlsx'],
  ['x.pdf', 'html'],
  ['x.json', 'cldf'],
] as const)('%s is refused as %s, even by force', async (name, format) => {
  const path = place(name)
  await expect(write(await projectOf(table), path, format, true)).rejects.toThrow('disagree')
  expect(fs.readdirSync(join(path, '..'))).not.toContain(basename(path))
})
