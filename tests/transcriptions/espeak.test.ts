import { chmodSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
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
