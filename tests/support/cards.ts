import runtime from 'onnxruntime-node'
import { vi } from 'vitest'

/** Lets every card work, by computing on the CPU. `beforeRun` hears of each run, and may throw. */
export function imitateCards(beforeRun: (provider: string) => void = () => {}) {
  const create = runtime.InferenceSession.create.bind(runtime.InferenceSession)
  vi.spyOn(runtime.InferenceSession, 'create').mockImplementation(async (model, options) => {
    const session = await create(model, { ...options, executionProviders: ['cpu'] })
    const run = session.run.bind(session)
    session.run = async (feeds) => {
      beforeRun(options.executionProviders[0])
      return run(feeds)
    }
    return session
  })
}
