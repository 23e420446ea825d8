/**
 * What a large dictionary costs, in seconds of CPU time: to add it, to search it, and on the other screens.
 * Usage: node bench/entries.ts [ENTRIES]
 */
import { Random } from '../src/core/math/random.ts'
import { readPasted } from '../src/main/formats/read.ts'
import { addReading } from '../src/main/operations/import/importing.ts'
import { formatLift } from '../src/main/formats/lift/write.ts'
import { etymologicalEntries } from '../src/main/project/entries/etymologies.ts'
import { findEntries } from '../src/main/project/entries/search.ts'
import { applyEdit } from '../src/main/project/edits/apply.ts'
import { Project } from '../src/main/project/project.ts'
import { looseForms } from '../src/main/project/queries/forms.ts'
import { problemsOf } from '../src/main/project/queries/problems.ts'
import { wordlistOf } from '../src/main/project/queries/wordlist.ts'
import type { EntryQuery } from '../src/shared/entries/contract.ts'

const size = Number(process.argv[2] ?? 50_000)
const random = new Random(1)
const pick = (letters: string): string => letters[random.int(letters.length)]!
const word = (): string =>
  Array.from({ length: 2 + Number(pick('0112')) }, () => pick('ptkbdgmnslrwh') + pick('aeiou')).join('')

async function timed<Value>(label: string, work: () => Promise<Value>): Promise<Value> {
  const start = process.cpuUsage()
  const value = await work()
  const { user, system } = process.cpuUsage(start)
  console.log(`${((user + system) / 1e6).toFixed(3)}\t${label}`)
  return value
}

const project = Project.inMemory()
const sets = Array.from({ length: 1000 }, (_, set) => `meaning ${set}\t*${word()}\t${word()}\t${word()}`)
await addReading(
  project,
  'sets.tsv',
  await readPasted(['Gloss\tProto\tEast\tWest', ...sets].join('\n'), { proto: 'Proto' }),
)
const east = 2

async function otherScreens(when: string): Promise<void> {
  await timed(`an edit, ${when}`, () => applyEdit(project, { kind: 'changeForm', form: 2, note: when }))
  await timed(`the wordlist of Cognates, ${when}`, () => project.read(wordlistOf))
  await timed(`Unassigned, ${when}`, () => project.read(looseForms, { search: '' }))
  await timed(`Problems, ${when}`, () => problemsOf(project))
}

const tags = { writingSystem: 'qaa', glossLanguage: 'en' }
const file = formatLift(
  Array.from({ length: size }, (_, entry) => ({
    code: `00000000-0000-4000-8000-${String(entry).padStart(12, '0')}`,
    text: word(),
    senses: [{ gloss: word(), definition: `${word()} ${word()} ${word()}`, partOfSpeech: 'Noun' }],
    extra: {},
    etymologies: [],
  })),
  tags,
)
const find = (search: string, within: EntryQuery['within']): Promise<unknown> =>
  project.read(findEntries, { language: east, search, within, show: 'all' })

await otherScreens('before')
const reading = await timed('reading the file', () => readPasted(file, { language: 'East' }))
await timed('storing it', () => addReading(project, 'east.lift', reading))
await otherScreens('after')
await timed('opening the view', () => find('', 'any'))
await timed('a search by form or gloss', () => find('ka', 'any'))
await timed('the first search by segments', () => find('#kVt', 'segments'))
await timed('another', () => find('aNV#', 'segments'))
await applyEdit(project, { kind: 'changeForm', form: 2, note: 'again' })
await timed('a search after an edit', () => find('ka', 'any'))
await timed('the export', async () => formatLift(await project.read(etymologicalEntries, east), tags))
await project.close()
