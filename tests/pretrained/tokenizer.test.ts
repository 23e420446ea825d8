import { afterEach, expect, test, vi } from 'vitest'
import { shortfallOf } from '../../src/main/operations/pretrained/weights.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { releases } from '../../src/main/pretrained/releases.ts'
import { folderOf, isPresent, placeOf } from '../../src/main/pretrained/store.ts'
import { openTokenizer, unwritable } from '../../src/main/pretrained/tokenizer.ts'
import { projectOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { plant, toyTokenizer } from './support.ts'

const path = scratch()
const name = 'flan-t5-small'
afterEach(() => void vi.unstubAllEnvs())

test('a character is unwritable if it is unknown, or comes back as another', () => {
  path('tokenizer.json', toyTokenizer('thaé'))
  const segments = ['tʰ', 'a', 'ŋ', 'e\u0301', 'a\u0303', 'ŋ']
  expect(unwritable(openTokenizer(path('')), segments)).toEqual(['ʰ', 'ŋ', 'ã'])
})

test('forms are counted once, however many such characters they have', async () => {
  vi.stubEnv('URFORM_CACHE', path('cache'))
  plant(placeOf(name), releases[name], 'tan')
  const project = await projectOf('Proto\tA\tB\nŋaŋ\tŋə\tna\nta\ttaŋ\t\n\tta\tta\n')
  expect(shortfallOf(name, await corpusOf(project, project.node))).toEqual({
    protoforms: { affected: 1, total: 2 },
    reflexes: { affected: 2, total: 5 },
    characters: [
      { character: 'ŋ', protoforms: 1, reflexes: 2 },
      { character: 'ə', protoforms: 0, reflexes: 1 },
    ],
  })
})

test.skipIf(!isPresent(name))('Flan-T5 writes French and Romanian, but not all Spanish or IPA', () => {
  expect(unwritable(openTokenizer(folderOf(name)), [...'éçășñŋ'])).toEqual(['ñ', 'ŋ'])
})
