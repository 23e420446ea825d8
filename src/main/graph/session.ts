import { availableParallelism } from 'node:os'
import runtime from 'onnxruntime-node'
import type { DeviceChoice } from '../../core/training.ts'
import { serialize } from './onnx.ts'
import type { Tensor } from './tensor.ts'

export type Device = Exclude<DeviceChoice, 'auto'>

/** The contents of a tensor, in row-major order. */
export interface Values<Data = Float32Array | Int32Array> {
  data: Data
  shape: readonly number[]
}

export type Feeds = Readonly<Record<string, Values>>

/** Small graphs gain nothing from more threads than this. */
const maxThreads = 4

/** A graph with float outputs, compiled for a device. Running it blocks the thread. */
export class Session<Output extends string = string> {
  private readonly compiled: runtime.InferenceSession

  private constructor(compiled: runtime.InferenceSession) {
    this.compiled = compiled
  }

  static async open<Output extends string>(
    outputs: Readonly<Record<Output, Tensor>>,
    device: Device,
  ): Promise<Session<Output>> {
    // Failures arrive as exceptions; the logs would only repeat them on standard error.
    runtime.env.logLevel = 'fatal'
    const compiled = await runtime.InferenceSession.create(serialize(outputs, device !== 'webgpu'), {
      executionProviders: [device],
      intraOpNumThreads: Math.min(availableParallelism(), maxThreads),
      // A memory pattern is one huge allocation, which Electron's allocator answers by ending the process.
      enableMemPattern: false,
      logSeverityLevel: 4,
      // A brief spin bridges the gap between operations; an endless one halves the speed on a busy computer.
      extra: { session: { set_denormal_as_zero: '1', intra_op: { spin_duration_us: '100' } } },
    })
    return new Session(compiled)
  }

  /** Computes every output. Feeds that the graph does not use are ignored. */
  async run(feeds: Feeds): Promise<Record<Output, Values<Float32Array>>> {
    const inputs = this.compiled.inputNames.map((name) => {
      const values = feeds[name]
      if (!values) throw new Error(`The input ${name} was not fed`)
      const type = values.data instanceof Float32Array ? 'float32' : 'int32'
      return [name, new runtime.Tensor(type, values.data, values.shape)]
    })
    const results = await this.compiled.run(Object.fromEntries(inputs))
    return Object.fromEntries(
      Object.entries(results).map(([name, { data, dims }]) => [name, { data, shape: dims }]),
    ) as Record<Output, Values<Float32Array>>
  }

  /** Frees the session's memory now rather than at some later garbage collection. */
  async close(): Promise<void> {
    await this.compiled.release()
  }
}

export function vector<Data extends Float32Array | Int32Array>(data: Data): Values<Data> {
  return { data, shape: [data.length] }
}

export function scalar(value: number): Values<Float32Array> {
  return { data: Float32Array.of(value), shape: [] }
}
