import { createPinia, setActivePinia } from 'pinia'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { effectScope, ref } from 'vue'
import { useAnswer } from '../../src/renderer/app/answers.ts'
import { useMessages } from '../../src/renderer/app/messages.ts'
import { useWorkspace } from '../../src/renderer/app/workspace.ts'
import type { AppState } from '../../src/shared/workspace/contract.ts'

// It needs a document.
vi.mock('../../src/renderer/typing/unsaved.ts', () => ({}))

beforeEach(() => {
  vi.useFakeTimers()
  setActivePinia(createPinia())
})
afterEach(() => vi.useRealTimers())

const flush = () => vi.advanceTimersByTimeAsync(0)

async function announce(revision: number, path = 'first.urform') {
  useWorkspace().state = { project: { path, revision, languages: [], node: { proto: null } } } as AppState
  await flush()
}

/** An answer whose requests stay open until the test settles them. */
async function asking(debounce?: number) {
  await announce(0)
  const [search, shown] = [ref('a'), ref(true)]
  const requests: { search: string; resolve(answer: string): void; reject(error: Error): void }[] = []
  const scope = effectScope()
  const answer = scope.run(() =>
    useAnswer(
      (search) => new Promise<string>((resolve, reject) => requests.push({ search, resolve, reject })),
      {
        argument: () => search.value,
        isShown: () => shown.value,
        debounce,
      },
    ),
  )!
  const reply = async (text: string) => {
    requests.at(-1)!.resolve(text)
    await flush()
  }
  await flush()
  return { answer, search, shown, requests, scope, reply }
}

test('changes during a request lead to one more, with the latest argument', async () => {
  const { answer, search, requests, reply } = await asking()
  await announce(1)
  await announce(2)
  search.value = 'ab'
  await flush()
  expect(requests).toHaveLength(1)
  await reply('old')
  expect(answer.value).toBe('old')
  await reply('new')
  expect([answer.value, ...requests.map(({ search }) => search)]).toEqual(['new', 'a', 'ab'])
})

test('nothing is asked while hidden, or once the component is gone', async () => {
  const { answer, shown, requests, scope, reply } = await asking()
  await reply('kept')
  shown.value = false
  await announce(1)
  expect([answer.value, requests.length]).toEqual(['kept', 1])
  shown.value = true
  await flush()
  expect(requests).toHaveLength(2)
  await announce(2)
  scope.stop()
  await reply('last')
  expect(requests).toHaveLength(2)
})

test('a failure is shown, and leaves the last answer', async () => {
  const { answer, requests, reply } = await asking()
  await reply('kept')
  const refreshed = answer.refresh()
  await flush()
  requests[1]!.reject(new Error('No such set'))
  await refreshed
  expect([answer.value, useMessages().current]).toEqual(['kept', { kind: 'error', text: 'No such set' }])
})

test('an answer about one project is never shown for another', async () => {
  const { answer, reply } = await asking()
  await reply('first')
  await announce(1)
  await announce(1, 'second.urform')
  await reply('first, late')
  expect(answer.value).toBeUndefined()
  await reply('second')
  expect(answer.value).toBe('second')
})

test('a costly question is asked at once, and again only after the changes have stopped', async () => {
  const { requests, reply } = await asking(100)
  await reply('first')
  for (const revision of [1, 2]) {
    await announce(revision)
    await vi.advanceTimersByTimeAsync(99)
  }
  expect(requests).toHaveLength(1)
  await vi.advanceTimersByTimeAsync(1)
  expect(requests).toHaveLength(2)
})

test('a request that fails because its project was closed shows no error', async () => {
  const { requests } = await asking()
  useWorkspace().state = { project: null } as AppState
  requests[0]!.reject(new Error('Cancelled.'))
  await flush()
  expect(useMessages().current).toBeNull()
})
