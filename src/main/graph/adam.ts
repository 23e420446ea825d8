import { gradients } from './gradients.ts'
import { add, concat, divide, multiply, reshape, sqrt, subtract } from './operations.ts'
import type { Parameters } from './parameters.ts'
import { carry, discard, scalar, Session, type Carried, type Device, type Feeds } from './session.ts'
import { input, type Tensor } from './tensor.ts'

/** All that `Adam` knows between steps. It is never changed in place, so it can be kept, saved and shared. */
export interface AdamState {
  weights: Float32Array
  moment: Float32Array
  square: Float32Array
  steps: number
}

/** An `AdamState` where the device keeps it, for a series of steps. */
export interface HeldState {
  vectors: Carried<Exclude<keyof AdamState, 'steps'>>
  steps: number
}

export interface AdamSettings {
  betas: readonly [number, number]
  epsilon: number
  /** An L2 penalty on every weight, added to the gradient. */
  weightDecay: number
}

type AdamOutput = `next.${Exclude<keyof AdamState, 'steps'>}` | 'loss'

/** Plain Adam (Kingma & Ba 2015). It holds no state, so graphs of the same parameters can take turns. */
export class Adam {
  private readonly session: Session<AdamOutput>
  private readonly settings: AdamSettings

  private constructor(session: Session<AdamOutput>, settings: AdamSettings) {
    this.session = session
    this.settings = settings
  }

  /** The state before the first step. */
  static start(weights: Float32Array): AdamState {
    const zeros = new Float32Array(weights.length)
    return { weights, moment: zeros, square: zeros, steps: 0 }
  }

  /** Prepares to lower `loss`, a single number. */
  static async open(
    { loss, parameters }: { loss: Tensor; parameters: Parameters },
    settings: AdamSettings,
    device: Device,
  ): Promise<Adam> {
    const { betas, weightDecay } = settings
    const raw = flatGradient(loss, parameters)
    const gradient = weightDecay > 0 ? add(raw, multiply(parameters.weights, weightDecay)) : raw
    const moment = toward(input('moment', [parameters.size]), gradient, 1 - betas[0])
    const square = toward(input('square', [parameters.size]), multiply(gradient, gradient), 1 - betas[1])
    const descent = multiply(divide(moment, add(sqrt(square), input('epsilon', []))), input('stepSize', []))
    const outputs = {
      loss,
      'next.weights': subtract(parameters.weights, descent),
      'next.moment': moment,
      'next.square': square,
    }
    return new Adam(await Session.open(outputs, device, { carries: true }), settings)
  }

  static hold({ steps, ...vectors }: AdamState): HeldState {
    return { vectors: carry(vectors), steps }
  }

  /** Fetches a state from the device, and uses it up. */
  async release({ vectors, steps }: HeldState): Promise<AdamState> {
    const fetched = await this.session.read(vectors)
    discard(vectors)
    return { ...fetched, steps }
  }

  /** Learns from one batch, and uses `held` up. The loss is that before the update. */
  async advance(
    held: HeldState,
    batch: Feeds,
    learningRate: number,
  ): Promise<{ held: HeldState; loss: number }> {
    const { betas, epsilon } = this.settings
    const steps = held.steps + 1
    const unbiasing = Math.sqrt(1 - betas[1] ** steps)
    const { after, loss } = await this.session.advance(held.vectors, {
      ...batch,
      epsilon: scalar(epsilon * unbiasing),
      stepSize: scalar((learningRate * unbiasing) / (1 - betas[0] ** steps)),
    })
    return { held: { vectors: after, steps }, loss }
  }

  /** A single step, for a state that is needed at once. */
  async step(
    state: AdamState,
    batch: Feeds,
    learningRate: number,
  ): Promise<{ state: AdamState; loss: number }> {
    const { held, loss } = await this.advance(Adam.hold(state), batch, learningRate)
    return { state: await this.release(held), loss }
  }

  async close(): Promise<void> {
    await this.session.close()
  }
}

export function toward(from: Tensor, to: Tensor, share: Tensor | number): Tensor {
  return add(from, multiply(subtract(to, from), share))
}

/** The gradient of `loss`, laid out as the weights are. */
export function flatGradient(loss: Tensor, parameters: Parameters): Tensor {
  return concat(
    gradients(loss, parameters.tensors).map((part) => reshape(part, [-1])),
    0,
  )
}
