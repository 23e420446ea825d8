import { createHash, randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, renameSync, truncateSync, writeFileSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import { freeWeights, obtainWeights, weightsView } from '../../src/main/operations/pretrained/weights.ts'
import { drafts } from '../../src/main/pretrained/cache.ts'
import { releases } from '../../src/main/pretrained/releases.ts'
import { folderOf, isPresent } from '../../src/main/pretrained/store.ts'
import { scratch } from '../support/scratch.ts'
import { mockHub } from './support.ts'

const name = 'flan-t5-small'
const published: Record<string, string> = {
  'config.json': '{}',
  'tokenizer.json': '{"model": 1}',
  'model.safetensors': 'weights '.repeat(50_000),
}
const weights = published['model.safetensors']!
releases[name].files = Object.entries(published).map(([name, text]) => ({
  name,
  bytes: text.length,
  sha256: createHash('sha256').update(text).digest('hex'),
}))

const path = scratch()
let hub: Awaited<ReturnType<typeof mockHub>>
const unwatched = { signal: new AbortController().signal, onProgress: () => undefined }
const download = (watch = {}) => obtainWeights(name, null, { ...unwatched, ...watch })
const serveWeights = (answer: (response: ServerResponse) => unknown) =>
  (hub.answer = (file, response) =>
    file === 'model.safetensors' ? answer(response) : response.end(published[file]))

async function expectRefusal(attempt: Promise<unknown>, message: RegExp) {
  await expect(attempt).rejects.toThrow(message)
  await expect(attempt).rejects.toBeInstanceOf(UserError)
  expect(isPresent(name)).toBe(false)
  expect(drafts()).toEqual([])
}

beforeEach(async () => {
  hub = await mockHub()
  serveWeights((response) => response.end(weights))
  vi.stubEnv('HF_ENDPOINT', `${hub.address}/`)
  vi.stubEnv('URFORM_CACHE', path(randomUUID()))
})
afterEach(() => hub.close())

test('without weights, the size and the ways to get them are known with no request', () => {
  expect(weightsView().models[0]).toMatchObject({ name, bytes: 400_014, present: false })
  expect(() => folderOf(name)).toThrow(/Advanced.*urform weights download flan-t5-small/)
  expect(hub.asked).toEqual([])
})

describe('a download', () => {
  test('counts as present only once it is whole', async () => {
    const seen: [number, boolean][] = []
    expect(await download({ onProgress: (bytes: number) => seen.push([bytes, isPresent(name)]) })).toBe(true)
    expect(seen.at(-1)).toEqual([400_014, false])
    expect(hub.asked).toContain(`/google/flan-t5-small/resolve/${releases[name].revision}/model.safetensors`)
    for (const [file, text] of Object.entries(published))
      expect(readFileSync(join(folderOf(name), file), 'utf8')).toBe(text)
    expect(drafts()).toEqual([])
  })

  test('follows a redirect, as the hub makes for large files', async () => {
    hub.answer = (file, response) =>
      file === 'model.safetensors'
        ? response.writeHead(302, { location: '/blob' }).end()
        : response.end(published[file] ?? weights)
    await download()
    expect(isPresent(name)).toBe(true)
  })

  test.each<[string, (response: ServerResponse) => unknown, RegExp]>([
    ['one changed byte', (response) => response.end(`W${weights.slice(1)}`), /not the published model/],
    ['too few bytes', (response) => response.end(weights.slice(1)), /not the published model/],
    [
      'too many bytes, without end',
      (response) => response.write(weights + weights),
      /not the published model/,
    ],
  ])('keeps nothing after %s', async (_, answer, message) => {
    serveWeights(answer)
    await expectRefusal(download(), message)
  })

  /** Serves the weights from where it is asked to, in pieces of `length`, up to `end`. Gives the bytes asked for. */
  function serveRanges(length = Infinity, end = weights.length): number[] {
    const starts: number[] = []
    serveWeights((response) => {
      const start = Number(/\d+/.exec(response.req.headers.range ?? '0')![0])
      starts.push(start)
      const piece = weights.slice(start, Math.min(start + length, end))
      response.writeHead(start > 0 ? 206 : 200).flushHeaders()
      if (start + piece.length === weights.length) return response.end(piece)
      response.write(piece)
      // The connection breaks once the piece is on the disk.
      return vi
        .waitUntil(() => arrived >= 14 + start + piece.length, 30_000)
        .then(() => response.socket?.end())
    })
    return starts
  }
  let arrived = 0
  const followed = () => download({ onProgress: (bytes: number) => (arrived = bytes) })
  const stored = () => readFileSync(join(folderOf(name), 'model.safetensors'), 'utf8')

  async function breakOff(): Promise<void> {
    arrived = 0
    serveRanges(Infinity, 1000)
    await expect(followed()).rejects.toThrow(/broke off.* goes on from where it stopped/)
    expect(isPresent(name)).toBe(false)
  }

  test('goes on by itself after a break', async () => {
    arrived = 0
    const starts = serveRanges(150_000)
    await followed()
    expect([starts, stored() === weights]).toEqual([[0, 150_000, 300_000], true])
  })

  test.each<[string, (draft: string) => unknown, number[]]>([
    ['a break', () => undefined, [1000]],
    ['a killed process', (draft) => renameSync(draft, draft.replace(/paused_\d+$/, '999999999')), [1000]],
    ['damage', (draft) => writeFileSync(join(draft, 'model.safetensors'), 'x'.repeat(1000)), [1000, 0]],
  ])('is taken up by the next try after %s', async (_, change, expected) => {
    await breakOff()
    change(drafts()[0]!)
    hub.asked.length = 0
    const starts = serveRanges()
    await download()
    expect([starts, hub.asked.length]).toEqual([expected, expected.length])
    expect([stored() === weights, drafts()]).toEqual([true, []])
  })

  test('outlasts a refusal and a sign-in page, and ends on a server that knows no ranges', async () => {
    await breakOff()
    serveWeights((response) => response.writeHead(503).end())
    await expect(download()).rejects.toThrow(/HTTP 503/)
    serveWeights((response) => response.end('<h1>Sign in</h1>'))
    await expect(download()).rejects.toThrow(UserError)
    expect(weightsView().items).toMatchObject([{ id: 'unfinished', bytes: 1014 }])
    serveWeights((response) => response.end(weights))
    await download()
    expect(stored() === weights).toBe(true)
  })

  test('says what else to do when nothing answers', async () => {
    hub.answer = (_, response) => response.destroy()
    await expectRefusal(download(), /Cannot reach 127.*internet connection.*from a folder/)
  })

  test('can be cancelled while the server is silent', async () => {
    serveWeights((response) => response.write('wei'))
    const controller = new AbortController()
    const onProgress = (bytes: number) => bytes === 17 && setImmediate(() => controller.abort())
    expect(await download({ signal: controller.signal, onProgress })).toBe(false)
    expect(isPresent(name)).toBe(false)
    expect(drafts()).toEqual([])
  })

  test('names a cache that cannot be written', async () => {
    vi.stubEnv('URFORM_CACHE', path('a file', ''))
    await expectRefusal(download(), /Cannot write .*a file/)
  })

  test('repairs a model whose file was cut short', async () => {
    await download()
    truncateSync(join(folderOf(name), 'model.safetensors'), 10)
    expect(isPresent(name)).toBe(false)
    await download()
    expect(isPresent(name)).toBe(true)
  })
})

describe('a folder', () => {
  function folderWith(files: Record<string, string>): string {
    const folder = path(randomUUID())
    mkdirSync(folder)
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text)
    return folder
  }
  const take = (folder: string) => obtainWeights(name, folder, unwatched)
  const tampered = { ...published, 'model.safetensors': weights.toUpperCase() }

  test('is copied with no request, and outlives the copy', async () => {
    const folder = folderWith(published)
    await take(folder)
    expect(isPresent(name)).toBe(true)
    expect(await freeWeights(name)).toMatchObject({ bytes: 400_014 })
    expect(isPresent(name)).toBe(false)
    expect(readFileSync(join(folder, 'model.safetensors'), 'utf8')).toBe(weights)
    expect(hub.asked).toEqual([])
  })

  test('is refused if it is absent, lacks a file or holds another model', async () => {
    await expectRefusal(take(path('nowhere')), /There is no folder/)
    await expectRefusal(take(folderWith({ 'config.json': '{}' })), /lacks tokenizer.json, model.safetensors/)
    await expectRefusal(take(folderWith(tampered)), /model.safetensors is damaged/)
  })

  test('that is refused leaves the present model as it was', async () => {
    await download()
    await expect(take(folderWith(tampered))).rejects.toThrow(UserError)
    expect(readFileSync(join(folderOf(name), 'model.safetensors'), 'utf8')).toBe(weights)
  })
})
