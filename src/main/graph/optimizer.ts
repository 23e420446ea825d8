import { gradients } from './gradients.ts'
import { add, concat, divide, multiply, relu, reshape, sqrt, subtract, sum } from './operations.ts'
import type { Parameters } from './parameters.ts'
import { scalar, Session, vector, type Device, type Feeds, type Values } from './session.ts'
import { constant, input, type Tensor } from './tensor.ts'

export interface OptimizerSettings {
  /** How much of the running mean of the gradient, and of its square, each step keeps. */
  betas: readonly [number, number]
  /** Applies to matrices only. */
  weightDecay: number
  /** Gradients with a greater norm are scaled down to this one. */
  clipNorm: number
  /** About how many of the latest steps the averaged weights span. */
  averagedSteps: number
}

type State = Record<'weights' | 'moment' | 'square' | 'average', Values<Float32Array>>
type Output = `next.${keyof State}` | 'loss'

/**
 * AdamW (Loshchilov & Hutter 2019) with gradient clipping and a moving average of the weights (Polyak & Juditsky
 * 1992). The loss, its gradient and the update are one graph, and a step is one run of it.
 */
export class Optimizer {
  private readonly session: Session<Output>
  private readonly settings: OptimizerSettings
  private state: State
  private steps = 0

  private constructor(session: Session<Output>, settings: OptimizerSettings, weights: Float32Array) {
    this.session = session
    this.settings = settings
    const zeros = vector(new Float32Array(weights.length))
    this.state = { weights: vector(weights), moment: zeros, square: zeros, average: vector(weights) }
  }

  /** Prepares to lower `loss`, a single number, starting from `weights`. */
  static async open(
    problem: { loss: Tensor; parameters: Parameters; weights: Float32Array },
    settings: OptimizerSettings,
    device: Device,
  ): Promise<Optimizer> {
    const session = await Session.open(update(problem.loss, problem.parameters, settings), device)
    return new Optimizer(session, settings, problem.weights)
  }

  /** The moving average of the weights, which generalises better than their latest values. */
  get averagedWeights(): Float32Array {
    return this.state.average.data
  }

  /** Learns from one batch, and returns its loss before the update. */
  async step(batch: Feeds, learningRate: number): Promise<number> {
    const { betas, weightDecay, averagedSteps } = this.settings
    this.steps++
    const unbiasing = Math.sqrt(1 - betas[1] ** this.steps) / (1 - betas[0] ** this.steps)
    const results = await this.session.run({
      ...batch,
      ...this.state,
      stepSize: scalar(learningRate * unbiasing),
      shrinkage: scalar(learningRate * weightDecay),
      novelty: scalar(1 / Math.max(1, Math.min(this.steps / 2, averagedSteps))),
    })
    this.state = {
      weights: results['next.weights'],
      moment: results['next.moment'],
      square: results['next.square'],
      average: results['next.average'],
    }
    return results.loss.data[0] ?? NaN
  }

  async close(): Promise<void> {
    await this.session.close()
  }
}

function update(
  loss: Tensor,
  parameters: Parameters,
  { betas, clipNorm }: OptimizerSettings,
): Record<Output, Tensor> {
  const stored = (name: keyof State): Tensor => input(name, [parameters.size])

  const raw = flatGradient(loss, parameters)
  const norm = sqrt(sum(multiply(raw, raw)))
  const gradient = multiply(raw, divide(clipNorm, add(relu(subtract(norm, clipNorm)), clipNorm)))

  const moment = toward(stored('moment'), gradient, 1 - betas[0])
  const square = toward(stored('square'), multiply(gradient, gradient), 1 - betas[1])
  const descent = multiply(divide(moment, add(sqrt(square), 1e-8)), input('stepSize', []))
  const decay = multiply(
    multiply(parameters.weights, constant(parameters.matrixMask())),
    input('shrinkage', []),
  )
  const weights = subtract(parameters.weights, add(descent, decay))
  const average = toward(stored('average'), weights, input('novelty', []))
  return {
    loss,
    'next.weights': weights,
    'next.moment': moment,
    'next.square': square,
    'next.average': average,
  }
}

/** All that `Adam` knows between steps. It is never changed in place, so it can be kept, saved and shared. */
export interface AdamState {
  weights: Float32Array
  moment: Float32Array
  square: Float32Array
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
    return new Adam(await Session.open(outputs, device), settings)
  }

  /** Learns from one batch. The loss is that before the update. */
  async step(
    state: AdamState,
    batch: Feeds,
    learningRate: number,
  ): Promise<{ state: AdamState; loss: number }> {
    const { betas, epsilon } = this.settings
    const steps = state.steps + 1
    const unbiasing = Math.sqrt(1 - betas[1] ** steps)
    const results = await this.session.run({
      ...batch,
      weights: vector(state.weights),
      moment: vector(state.moment),
      square: vector(state.square),
      epsilon: scalar(epsilon * unbiasing),
      stepSize: scalar((learningRate * unbiasing) / (1 - betas[0] ** steps)),
    })
    return {
      state: {
        weights: results['next.weights'].data,
        moment: results['next.moment'].data,
        square: results['next.square'].data,
        steps,
      },
      loss: results.loss.data[0] ?? NaN,
    }
  }

  async close(): Promise<void> {
    await this.session.close()
  }
}

function toward(from: Tensor, to: Tensor, share: Tensor | number): Tensor {
  return add(from, multiply(subtract(to, from), share))
}

function flatGradient(loss: Tensor, parameters: Parameters): Tensor {
  return concat(
    gradients(loss, parameters.tensors).map((part) => reshape(part, [-1])),
    0,
  )
}
