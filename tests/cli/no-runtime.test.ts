import { pathToFileURL } from 'node:url'
import { expect, test, vi } from 'vitest'
import { toyTable } from '../support/family.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()
const withoutRuntime = `import { registerHooks } from 'node:module'
  registerHooks({ resolve: (name, context, next) => next(name.replace('onnxruntime-node', 'absent'), context) })`

test('where ONNX Runtime does not load, a network is refused with the reason, and the counting model works', () => {
  vi.stubEnv('NODE_OPTIONS', `--import=${pathToFileURL(file('hook.mjs', withoutRuntime))}`)
  const table = file('toy.tsv', toyTable(24, { blank: (index) => index === 0 }))
  const reconstruct = ['reconstruct', table, '--proto', 'Proto', '--out', file('out.tsv')]
  expect(urform(...reconstruct)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Network models cannot run on this computer.*"correspondence".*\n$/),
  })
  expect(urform(...reconstruct, '--system', 'correspondence').status).toBe(0)
})
