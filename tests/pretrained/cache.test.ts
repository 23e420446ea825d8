import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { openReview } from '../../src/main/operations/review/open.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { newDraft, shelf } from '../../src/main/pretrained/cache.ts'
import { contents, free } from '../../src/main/pretrained/contents.ts'
import { keep, recall } from '../../src/main/pretrained/tuned.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import type { Spawn } from '../../src/main/workers/protocol.ts'
import { contract } from '../../src/shared/contract.ts'
import { toyTable } from '../support/family.ts'
import { projectOf, quick, quietJob, spawn } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const path = scratch()
const bytes = Buffer.from('abc')
beforeEach(() => void vi.stubEnv('URFORM_CACHE', path(randomUUID())))

test('tuned weights come back by their SHA-256', () => {
  const hash = keep(bytes)
  expect(hash).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad')
  expect(recall(hash)).toEqual(bytes)
  expect(contents()).toMatchObject([{ id: hash, kind: 'tuned', bytes: 3 }])
})

test('damaged or freed weights are refused with the reason', async () => {
  const hash = keep(bytes)
  writeFileSync(join(shelf('tuned'), hash), 'abd')
  expect(() => recall(hash)).toThrow(/weights are damaged.*train it again/)
  await free(hash)
  expect(() => recall(hash)).toThrow(/not on this computer.*proposals remain/)
})

test('a path is not taken for a hash or an item', async () => {
  keep(bytes)
  const other = join(shelf('tuned'), 'notes.txt')
  writeFileSync(other, 'mine')
  for (const id of ['notes.txt', '../tuned/notes.txt', '..', '']) {
    expect(() => recall(id)).toThrow(/record of this model/)
    await expect(free(id)).rejects.toThrow(/holds no/)
  }
  expect(existsSync(other)).toBe(true)
})

test('what a crash left behind is listed and can be freed', async () => {
  writeFileSync(join(newDraft('pretrained'), 'model.safetensors'), 'half')
  expect(contents()).toMatchObject([{ id: 'unfinished', bytes: 4 }])
  await free('unfinished')
  expect(contents()).toEqual([])
})

test('tuned weights whose writer was killed are listed as unfinished, and can be freed', async () => {
  const killed = `import fs from 'node:fs'
    fs.renameSync = () => process.kill(process.pid, 'SIGKILL')
    const { keep } = await import(${JSON.stringify(new URL('../../src/main/pretrained/tuned.ts', import.meta.url))})
    keep(Buffer.from('half'))`
  spawnSync(process.execPath, ['--input-type=module', '-e', killed])
  expect(contents()).toMatchObject([{ id: 'unfinished', bytes: 4 }])
  await free('unfinished')
  expect(readdirSync(shelf('tuned'))).toEqual([])
})

test('Review shows the stored proposals while a model cannot be loaded, and then recovers', async () => {
  const project = await projectOf(toyTable(30, { blank: (index) => index < 2 }))
  await trainModel(project, project.node, { ...quick, system: 'correspondence' }, quietJob)
  let gone = true
  const withoutCache: Spawn = (listener) => {
    const child = spawn(listener)
    const failure = { ok: false, message: 'The weights are gone.', forUser: true } as const
    return { ...child, send: (request) => (gone ? listener.message(failure) : child.send(request)) }
  }
  project.pool = new WorkerPool(withoutCache)
  const open = async () =>
    (await openReview(project, project.node, contract['review.open'].argument.parse({ set: 1 })))!
  try {
    const without = await open()
    gone = false
    const restored = await open()
    expect([without.unusable, restored.unusable]).toEqual(['The weights are gone.', undefined])
    expect(without.candidates[0]).toMatchObject({ rank: 1, scores: null })
    expect(without.candidates.map(({ segments }) => segments)).toEqual(
      restored.candidates.map(({ segments }) => segments),
    )
  } finally {
    await project.close()
  }
})
