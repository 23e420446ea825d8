import { chmodSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { soundsOf } from '../../src/core/transcriptions/answers.ts'
import { Espeak } from '../../src/main/operations/transcriptions/espeak.ts'
import { transcribe } from '../../src/main/operations/transcriptions/transcribe.ts'
import { voiceNamed, voiceSuggester } from '../../src/main/operations/transcriptions/voices.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { skipsEspeak } from './support.ts'

const file = scratch()

test('without eSpeak NG, the message says how to install it', async () => {
  const { project } = await lexiconOf(['night | | notte |'])
  const order = { into: 'Phonemic', voices: { 2: 'it' }, stress: 'keep' } as const
  await expect(transcribe(project, order, quietJob, new Espeak(file('absent')))).rejects.toThrow(
    'apt install espeak-ng',
  )
  expect(await project.undo()).toBe('Import')
})

test.skipIf(process.platform === 'win32')(
  'no answer slips when lines are split, lost or crashed on',
  async () => {
    const script = `#!/bin/sh
    while read -r line; do
      case $line in two) echo t; echo w;; none) ;; crash) kill -KILL $$;; *) echo "$line";; esac
    done`
    chmodSync(file('erratic', script), 0o755)
    const voice = { id: 'xx', name: '', file: 'xx', serves: new Map() }
    const read = (...texts: string[]) => new Espeak(file('erratic')).read(voice, texts)
    expect(await read('a', 'two', 'b', 'none', 'c')).toEqual(['a', 't w', 'b', '', 'c'])
    expect(await read('a', 'crash', 'b')).toEqual(['a', null, 'b'])
  },
)

describe.skipIf(skipsEspeak)('with eSpeak NG installed', () => {
  const espeak = new Espeak()

  test('a voice is suggested for a whole name only', async () => {
    const voices = await espeak.voices()
    const suggest = voiceSuggester(voices)
    const names = ['French', 'español', 'Brazilian Portuguese', 'Portuguese', 'Latin', 'Old French', '']
    expect(names.map((name) => suggest(name)?.id)).toEqual([
      'fr-fr',
      'es',
      'pt-br',
      'pt',
      'la',
      undefined,
      undefined,
    ])
    expect(suggest('Mandarin')?.id).toBe('cmn-latn-pinyin')
    expect(voiceNamed(voices, 'FR').id).toBe('fr-fr')
    expect(() => voiceNamed(voices, '--help')).toThrow('has no voice')
  })

  test('phoneme codes, markup, options and line breaks are only text', async () => {
    const voice = voiceNamed(await espeak.voices(), 'es')
    const answers = await espeak.read(voice, [
      '[[tSa]]',
      'tSa',
      '<sol>',
      'sol',
      '--help',
      'sol. Mar\nsol',
      '',
      'sol',
    ])
    expect(answers[0]).toBe(answers[1])
    expect(answers[2]).toBe(answers[3])
    expect(answers[4]).toMatch(/e_l_p/)
    expect(answers.slice(6)).toEqual(['', answers[3]])
  })

  test.each([
    ['am', 'ጠላ ተላ ጨው', 'tʼ ə l a, t ə l a, t͡ʃʼ ə w'],
    ['ka', 'კაცი ჭამა ჩაი', 'kʼ a t͡sʰ i, t͡ʃʼ a m a, t͡ʃʰ a i'],
    ['qu', "t'anta tanta thanta", 'tʼ a n t a, t a n t a, tʰ a n t a'],
    ['ko', '딸 탈 짜다 자다 차', 't͈ ɐ ɫ, tʰ ɐ ɫ, t͡ɕ͈ ɐ d ɐ, t͡ɕ ɐ d ɐ, t͡ɕʰ ɐ'],
    ['hi', 'बड़ा बरा', 'b ʌ ɽ aː, b ʌ ɾ aː'],
    ['ar', 'ظهر ذهب', 'ðˤ u h r, ð a h a b'],
    ['cmn-latn-pinyin', 'ma1 ma2 ma3 ma4', 'm ɑ ⁵⁵, m ɑ ³⁵, m ɑ ²¹⁴, m ɑ ⁵¹'],
    ['cmn-latn-pinyin', '吃 中国 天安门', 'ʈ͡ʂʰ ʅ ⁵⁵, ʈ͡ʂ o ŋ ⁵⁵ k u o ³⁵, tʰ i ɛ n ⁵⁵ a n ⁵⁵ m ə n ³⁵'],
    ['yue', '詩 試 食 香港', 's i ¹, s i ³, s i k ⁶, h œ ŋ ¹ k o ŋ ²'],
    ['vi', 'ma má mát thu', 'm aː ¹, m aː ³, m aː t̪ ³, tʰ u ¹'],
    ['de', 'durch Geburt', 'd ʊ ɾ ç, ɡ ə b ʊ ɾ t'],
    ['is', 'hlaupa', 'l̥ ø yː b a'],
    ['ky', 'жол', 'd͡ʒ o l'],
  ])('the voice %s reads %s as %s', async (id, words, expected) => {
    const answers = await espeak.answers(voiceNamed(await espeak.voices(), id), words.split(' '))
    const sounds = answers.map((answer) => soundsOf(answer, id))
    const unstressed = sounds.map(({ segments }) => segments.filter((sound) => !/[ˈˌ]/.test(sound)).join(' '))
    expect([unstressed.join(', '), sounds.flatMap(({ unknown }) => unknown)]).toEqual([expected, []])
  })

  test('a sound that the voice cannot give is reported', async () => {
    const { project } = await lexiconOf(['short | | kort |', 'stream | | fors |'])
    const notes: string[] = []
    const job = { ...quietJob, note: (note: string) => notes.push(note) }
    await transcribe(project, { into: 'Phonemic', voices: { 2: 'sv' }, stress: 'remove' }, job)
    expect(notes).toEqual([expect.stringMatching(/^Check 1 form of .* the retroflex of rt .*: kort\.$/)])
  })

  test('forms are generated, marked, and updated around corrections', async () => {
    const { project, edit, rows, sets } = await lexiconOf([
      'night | *nokte | amic-i | noche',
      'eight | | otto | 8',
    ])
    const notes: string[] = []
    const run = (into: string | number, stress: 'keep' | 'remove' = 'remove') =>
      transcribe(
        project,
        { into, voices: { 1: 'copy', 2: 'it', 3: 'es' }, stress },
        { ...quietJob, note: (note) => notes.push(note) },
      )
    const states = async () =>
      (await sets()).flatMap(({ members }) => members.map(({ form }) => form.transcript))

    expect(await run('Phonemic')).toBe('Phonemic: 3 forms generated, 1 form copied.')
    expect(notes).toEqual(['1 form could not be transcribed: 8.'])
    expect(await rows()).toEqual(['night | *nokte | amit͡ʃ-ɪ | not͡ʃe', 'eight | | ɔtːo |'])
    expect(await states()).toEqual(['own', 'generated', 'generated', 'generated'])

    await edit({ kind: 'setCells', cells: [{ set: 2, column: 2, text: 'otːo' }] })
    expect(await run(2, 'keep')).toBe('Phonemic: 2 forms generated, 1 form left as you wrote it.')
    expect(await rows()).toEqual(['night | *nokte | amˈit͡ʃ-ɪ | nˈot͡ʃe', 'eight | | otːo |'])
    expect(await states()).toEqual(['own', 'generated', 'generated', 'own'])
  })

  test('a cancel leaves no trace', async () => {
    const { project } = await lexiconOf(['night | | notte |'])
    const abort = new AbortController()
    for (const stage of ['Storing', 'Transcribing']) {
      const job = {
        ...quietJob,
        signal: abort.signal,
        progress: (now: string) => now.startsWith(stage) && abort.abort(),
      }
      await expect(
        transcribe(project, { into: 'P', voices: { 2: 'it' }, stress: 'keep' }, job),
      ).rejects.toThrow('Cancelled')
    }
    expect(await project.undo()).toBe('Import')
  })
})
