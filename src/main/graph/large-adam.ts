import { type AdamSettings, biasCorrected } from './adam.ts'
import { gradients } from './gradients.ts'
import type { NamedValues } from './safetensors.ts'
import { Session, type Device, type Feeds, type Values } from './session.ts'
import type { Tensor } from './tensor.ts'

/** Each step changes it in place. */
export interface LargeAdamState {
  weights: NamedValues
  moment: NamedValues
  square: NamedValues
  steps: number
}

export interface LargeAdamSettings extends Required<
  Pick<AdamSettings, 'betas' | 'epsilon' | 'weightDecay' | 'clipNorm'>
> {
  /** What the learning rate is multiplied by for a tensor, if not by 1. */
  rateFactors: Readonly<Record<string, number>>
}

/**
 * AdamW for models too large for `Adam`, whose state is one vector that every step copies. Here the graph gives only
 * the gradients, and each tensor is updated in place.
 */
export class LargeAdam {
  private readonly session: Session
  private readonly settings: LargeAdamSettings

  private constructor(session: Session, settings: LargeAdamSettings) {
    this.session = session
    this.settings = settings
  }

  /** The state before the first step. It takes `weights` over. */
  static start(weights: NamedValues): LargeAdamState {
    const zeros = (): NamedValues => mapValues(weights, (data) => new Float32Array(data.length))
    return { weights, moment: zeros(), square: zeros(), steps: 0 }
  }

  /** Prepares to lower `loss`, a single number. Each variable is an input, under the name of its weights. */
  static async open(
    { loss, variables }: { loss: Tensor; variables: Readonly<Record<string, Tensor>> },
    settings: LargeAdamSettings,
    device: Device,
  ): Promise<LargeAdam> {
    const names = Object.keys(variables)
    const slopes = gradients(loss, Object.values(variables)).map((slope, at) => [`slope.${names[at]}`, slope])
    return new LargeAdam(await Session.open({ loss, ...Object.fromEntries(slopes) }, device), settings)
  }

  /** Learns from one batch, given in parts whose losses add up. The loss is that before the update. */
  async step(state: LargeAdamState, parts: readonly Feeds[], learningRate: number): Promise<number> {
    const totals: NamedValues = {}
    for (const part of parts) {
      for (const [name, values] of Object.entries(await this.session.run({ ...part, ...state.weights }))) {
        if (totals[name]) addTo(totals[name].data, values.data)
        else totals[name] = values
      }
    }
    const { clipNorm, rateFactors } = this.settings
    const names = Object.keys(state.weights)
    const norm = Math.sqrt(names.reduce((sum, name) => sum + squaredNorm(dataOf(totals, `slope.${name}`)), 0))
    state.steps++
    for (const name of names) {
      const rate = learningRate * (rateFactors[name] ?? 1)
      this.update(state, name, dataOf(totals, `slope.${name}`), Math.min(1, clipNorm / norm), rate)
    }
    return dataOf(totals, 'loss')[0] ?? NaN
  }

  async close(): Promise<void> {
    await this.session.close()
  }

  private update(state: LargeAdamState, name: string, slope: Float32Array, clip: number, rate: number): void {
    const [first, second] = this.settings.betas
    const weights = dataOf(state.weights, name)
    const moment = dataOf(state.moment, name)
    const square = dataOf(state.square, name)
    const { stepSize, epsilon } = biasCorrected(this.settings, state.steps, rate)
    const kept = 1 - rate * this.settings.weightDecay
    for (let index = 0; index < weights.length; index++) {
      const gradient = clip * (slope[index] as number)
      const mean = first * (moment[index] as number) + (1 - first) * gradient
      const power = second * (square[index] as number) + (1 - second) * gradient * gradient
      moment[index] = mean
      square[index] = power
      weights[index] = kept * (weights[index] as number) - (stepSize * mean) / (Math.sqrt(power) + epsilon)
    }
  }
}

/** Tensors of the same names and shapes, with other contents. */
export function mapValues(tensors: NamedValues, change: (data: Float32Array) => Float32Array): NamedValues {
  return Object.fromEntries(
    Object.entries(tensors).map(([name, { data, shape }]) => [name, { data: change(data), shape }]),
  )
}

export function squaredNorm(data: Float32Array): number {
  let sum = 0
  for (let index = 0; index < data.length; index++) sum += (data[index] as number) * (data[index] as number)
  return sum
}

function addTo(total: Float32Array, more: Float32Array): void {
  for (let index = 0; index < total.length; index++)
    total[index] = (total[index] as number) + (more[index] as number)
}

function dataOf(tensors: NamedValues, name: string): Float32Array {
  return (tensors[name] as Values<Float32Array>).data
}
