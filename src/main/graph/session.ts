import type * as onnx from 'onnxruntime-node'
import type { Device } from '../../core/training/settings.ts'
import { threads } from './cores.ts'
import { serialize } from './onnx.ts'
import { multiply } from './operations.ts'
import { runtime } from './runtime.ts'
import { input, type Tensor } from './tensor.ts'

export type { Device }

// Otherwise the runtime reports each session to its makers over the network. It reads this when the first one opens.
process.env.ORT_DISABLE_TELEMETRY = '1'

/** The contents of a tensor, in row-major order. */
export interface Values<Data = Float32Array | Int32Array> {
  data: Data
  shape: readonly number[]
}

export type Feeds = Readonly<Record<string, Values>>

/** Vectors that one run hands to the next. With WebGPU they lie on the card, and only `Session.read` gets at them. */
export type Carried<Name extends string> = Readonly<Record<Name, onnx.Tensor>>

/** In a graph that carries, an output named `next.x` is what the input `x` is to be in the next run. */
const carriedPrefix = 'next.'

/** A graph with float outputs, compiled for a device. Running it blocks the thread. */
export class Session<Output extends string = string> {
  private compiled: onnx.InferenceSession
  private threads = threads()
  private readonly recompile: (() => Promise<onnx.InferenceSession>) | undefined
  private readonly device: Device
  private copier: Promise<Session<'copy'>> | undefined

  private constructor(compiled: onnx.InferenceSession, device: Device, recompile: Session['recompile']) {
    this.compiled = compiled
    this.recompile = recompile
    this.device = device
  }

  /**
   * A graph that `carries` is for `advance`, and any other for `run`. One that `adapts` is compiled anew when the
   * process gets another share of the cores.
   */
  static async open<Output extends string>(
    outputs: Readonly<Record<Output, Tensor>>,
    device: Device,
    { carries = false, adapts = false } = {},
  ): Promise<Session<Output>> {
    // Failures arrive as exceptions; the logs would only repeat them on standard error.
    runtime.env.logLevel = 'fatal'
    const carried = Object.keys(outputs).filter((name) => name.startsWith(carriedPrefix))
    const compile = (): Promise<onnx.InferenceSession> =>
      runtime.InferenceSession.create(serialize(outputs, device !== 'webgpu'), {
        executionProviders: [device],
        intraOpNumThreads: threads(),
        // A memory pattern is one huge allocation, which Electron's allocator answers by ending the process.
        enableMemPattern: false,
        logSeverityLevel: 4,
        // A brief spin bridges the gap between operations; an endless one halves the speed on a busy computer.
        extra: {
          session: { set_denormal_as_zero: '1', intra_op: { spin_duration_us: '100' } },
          // It would undo what `matmul` arranges, which is right only for a card.
          ...(device === 'cpu' && { optimization: { disable_specified_optimizers: 'GemmTransposeFusion' } }),
        },
        // The binding can leave a tensor on the card with WebGPU alone.
        ...(device === 'webgpu' &&
          carries && {
            preferredOutputLocation: Object.fromEntries(carried.map((name) => [name, 'gpu-buffer' as const])),
          }),
      })
    return new Session(await compile(), device, adapts ? compile : undefined)
  }

  /** Computes every output. Feeds that the graph does not use are ignored. */
  async run(feeds: Feeds): Promise<Record<Output, Values<Float32Array>>> {
    return Object.fromEntries(
      Object.entries(await this.compute(feeds, {})).map(([name, { data, dims }]) => [
        name,
        { data, shape: dims },
      ]),
    ) as Record<Output, Values<Float32Array>>
  }

  /** Runs a graph whose outputs are `loss` and the next value of each carried vector. It uses `before` up. */
  async advance<Name extends string>(
    before: Carried<Name>,
    feeds: Feeds,
  ): Promise<{ after: Carried<Name>; loss: number }> {
    const results = await this.compute(feeds, before)
    discard(before)
    const after = Object.keys(before).map((name) => [name, results[carriedPrefix + name]])
    return { after: Object.fromEntries(after) as Carried<Name>, loss: Number(results.loss?.data[0]) }
  }

  async read<Name extends string>(carried: Carried<Name>): Promise<Record<Name, Float32Array>> {
    const vectors: Record<string, unknown> = {}
    for (const [name, kept] of Object.entries<onnx.Tensor>(carried)) {
      if (kept.location === 'cpu') vectors[name] = kept.data
      else {
        // Only a graph's output can leave the card.
        this.copier ??= Session.open({ copy: multiply(input('kept', [null]), input('one', [])) }, this.device)
        vectors[name] = (await (await this.copier).compute({ one: scalar(1) }, { kept })).copy?.data
      }
    }
    return vectors as Record<Name, Float32Array>
  }

  /** Frees the session's memory now rather than at some later garbage collection. */
  async close(): Promise<void> {
    await (await this.copier)?.close()
    await this.compiled.release()
  }

  private async compute(feeds: Feeds, carried: Carried<string>): Promise<onnx.InferenceSession.ReturnType> {
    if (this.recompile && this.threads !== threads()) {
      const outdated = this.compiled
      this.threads = threads()
      this.compiled = await this.recompile()
      await outdated.release()
    }
    const inputs = this.compiled.inputNames.map((name) => {
      if (carried[name]) return [name, carried[name]]
      const values = feeds[name]
      if (!values) throw new Error(`The input ${name} was not fed`)
      const type = values.data instanceof Float32Array ? 'float32' : 'int32'
      return [name, new runtime.Tensor(type, values.data, values.shape)]
    })
    return this.compiled.run(Object.fromEntries(inputs))
  }
}

export function carry<Name extends string>(vectors: Readonly<Record<Name, Float32Array>>): Carried<Name> {
  const tensors = Object.entries<Float32Array>(vectors).map(([name, data]) => [
    name,
    new runtime.Tensor(data),
  ])
  return Object.fromEntries(tensors) as Carried<Name>
}

/** Frees what lies on the card. */
export function discard(carried: Carried<string>): void {
  for (const tensor of Object.values(carried)) if (tensor.location === 'gpu-buffer') tensor.dispose()
}

export function vector<Data extends Float32Array | Int32Array>(data: Data): Values<Data> {
  return { data, shape: [data.length] }
}

export function scalar(value: number): Values<Float32Array> {
  return { data: Float32Array.of(value), shape: [] }
}
