import { failureOf } from '../../core/errors.ts'
import { useTones } from '../../core/tones/declared.ts'
import type { Call, Message } from './protocol.ts'

/** Each service is a module whose `serve` makes its tasks. A worker loads only the one that it is asked for. */
const services = {
  models: () => import('../models/service.ts'),
  analysis: () => import('../analysis/service.ts'),
  cognates: () => import('../analysis/cognates/service.ts'),
  finds: () => import('../analysis/finds/service.ts'),
  prediction: () => import('../analysis/prediction/service.ts'),
  formats: () => import('../formats/service.ts'),
  book: () => import('../formats/dictionary/service.ts'),
  integrity: () => import('../project/integrity.ts'),
}

export type Service = keyof typeof services
type Tasks<Of extends Service> = ReturnType<Awaited<ReturnType<(typeof services)[Of]>>['serve']>
export type Task<Of extends Service> = keyof Tasks<Of> & string
export type Input<Of extends Service, Name extends Task<Of>> = Tasks<Of>[Name] extends (
  input: infer Taken,
) => unknown
  ? Taken
  : never
export type Output<Of extends Service, Name extends Task<Of>> = Tasks<Of>[Name] extends (
  input: never,
) => infer Given
  ? Awaited<Given>
  : never

/** A worker's side of the protocol. */
export function answerer(send: (message: Message) => void): (call: Call) => Promise<void> {
  let tasks: Record<string, (input: never) => unknown> | undefined
  return async ({ service, task, input, tones }) => {
    try {
      tasks ??= (await services[service as Service]()).serve(send)
      useTones(tones)
      send({ ok: true, value: await tasks[task]!(input as never) })
    } catch (error) {
      send(failureOf(error))
    }
  }
}
