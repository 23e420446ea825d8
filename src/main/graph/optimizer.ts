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
  const toward = (from: Tensor, to: Tensor, share: Tensor | number): Tensor =>
    add(from, multiply(subtract(to, from), share))

  const raw = concat(
    gradients(loss, parameters.tensors).map((part) => reshape(part, [-1])),
    0,
  )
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
