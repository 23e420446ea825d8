import { expect, test } from 'vitest'
import { readPasted } from '../../src/main/formats/read.ts'
import { exportProject } from '../../src/main/operations/export/exporting.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { queueRuns, runQueue } from '../../src/main/operations/lab/queue.ts'
import { auditProject } from '../../src/main/operations/review/audit.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { Espeak } from '../../src/main/operations/transcriptions/espeak.ts'
import { transcribe } from '../../src/main/operations/transcriptions/transcribe.ts'
import { summaryOf } from '../../src/main/operations/workspace/summary.ts'
import { auditedCount, saveAudit } from '../../src/main/project/audits.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { listRuns } from '../../src/main/project/lab/runs.ts'
import { Project } from '../../src/main/project/project.ts'
import { queryLexicon } from '../../src/main/project/queries/lexicon.ts'
import { standingsOf } from '../../src/main/project/queries/queue.ts'
import { lexiconSets } from '../../src/main/project/queries/sets.ts'
import { switchesTranscription } from '../../src/main/project/queries/steps.ts'
import { lexiconQuery } from '../../src/shared/lexicon/contract.ts'
import { toyTable } from '../support/family.ts'
import { contentOf, quick, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

/** A voice that reads c and q as k, and every other letter as it is written. */
class Reader extends Espeak {
  override voices = async () => [{ id: 'xx', name: '', file: '', serves: new Map() }]
  override read = async (_: unknown, texts: readonly string[]) =>
    texts.map((text) => [...text.replace(/[cq]/g, 'k')].join('_'))
}

const file = scratch()
const table = ['ID\tProto\tWest\tEast', 'a\tcata\tcat\tcada', 'b\tcito\tcit\tcido', 'c\t\tqat\t']
const [main, phonemic] = [1, 2]

/** Proto and West are transcribed, and East is left out. */
async function twoWays() {
  const project = Project.inMemory()
  const take = async (rows: string[], name = 'list.tsv') =>
    addReading(project, name, await readPasted(rows.join('\n'), { proto: 'Proto' }))
  const run = (into: string | number, voices: Record<number, string> = { 1: 'xx', 2: 'xx' }) =>
    transcribe(project, { into, voices, stress: 'remove' }, quietJob, new Reader())
  await take(table)
  await run('Phonemic')
  const query = (asked = {}) =>
    project.read((sql) => queryLexicon(sql, project.node, lexiconQuery.parse(asked)))
  const marks = { own: '', generated: '°', outdated: '!', missing: '?' }
  return {
    ...{ project, take, run, query },
    type: (set: number, column: number, text: string) =>
      applyEdit(project, { kind: 'setCells', cells: [{ set, column, text }] }),
    async shown() {
      const ids = await query()
      return (await project.read((sql) => lexiconSets(sql, project.node, ids))).map(({ members }) =>
        members.map(({ form }) => form.text + marks[form.transcript]).join(' '),
      )
    },
  }
}

test('forms that a transcription lacks are shown and found, but not compared, exported or replaced', async () => {
  const { project, shown, query } = await twoWays()
  await applyEdit(project, {
    kind: 'replace',
    replacement: { find: 'd', replace: 't', within: 'forms', wholeSegments: false },
  })
  expect(await shown()).toEqual(['kata° kat° cada?', 'kito° kit° cido?', 'kat°'])
  expect(await query({ search: 'cido' })).toEqual([2])
  expect(await query({ show: 'withUntranscribed' })).toEqual([1, 2])
  expect((await contentOf(project)).forms).toHaveLength(5)
  expect(await exportProject(project, project.node, { path: file('out.tsv') }, { format: 'tsv' })).toContain(
    'It lacks 2 forms.',
  )
})

test('typing transcribes the form that is there, and leaves its spelling and its origin', async () => {
  const { project, shown, type, query } = await twoWays()
  const spelling = async () => (
    await applyEdit(project, { kind: 'chooseTranscription', transcription: main }),
    contentOf(project)
  )
  const before = await spelling()
  await project.undo()
  await type(1, 3, 'kaða')
  await type(1, 1, 'kaːta')
  expect((await shown())[0]).toBe('kaːta kat° kaða')
  expect(await query({ show: 'withCorrected' })).toEqual([1])
  expect(await spelling()).toEqual(before)
})

test('an update follows the spelling and the voices, never over a correction, as one step', async () => {
  const { project, shown, type, run } = await twoWays()
  await type(2, 2, 'sit')
  await applyEdit(project, { kind: 'chooseTranscription', transcription: main })
  await type(1, 2, 'cap')
  await type(2, 2, 'cip')
  await type(3, 1, 'qata')
  await applyEdit(project, { kind: 'chooseTranscription', transcription: phonemic })
  const before = ['kata° kat! cada?', 'kito° sit cido?', 'kat° qata?']
  expect(await shown()).toEqual(before)
  expect(await run(phonemic)).toBe('Phonemic: 2 forms generated, 1 form left as you wrote it.')
  expect(await shown()).toEqual(['kata° kap° cada?', 'kito° sit cido?', 'kat° kata°'])
  await project.undo()
  expect(await shown()).toEqual(before)
  await run(phonemic, { 1: 'xx', 3: 'copy' })
  expect(await shown()).toEqual(['kata° cap? cada', 'kito° sit cido', 'qat? kata°'])
  await expect(run(main)).rejects.toThrow('Main is not made from another')
  await expect(run('main')).rejects.toThrow('already a transcription named Main')
})

test('a corrected source goes into the spelling, and an edited export into the phonemes', async () => {
  const { shown, take, type } = await twoWays()
  await type(3, 2, 'qʷat')
  const diff = await take([table[0]!, 'a\tcata\tcap\tcada', table[2]!, 'd\tcupa\tcup\t'])
  expect(diff.transcription).toBe('Main')
  expect(await shown()).toEqual(['kata° kat! cada?', 'kito° kit° cido?', 'qʷat', 'cupa? cup?'])
  const edited = ['ID\tProto\tStatus\tOrigin\tWest', 'a\tkata\t\t\tkat', 'b\tkito\t\t\tkid']
  expect((await take(edited, 'export.tsv')).transcription).toBe('Phonemic')
  expect((await shown())[1]).toBe('kito° kid cido?')
})

test('merging sets keeps homophones that are spelled differently', async () => {
  const { project, shown } = await twoWays()
  await applyEdit(project, { kind: 'mergeSets', into: 1, sets: [3] })
  await applyEdit(project, { kind: 'chooseTranscription', transcription: main })
  expect((await shown())[0]).toBe('cata cat cada qat')
})

test('a protoform accepted in one transcription leaves the set open in the other, and goes with it', async () => {
  const { project, shown } = await twoWays()
  await applyEdit(project, { kind: 'accept', set: 3, segments: ['k', 'a'] })
  await applyEdit(project, { kind: 'chooseTranscription', transcription: main })
  expect((await shown())[2]).toBe('ka? qat')
  // It has no protoform here, and only one reflex.
  expect((await project.read(standingsOf, project.node))[2]!.standing).toBe('ungrounded')
  await applyEdit(project, { kind: 'removeTranscription', transcription: phonemic })
  expect((await shown())[2]).toBe('qat')
  await expect(applyEdit(project, { kind: 'removeTranscription', transcription: main })).rejects.toThrow(
    'at least one',
  )
  await project.undo()
  expect((await shown())[2]).toBe('ka? qat')
})

test('accepting another proposal leaves the other transcription its own', async () => {
  const { project, shown, run } = await twoWays()
  await applyEdit(project, { kind: 'chooseTranscription', transcription: main })
  await applyEdit(project, { kind: 'accept', set: 3, segments: ['c', 'a'], model: 1 })
  await run(phonemic)
  await applyEdit(project, { kind: 'accept', set: 3, segments: ['k', 'o'], model: 2 })
  expect((await shown())[2]!.split(' ').sort()).toEqual(['ca?', 'kat°', 'ko'])
  await applyEdit(project, { kind: 'chooseTranscription', transcription: main })
  expect((await shown())[2]!.split(' ').sort()).toEqual(['ca', 'ko?', 'qat'])
})

test('a lab run belongs to the transcription that it was queued in', async () => {
  const { project, take, run } = await twoWays()
  await take(toyTable(30).replace('North', 'East').split('\n'), 'more.tsv')
  await run(phonemic)
  const order = { settings: { ...quick, system: 'correspondence' }, seeds: 1, on: 'dev' } as const
  await queueRuns(project, project.node, order)
  await applyEdit(project, { kind: 'chooseTranscription', transcription: main })
  expect(await queueRuns(project, project.node, order)).toEqual([2])
  await runQueue(project, quietJob)
  expect(await project.read(listRuns)).toMatchObject([
    { status: 'failed', reason: expect.stringContaining('Switch to Phonemic') },
    { status: 'done' },
  ])
})

test('removing the spelling leaves the phonemes on their own', async () => {
  const { project, shown } = await twoWays()
  await expect(
    applyEdit(project, { kind: 'renameTranscription', transcription: phonemic, name: ' main' }),
  ).rejects.toThrow('already')
  await applyEdit(project, { kind: 'renameTranscription', transcription: phonemic, name: 'IPA' })
  await applyEdit(project, { kind: 'removeTranscription', transcription: main })
  expect(await shown()).toEqual(['kata° kat°', 'kito° kit°', 'kat°'])
  expect((await summaryOf(project)).transcriptions).toMatchObject([{ name: 'IPA', source: null }])
})

test('models and audits stay with their transcription', async () => {
  const { project, take, run } = await twoWays()
  await take([...table, 'd\tcato\tcat\tcado'])
  await run(phonemic)
  const model = await trainModel(project, project.node, { ...quick, system: 'correspondence' }, quietJob)
  const verdict = { evidence: '', protoform: [], suspicion: 0, candidates: [] }
  await project.store((sql) => saveAudit(sql, { target: 1, transcription: phonemic }, [[{ id: 1 }, verdict]]))
  const inUse = async () => [(await summaryOf(project)).model, await project.read(auditedCount, project.node)]
  expect((await contentOf(project)).sets[2]!.proposal?.segments[0]).toBe('k')
  await applyEdit(project, { kind: 'chooseTranscription', transcription: main })
  expect(await inUse()).toEqual([null, 0])
  await project.undo()
  expect(await inUse()).toEqual([model, 1])
})

test('a model and an audit belong to the transcription that they began in', async () => {
  const { project, take, run } = await twoWays()
  await take(toyTable(30).split('\n'), 'more.tsv')
  await run(phonemic)
  const settings = { ...quick, system: 'correspondence' }
  const inUse = async () => [(await summaryOf(project)).model, await project.read(auditedCount, project.node)]
  for (const work of [trainModel, auditProject]) {
    let switched: Promise<unknown> | undefined
    const progress = () =>
      void (switched ??= applyEdit(project, { kind: 'chooseTranscription', transcription: main }))
    await work(project, project.node, settings, { ...quietJob, progress })
    expect(await inUse()).toEqual([null, 0])
    await project.undo()
  }
  expect(await inUse()).toEqual([1, expect.toSatisfy((count) => count >= 20)])
})

test('the history knows which steps switch the transcription', async () => {
  const { project, type } = await twoWays()
  await type(1, 2, 'kad')
  const switches = (to: 'undo' | number | null) => project.read((sql) => switchesTranscription(sql, to))
  expect(await Promise.all([switches('undo'), switches(2), switches(1), switches(null)])).toEqual([
    false,
    false,
    true,
    true,
  ])
})
