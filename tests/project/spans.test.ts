import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { readAlignment } from '../../src/core/alignment/notation.ts'
import type { Span } from '../../src/core/cognates/wordlist.ts'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { evidenceOf } from '../../src/core/lexicon/evidence.ts'
import { extentOf, spellPart } from '../../src/core/lexicon/extent.ts'
import { highlighted } from '../../src/core/lexicon/highlighting.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { extractDataset } from '../../src/main/project/datasets/extract.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import { problemsOf } from '../../src/main/project/queries/problems.ts'
import { bareSets } from '../../src/main/project/queries/sets.ts'
import { sharedCopy } from '../../src/main/project/sharing/copy.ts'
import { exportFormats } from '../../src/shared/export/formats.ts'
import { change, cloneOf, merge, waiting } from '../merging/support.ts'
import { contentOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { lexiconOf } from './edits-fixture.ts'
import { savedByEdictor, Sheet } from './exports-support.ts'

const split = (text: string) => text.split(' ')
const aroundInfix: Span[] = [
  [0, 1],
  [3, 7],
]

async function infixed(adjust?: (dataset: Dataset) => void) {
  const lexicon = await lexiconOf(['write | *sulat | sumulat | hulat', 'hand | | lima-ku | rima'], adjust)
  await lexicon.edit({ kind: 'changeMember', member: 2, spans: aroundInfix })
  return lexicon
}

/** What the models see of the first reflex of the first set. */
const reflex = (project: Project) =>
  project.read((sql) =>
    evidenceOf(bareSets(sql, project.node, [1])[0]!.members, project.node).reflexes[0]?.segments.join(''),
  )

async function transcribe(project: Project, text: string) {
  const made = [{ form: 2, text, segments: text, generated: true, stamp: '' }]
  const recipe = { voices: {}, stress: 'keep' as const }
  await applyEdit(project, { kind: 'transcribe', name: 'Sounds', into: 'Sounds', source: 1, recipe, made })
}

test.each<[Span[], object | null]>([
  [[[0, 5]], { morpheme: null, spans: null }],
  [[[2, 9]], { morpheme: 1, spans: null }],
  [
    [
      [1, 2],
      [3, 4],
    ],
    { morpheme: null, spans: '1-4|m a + t a' },
  ],
  [[[2, 3]], null],
])('the spans %j of ma-ta have one way of being stored', (spans, extent) => {
  expect(extentOf(split('m a + t a'), spans)).toEqual(extent)
})

test.each<[string, string, Span[], string | undefined]>([
  ['sumulat', 's u m u l a t', aroundInfix, '[s]um[ulat]'],
  ['*hangahuru', 'h a ŋ a h u r u', [[2, 4]], '*ha[nga]huru'],
  ['t a k u', 't a k u', [[0, 2]], '[t a] k u'],
  ['ma⁵⁵ta²¹', 'm a ⁵⁵ + t a ²¹', [[4, 7]], 'ma⁵⁵[ta²¹]'],
  ['眼睛', 'j ɛ n tɕ i ŋ', [[0, 3]], undefined],
])('the cognate part is found in the text %s, if that shows it', (text, segments, spans, expected) => {
  const pieces = highlighted(text, split(segments), extentOf(split(segments), spans)!)
  expect(pieces?.map(({ text, isCognate }) => (isCognate ? `[${text}]` : text)).join('')).toBe(expected)
})

test('an alignment of the whole form holds for its spans', () => {
  const word = split('s u m u l a t')
  const { cells } = readAlignment(split('s ( u m ) u l a t -'), word, extentOf(word, aroundInfix)!)!
  expect(cells.map((cell) => cell.join('') || '-').join(' ')).toBe('s - - u l a t -')
})

test('only the spans are evidence, until that is undone', async () => {
  const { project, edit } = await infixed()
  expect(await reflex(project)).toBe('sulat')
  await expect(edit({ kind: 'changeMember', member: 2, spans: [[9, 12]] })).rejects.toThrow(
    'at least one sound',
  )
  await project.undo()
  expect(await reflex(project)).toBe('sumulat')
})

test.each([
  ['sumurat', 'surat'],
  ['sumulatan', 'sulat'],
  ['masumulat', 'sulat'],
  ['sumullat', 'sullat'],
  ['s-um-ulat', 'sulat'],
])('spans follow their form to %s', async (text, part) => {
  const { project, edit } = await infixed()
  await edit({ kind: 'changeForm', form: 2, text })
  expect(await reflex(project)).toBe(part)
})

test('spans that are gone are a problem, and no evidence', async () => {
  const { project, edit } = await infixed()
  await edit({ kind: 'changeForm', form: 2, segments: ['m'] })
  expect(await reflex(project)).toBe('hulat')
  expect((await problemsOf(project)).find(({ kind }) => kind === 'morpheme')?.problems[0]?.message).toBe(
    's…ulat is marked as cognate, but the form no longer has it.',
  )
})

test('spans hold in another transcription, and a copy to share drops the one that is gone', async () => {
  const { project, edit } = await infixed()
  await transcribe(project, 'ʃ ʊ m ˈ uː l a t̚')
  expect(await reflex(project)).toBe('ʃuːlat̚')
  await edit({ kind: 'removeTranscription', transcription: 1 })
  const selection = { notes: true, models: [], evidence: new Map(), runs: [], searches: [], audits: [] }
  const copy = (await project.read(sharedCopy, selection)).toString()
  expect([copy.includes('0-1 4-8|ʃ ʊ m'), copy.includes('s u m u l a t')]).toEqual([true, false])
})

test('one person’s spans merge with the other’s correction', async () => {
  const { project } = await lexiconOf(['write | *sulat | sumulat | hulat'])
  const [mine, theirs] = [await cloneOf(project, 'Ana'), await cloneOf(project, 'Ben')]
  await change(mine, { kind: 'changeMember', member: 2, spans: aroundInfix })
  await change(theirs, { kind: 'changeForm', form: 2, text: 'masumurat' })
  await merge(mine, theirs)
  expect([await reflex(mine), await waiting(mine)]).toEqual(['surat', []])
  await change(theirs, { kind: 'changeMember', member: 2, spans: [[2, 9]] })
  await merge(mine, theirs)
  expect((await waiting(mine))[0]!.options.map(({ text }) => text).sort()).toEqual([
    'sumurat in masumurat',
    's…ulat in sumulat',
  ])
})

describe('in files', () => {
  const file = scratch()
  let made = 0
  function sent(project: Project, format: (typeof exportFormats)[number]) {
    mkdirSync(file(String(++made)))
    return new Sheet(file(`${made}/words`), format).write(project)
  }
  const partsIn = ({ forms, sets }: Dataset) =>
    sets.map(({ members }) =>
      members
        .map((member) =>
          [
            spellPart(forms[member.form]!.segments, member),
            member.origin,
            member.doubtful,
            member.alignment?.join(''),
          ]
            .filter(Boolean)
            .join(' '),
        )
        .sort(),
    )

  async function varied(hasMorphemes: boolean) {
    const { project, edit } = await infixed()
    await edit({ kind: 'changeMember', member: 2, alignment: split('s u l a t -') })
    await edit({
      kind: 'groupForms',
      origin: 'bulk',
      groups: [
        { set: null, members: [{ form: 2, spans: [[1, 3]], doubtful: true }] },
        { set: 2, members: [{ form: 4, spans: [[0, hasMorphemes ? 4 : 3]], doubtful: false }] },
        { set: null, members: [{ form: 5, spans: [[0, 2]], doubtful: false }] },
      ],
    })
    return project
  }

  test.each([
    ['cldf', true],
    ['lingpy', true],
    ['lingpy', false],
  ] as const)('%s keeps spans and origins', async (format, hasMorphemes) => {
    const project = await varied(hasMorphemes)
    const { dataset } = await readSource((await sent(project, format)).path, {})
    expect(partsIn(dataset)).toEqual(partsIn(await project.read(extractDataset, project.node)))
    expect(partsIn(dataset)[2]).toEqual(['um bulk true'])
    expect(dataset.forms.filter(({ extra }) => extra)).toEqual([])
  })

  test.each(exportFormats)('an untouched export as %s changes nothing', async (format) => {
    const project = await varied(true)
    const sheet = await sent(project, format)
    const before = await contentOf(project)
    expect(await sheet.bring(project)).toMatchObject({ waiting: 0 })
    expect(await contentOf(project)).toEqual(before)
  })

  test('a table shows the part, and a wordlist keeps it through EDICTOR', async () => {
    const { project } = await infixed()
    expect(readFileSync((await sent(project, 'tsv')).path, 'utf8')).not.toContain('sumulat')
    const sheet = await sent(project, 'lingpy')
    writeFileSync(sheet.path, savedByEdictor(readFileSync(sheet.path, 'utf8')))
    await sheet.retype('sumulat', 'sumurat')
    expect(await sheet.bring(project)).toMatchObject({ said: '1 form changed', waiting: 0 })
    expect(await reflex(project)).toBe('surat')
  })

  test('a changed slice comes back', async () => {
    const { project } = await infixed()
    const sheet = await sent(project, 'cldf')
    const table = `${sheet.path}/cognates.csv`
    writeFileSync(table, readFileSync(table, 'utf8').replace('1:1 4:7', '4:7'))
    await sheet.bring(project)
    expect(await reflex(project)).toBe('ulat')
  })
})
