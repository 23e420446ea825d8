import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { type InputOptions, readInput } from '../../src/main/operations/import/input.ts'
import { memoryOf } from '../../src/main/operations/import/memory.ts'
import { extractDataset } from '../../src/main/project/datasets/extract.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { Project } from '../../src/main/project/project.ts'
import { describeDiff } from '../../src/shared/import/merging.ts'
import { folderWith, refusal, tsv } from '../formats/support.ts'

function desk() {
  const [folder, project] = [folderWith(), Project.inMemory()]
  onTestFinished(() => project.close())
  async function bring(content: string | Buffer, options: InputOptions = {}, name = 'words.tsv') {
    const path = join(folder, name)
    writeFileSync(path, content)
    const input = await readInput(path, {
      ...options,
      memory: await project.read(memoryOf, path, basename(path)),
    })
    return describeDiff(await addReading(project, path, input))
  }
  const data = () => project.read(extractDataset, project.node)
  return { project, bring, data, languages: async () => (await data()).languages.map(({ name }) => name) }
}

test('a column keeps its role when it moves, and in a file with the same headers', async () => {
  const { bring, languages } = desk()
  await bring(tsv('Gloss|A|B|Misc', 'eye|mata|maka|odd'), { columns: { roles: { misc: 'note' } } })
  expect(await bring(tsv('Gloss|Misc|A|C|B', 'eye|odd|mata|maa|maka'))).toEqual(['1 form added'])
  await bring(tsv('Gloss|Misc|A|C|B', 'two|rare|lua|rua|lua'), {}, 'more.tsv')
  expect(await languages()).toEqual(['A', 'B', 'C'])
})

test('the cognate column stays, unless another is asked for', async () => {
  const { bring } = desk()
  const text = tsv('ID|DOCULECT|CONCEPT|TOKENS|COGID|COGIDS', '1|A|eye|m a + t a|1|1 2', '2|B|eye|m a|2|1')
  await bring(text, { cognates: 'COGIDS' })
  expect(await bring(text)).toEqual([])
  expect(await bring(text, { cognates: 'COGID' })).not.toEqual([])
})

test('a footer stays out when rows are added, and an encoding is dropped once the file is Unicode', async () => {
  const { bring, data } = desk()
  const rows = ['Gloss|Latin|Spanish', 'year|annu|año', 'total|uno|uno']
  await bring(Buffer.from(tsv(...rows), 'latin1'), { encoding: 'windows-1252', lastRow: 2 })
  const longer = tsv(...rows.toSpliced(2, 0, 'wood|lignu|leño'))
  expect(await bring(Buffer.from(longer, 'latin1'))).toEqual(['1 set and 2 forms added'])
  expect(await bring(longer)).toEqual([])
  expect((await data()).forms.map(({ text }) => text)).toEqual(['annu', 'año', 'lignu', 'leño'])
})

test('a second list joins the first by meaning, and is not taken for its language', async () => {
  const { bring, data, languages } = desk()
  await bring(tsv('Gloss|Form', 'five|rima', 'eye|mata'), { language: 'Maori' }, 'one.tsv')
  await bring(tsv('Gloss|Form', 'eye|mata', 'five|pae'), {}, 'tahitian.tsv')
  expect(await bring(tsv('Gloss|Form', 'five|rima', 'eye|mata'), {}, 'one.tsv')).toEqual([])
  expect(await languages()).toEqual(['Maori', 'Tahitian'])
  expect(await data()).toMatchObject({
    sets: [],
    forms: ['five', 'eye', 'eye', 'five'].map((gloss) => ({ gloss })),
  })
})

test('a language is found under its former name, or under the one that the user gives', async () => {
  const { project, bring, languages } = desk()
  await bring(tsv('Gloss|Maori|B', 'eye|mata|maka'))
  await applyEdit(project, { kind: 'renameLanguage', language: 1, name: 'Te Reo' })
  await bring(tsv('Gloss|Maori|B', 'two|rua|lua'), {}, 'more.tsv')
  const respelled = tsv('Gloss|Māori|B', 'eye|matā|maka')
  expect(await bring(respelled, { sameLanguages: { Māori: 'Te Reo' } })).toEqual(['1 form changed'])
  expect(await bring(respelled)).toEqual([])
  expect(await languages()).toEqual(['Te Reo', 'B'])
})

test('a column of protoforms gives those of the project’s proto-language', async () => {
  const { bring, languages } = desk()
  await bring(tsv('Set|Protoform|Language|Reflex', '1|*mata|A|mata', '1|*mata|B|maka'), { proto: 'PMP' })
  await bring(
    tsv('ID|Language|Form|Cogid|Reconstruction', '1|A|lua|7|*dua', '2|B|rua|7|*dua'),
    {},
    'more.tsv',
  )
  expect(await languages()).toEqual(['A', 'B', 'PMP'])
})

test('with nobody to ask, a question is a warning or a refusal that names the flag', async () => {
  const folder = folderWith({
    'a.tsv': tsv('Gloss|1|2', 'eye|mata|maka'),
    'b.tsv': tsv('Gloss|A|B', 'five|rima|pae'),
  })
  expect(await refusal(readInput(join(folder, 'a.tsv'), {}))).toMatch(/look like numbers.*--header-rows/)
  expect((await readInput(join(folder, 'b.tsv'), {})).notices[0].message).toMatch(/--rows meanings/)
})
