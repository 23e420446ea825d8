import { expect, test, vi } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import { dispatch } from '../../src/main/desktop/dispatch.ts'
import type { Handlers } from '../../src/shared/contract.ts'

const only = (train: unknown) => ({ 'models.train': train }) as Handlers

test('a handler gets its argument with the defaults filled in', async () => {
  const reply = await dispatch(
    only((settings: unknown) => settings),
    'models.train',
    { effort: 'quick' },
  )
  expect(reply).toEqual({ ok: true, value: { system: 'urform', effort: 'quick', seed: 1, device: 'auto' } })
})

test.each([
  ['models.train', { effort: 'heroic' }],
  ['models.train', { path: 'elsewhere' }],
  ['constructor', undefined],
  [7, undefined],
])('%s with %j reaches no handler', async (name, argument) => {
  const train = vi.fn()
  expect(await dispatch(only(train), name, argument)).toMatchObject({ ok: false })
  expect(train).not.toHaveBeenCalled()
})

test('a refusal reaches the window in its own words', async () => {
  const refuse = () => Promise.reject(new UserError('No project is open.'))
  expect(await dispatch(only(refuse), 'models.train', {})).toEqual({
    ok: false,
    forUser: true,
    message: 'No project is open.',
  })
})
