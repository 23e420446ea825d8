// format-1.urform is the sample after a use of every feature, saved in format 1. Neither it nor the facts below may
// change: they stand for the files that users have.
import { hash } from 'node:crypto'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { openAlignment } from '../../src/main/operations/alignment/alignments.ts'
import { listPatterns } from '../../src/main/operations/correspondences/index.ts'
import { comparisonOf, missesIn } from '../../src/main/operations/lab/comparison.ts'
import { runQueue } from '../../src/main/operations/lab/queue.ts'
import { labView } from '../../src/main/operations/lab/view.ts'
import { deriveAll } from '../../src/main/operations/laws/deriving.ts'
import { ReviewDesk } from '../../src/main/operations/review/desk.ts'
import { openReview } from '../../src/main/operations/review/open.ts'
import { auditedCount } from '../../src/main/project/audits.ts'
import { goToStep } from '../../src/main/project/edits/travel.ts'
import { chooseModel, listModels } from '../../src/main/project/models.ts'
import { profileOf } from '../../src/main/project/profiles.ts'
import { Project } from '../../src/main/project/project.ts'
import { historyOf } from '../../src/main/project/queries/steps.ts'
import { transcriptionsOf } from '../../src/main/project/queries/transcriptions.ts'
import { patternQuery } from '../../src/shared/correspondences/contract.ts'
import { contentOf, quietJob } from '../support/projects.ts'
import { spawnHere } from '../support/workers.ts'
import { copyOfFormat1 } from './support.ts'

const path = copyOfFormat1()
let project: Project
beforeAll(() => void (project = Project.open(path)))
afterAll(() => project.close())

/** Of every form in every set, with all that is recorded about it. */
async function digest() {
  const { languages, forms, sets } = await contentOf(project)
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
  expect((await contentOf(project)).bibliography).toMatchObject([{ key: 'Sample' }])
  expect(await project.read(transcriptionsOf)).toMatchObject([
    { name: 'Main' },
    { name: 'Phonemes', source: 1 },
  ])
  expect(await project.read((sql) => profileOf(sql, 6))).toContainEqual({ grapheme: 'ts', output: 't͡s' })
})

test('alignments, proto-sounds, sound laws and the audit are there', async () => {
  expect(await openAlignment(project, 3)).toMatchObject({ kept: true, aside: [false, false, false, true] })
  expect((await listPatterns(project, patternQuery.parse({}))).progress.assigned).toBeGreaterThan(10)
  const [derivations] = await deriveAll(project, [['n', 'o', 'k', 't', 'e']])
  expect(derivations[2].result.join('')).toBe('nɔtte')
  expect(await project.read(auditedCount)).toBe(434)
})

test('a model of each system loads, and proposes what it did', async () => {
  const models = await project.read(listModels)
  expect(models.map(({ settings }) => settings.system).sort()).toEqual([
    'correspondence',
    'crf',
    'edit-lstm',
    'reranked',
    'transformer',
    'urform',
  ])
  for (const { id } of models) {
    await project.store((sql) => chooseModel(sql, id))
    const desk = new ReviewDesk(project, spawnHere, () => undefined)
    const first = async (refresh: boolean) => {
      const view = (await openReview(desk, { set: 1, tried: [], refresh, audited: false }))!
      expect(view).toMatchObject({ model: { id }, stale: false })
      expect(view.unusable).toBeUndefined()
      return view.candidates.find(({ rank }) => rank === 1)!
    }
    const [stored, fresh] = [await first(false), await first(true)]
    expect(fresh.segments).toEqual(stored.segments)
    expect(fresh.scores!.beam).toBeCloseTo(stored.scores!.beam, 1)
    desk.close()
  }
})

test('the lab has its results, and a paused run goes on from its checkpoint', async () => {
  expect(await project.read(labView)).toMatchObject({
    runs: [{ status: 'done' }, { status: 'waiting' }],
    searches: [{ ended: expect.any(String) }],
    equivalences: [{ name: 'Loss of h' }],
  })
  expect((await comparisonOf(project, {})).sections[0].rows[0].cells[0].mean).toBeCloseTo(11 / 43, 3)
  expect((await missesIn(project, 1)).recovered).toContainEqual({ category: 'Sporadic', count: 1 })
  expect(await runQueue(project, { ...quietJob, spawn: spawnHere })).toMatchObject({ ended: [2], failed: [] })
  expect((await project.read(labView)).runs[1].record!.notes).toContain('It resumed from a checkpoint.')
})

test('the history leads back to the empty project, and forward again', async () => {
  const { steps } = await project.read(historyOf)
  expect(steps.filter(({ undone }) => undone)).toHaveLength(1)
  await goToStep(project, null)
  expect((await contentOf(project)).forms).toEqual([])
  await goToStep(project, steps[1].id)
  expect(await digest()).toBe(whole)
})
