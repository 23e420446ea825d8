// Whatever a parser is given, it answers with something well formed or with a message for the user. Segments and sound
// laws are fuzzed beside their other tests. URFORM_FUZZ=100 makes a hundred times as many tries, from another seed.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import { compileProfile, draftProfile } from '../../src/core/profiles/profile.ts'
import { readProfileFile } from '../../src/main/formats/profile-file.ts'
import { readPasted } from '../../src/main/formats/read.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { Project } from '../../src/main/project/project.ts'
import { scratch } from '../support/scratch.ts'

const scale = Number(process.env.URFORM_FUZZ ?? 1)
const tries = (count: number) => ({ seed: scale, numRuns: count * scale })
const patience = 120_000 * scale
const file = scratch()

const awkward = fc.string({
  unit: fc.constantFrom(...'atkãʰː^$\u0361\u0303\u200B\uFEFF\0 \t\n\r"\'-+_#@:.*?!()[]<>,;/=˥5𐌰'),
  maxLength: 6,
})
const noise = fc.oneof(awkward, awkward, fc.string({ unit: 'binary', maxLength: 6 }))

/** A file with a few of its cells, lines or stretches replaced. */
function damaged(text: string, words: string[]) {
  const change = fc.tuple(
    fc.constantFrom(/([\t\n])/, /([\t\n])/, /(\n)/, /( )/),
    fc.nat(),
    fc.oneof(noise, fc.constantFrom(...words)),
  )
  return fc.array(change, { maxLength: 5 }).map((changes) =>
    changes.reduce((before, [separator, place, insert]) => {
      const pieces = before.split(separator)
      return pieces.with(place % pieces.length, insert).join('')
    }, text),
  )
}

function refused(error: unknown): null {
  if (error instanceof UserError) return null
  throw error
}

test('a profile gives well-formed segments for any text', { timeout: patience }, () => {
  const rules = fc.array(fc.record({ grapheme: noise, output: noise }))
  const property = fc.property(rules, noise, (given, text) => {
    for (const profile of [given, draftProfile([text])])
      for (const segment of compileProfile(profile)(text).segments) expect(segment).toMatch(/^\S+$/)
  })
  fc.assert(property, tries(1000))
})

test('a damaged profile file is read or refused', { timeout: patience }, async () => {
  const texts = damaged('Grapheme\tIPA\tCount\nch\tt ʃ\t3\n^h\tNULL\t1\na$\tə\t9\n"\tʔ\t2\n', [
    'Grapheme',
    'IPA',
    'NULL',
    '',
  ])
  const outcomes = new Set<boolean>()
  const property = fc.asyncProperty(texts, async (text) => {
    const profile = await Promise.try(() => readProfileFile(file('profile.tsv', text))).catch(refused)
    outcomes.add(profile === null)
    for (const { grapheme } of profile?.rules ?? []) expect(grapheme).not.toBe('')
  })
  await fc.assert(property, tries(300))
  expect(outcomes.size).toBe(2)
})

const headers = [
  'ID',
  'COGID',
  'COGIDS',
  'TOKENS',
  'ALIGNMENT',
  'DOCULECT',
  'Gloss',
  'SPLIT',
  'Proto',
  'Status',
  '__proto__',
  'constructor',
]
const cells = [
  '',
  '0',
  '-1',
  '1 1',
  '1e99',
  'test',
  '+',
  '- -',
  '( a',
  'a / b',
  '<json>',
  '</json>',
  '@json: {',
  '#@a=b',
]

test.each([
  [
    'wordlist',
    '# Wordlist\n@author: nobody\nID\tDOCULECT\tCONCEPT\tIPA\tTOKENS\tCOGIDS\tALIGNMENT\n1\tProto\tsun\tpa\tp a\t1\tp a -\n#\n2\tNorth\tsun\tfanka\tf a n + k a\t1 2\tf a n + k a\n3\tSouth\tday\tha\th a\t2\th a\n#@preview=10\n',
  ],
  [
    'wide table',
    'ID\tSPLIT\tGloss\tProto\tNorth\tSouth\tNotes\n1\ttrain\tsun\t*pa\tfa; fo?\tp a\tas "day"\n2\tdev\tday\t\t(ka)\tha-n\t\n',
  ],
])('a damaged %s is refused, or makes a sound project', { timeout: patience }, async (_, source) => {
  const outcomes = new Set<boolean>()
  const property = fc.asyncProperty(damaged(source, [...headers, ...cells]), async (text) => {
    const reading = await readPasted(text, {}).catch(refused)
    outcomes.add(reading === null)
    if (!reading) return
    for (const segment of reading.dataset.forms.flatMap(({ segments }) => segments))
      expect(segment).toMatch(/^\S+$/)
    // The project checks every reference as it commits.
    const project = Project.inMemory()
    await addReading(project, 'pasted', reading).finally(() => project.close())
  })
  await fc.assert(property, tries(200))
  expect(outcomes.size).toBe(2)
})

test.each([
  [
    'LIFT',
    '<lift version="0.13">\n<entry id="a">\n<lexical-unit>\n<form lang="x"><text> ka- </text></form>\n</lexical-unit>\n<sense>\n<gloss lang="en"><text> go </text></gloss>\n</sense>\n</entry>\n</lift>',
    ['<entry/>', '<sense/>', '<span>a</span>', '&x;', ''],
  ],
  [
    'Toolbox',
    '\\lx ka-\n\\ps n\n\\ge go\n\\lx mata\n\\sn 1\n\\de the eye\n',
    ['\\lx', '\\se a', '\\aa a\n\\bb a', '\\', ''],
  ],
])('a damaged %s file is imported or refused', { timeout: patience }, async (_, text, words) => {
  const outcomes = new Set<boolean>()
  const project = Project.inMemory()
  const property = fc.asyncProperty(damaged(text, words), async (changed) => {
    const reading = await readPasted(changed, {}).catch(refused)
    outcomes.add(reading === null)
    if (reading) await addReading(project, 'dictionary', reading)
  })
  await fc.assert(property, tries(60))
  expect(outcomes.size).toBe(2)
})
