// format-1.urform is the sample after a use of every feature, saved in format 1. Neither it nor the facts below may
// change: they stand for the files that users have.
import { hash } from 'node:crypto'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { readInput } from '../../src/main/operations/import/input.ts'
import { openInWorkbench } from '../support/workbench.ts'
import { copyOfFormat1 } from './support.ts'

const path = copyOfFormat1()
let opened: Awaited<ReturnType<typeof openInWorkbench>>
const ask = (name: string, argument?: unknown) => opened.ask(name, argument)
beforeAll(async () => void (opened = await openInWorkbench(path)))
afterAll(() => opened.close())

/** As a command reads it, for which the window must let go of it. */
async function content() {
  await opened.close()
  const { dataset } = await readInput(path, {})
  opened = await openInWorkbench(path)
  return dataset
}

/** Of every form in every set, with all that is recorded about it. */
async function digest() {
  const { languages, forms, sets } = await content()
  const rows = sets.map(({ code, gloss, note, deferred, extra, members }) => [
    [code, gloss, note, deferred, extra],
    members.map(({ form, morpheme, doubtful, exception, status, alignment }) => {
      const { language, text, segments, source, note, loan, origin, originDetail } = forms[form]
      return [
        languages[language].name,
        text,
        segments,
        source,
        note,
        loan,
        origin,
        originDetail,
        morpheme,
        doubtful,
        exception,
        status,
        alignment,
      ]
    }),
  ])
  return `${sets.length} sets, ${forms.length} forms, ${hash('sha256', JSON.stringify(rows)).slice(0, 16)}`
}
const whole = '494 sets, 2656 forms, 23577ab36ad12c9c'

test('the lexicon is whole', async () => {
  expect(await digest()).toBe(whole)
  expect((await content()).bibliography).toMatchObject([{ key: 'Sample' }])
  expect((await ask('app.state')).project.transcriptions).toMatchObject([
    { name: 'Main' },
    { name: 'Phonemes', source: 1 },
  ])
  expect(await ask('profile.get', { language: 6 })).toContainEqual({ grapheme: 'ts', output: 't͡s' })
})

test('alignments, proto-sounds, sound laws and the audit are there', async () => {
  expect(await ask('alignment.open', 3)).toMatchObject({ kept: true, aside: [false, false, false, true] })
  expect((await ask('correspondences.patterns', {})).progress.assigned).toBeGreaterThan(10)
  const [derivations] = await ask('laws.derive', { protoforms: [['n', 'o', 'k', 't', 'e']] })
  expect(derivations[2].result.join('')).toBe('nɔtte')
  expect((await ask('review.counts')).audited).toBe(434)
})

test('a model of each system loads, and proposes what it did', async () => {
  const models = await ask('models.list')
  expect(models.map(({ settings }) => settings.system).sort()).toEqual([
    'correspondence',
    'crf',
    'edit-lstm',
    'reranked',
    'transformer',
    'urform',
  ])
  for (const { id, settings } of models) {
    await ask('models.use', id)
    const first = async (refresh: boolean) => {
      const view = await ask('review.open', { set: 1, refresh })
      expect(view).toMatchObject({ model: { id }, stale: false })
      expect(view.unusable).toBeUndefined()
      return view.candidates.find(({ rank }) => rank === 1)
    }
    const [stored, fresh] = [await first(false), await first(true)]
    expect(fresh.segments).toEqual(stored.segments)
    // A counting model keeps only its sets, and counts them in today's way.
    const tolerance = settings.system === 'correspondence' ? 0.2 : 0.05
    expect(Math.abs(fresh.scores.beam - stored.scores.beam)).toBeLessThan(tolerance)
  }
})

test('a model can be updated', async () => {
  const { id } = (await ask('models.list')).find(({ settings }) => settings.system === 'crf')
  await ask('models.use', id)
  await ask('models.update')
  await expect.poll(async () => (await ask('job.state')).status, { timeout: 170_000 }).not.toBe('running')
  expect(await ask('job.state')).toMatchObject({ status: 'done' })
  const { model, candidates } = await ask('review.open', { set: 1 })
  expect([model.id > id, candidates.some(({ rank }) => rank === 1)]).toEqual([true, true])
})

test('the history leads back to the empty project, and forward again', async () => {
  const { steps } = await ask('history.steps')
  expect(steps.filter(({ undone }) => undone)).toHaveLength(1)
  await ask('history.goTo', null)
  expect((await content()).forms).toEqual([])
  await ask('history.goTo', steps[1].id)
  expect(await digest()).toBe(whole)
})

test('the lab has its results, and a paused run goes on from its checkpoint', async () => {
  expect(await ask('lab.view')).toMatchObject({
    runs: [{ status: 'done' }, { status: 'waiting' }],
    searches: [{ ended: expect.any(String) }],
    equivalences: [{ name: 'Loss of h' }],
  })
  expect((await ask('lab.compare', {})).sections[0].rows[0].cells[0].mean).toBeCloseTo(11 / 43, 3)
  expect((await ask('lab.misses', 1)).recovered).toContainEqual({ category: 'Sporadic', count: 1 })
  // The run began with this set's last column, which is set aside. Without it the data differ, and it starts again.
  await ask('lexicon.edit', { kind: 'releaseAlignment', set: 3 })
  await ask('lab.start')
  await expect.poll(async () => (await ask('job.state')).status, { timeout: 170_000 }).not.toBe('running')
  const [, resumed] = (await ask('lab.view')).runs
  expect(resumed.status).toBe('done')
  expect(resumed.record.notes).toContain('It resumed from a checkpoint.')
})
