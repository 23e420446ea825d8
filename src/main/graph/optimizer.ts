import { Adam, flatGradient, toward } from './adam.ts'
import {
  add,
  concat,
  divide,
  fixed,
  multiply,
  relu,
  reshape,
  slice,
  sqrt,
  subtract,
  sum,
} from './operations.ts'
import { orthogonalize } from './orthogonal.ts'
import type { Parameters } from './parameters.ts'
import { carry, discard, scalar, Session, type Carried, type Device, type Feeds } from './session.ts'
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
  /** The weights begin with this many square matrices, which Muon updates. */
  squares?: Squares
}

export interface Squares {
  count: number
  width: number
}

/** The root mean square of a Muon update, beside the learning rate. */
const muonScale = 0.3

type Kept = 'weights' | 'moment' | 'square' | 'average'
type Output = `next.${Kept}` | 'loss'

/** All that an `Optimizer` knows between steps. */
export type OptimizerState = Record<Kept, Float32Array> & { steps: number }

/**
 * AdamW (Loshchilov & Hutter 2019) with gradient clipping and a moving average of the weights (Polyak & Juditsky
 * 1992). Square matrices can follow Muon instead (Jordan et al. 2024), which learns as much in far fewer steps.
 * The loss, its gradient and the update are one graph, and a step is one run of it.
 */
export class Optimizer {
  private readonly session: Session<Output>
  private readonly settings: OptimizerSettings
  private state: Carried<Kept>
  private steps: number

  private constructor(
    session: Session<Output>,
    settings: OptimizerSettings,
    { steps, ...vectors }: OptimizerState,
  ) {
    this.session = session
    this.settings = settings
    this.state = carry(vectors)
    this.steps = steps
  }

  /** The state before the first step. */
  static start(weights: Float32Array): OptimizerState {
    return { ...Adam.start(weights), average: weights }
  }

  /** Prepares to lower `loss`, a single number, going on from `state`. */
  static async open(
    problem: { loss: Tensor; parameters: Parameters; state: OptimizerState },
    settings: OptimizerSettings,
    device: Device,
  ): Promise<Optimizer> {
    const session = await Session.open(update(problem.loss, problem.parameters, settings), device, {
      carries: true,
    })
    return new Optimizer(session, settings, problem.state)
  }

  /** Its `average` is the moving average of the weights, which generalises better than their latest values. */
  async snapshot(): Promise<OptimizerState> {
    return { ...(await this.session.read(this.state)), steps: this.steps }
  }

  /** Learns from one batch, and returns its loss before the update. */
  async step(batch: Feeds, learningRate: number): Promise<number> {
    const { betas, weightDecay, averagedSteps } = this.settings
    this.steps++
    const unbiasing = Math.sqrt(1 - betas[1] ** this.steps) / (1 - betas[0] ** this.steps)
    const { after, loss } = await this.session.advance(this.state, {
      ...batch,
      stepSize: scalar(learningRate * unbiasing),
      learningRate: scalar(learningRate),
      shrinkage: scalar(learningRate * weightDecay),
      novelty: scalar(1 / Math.max(1, Math.min(this.steps / 2, averagedSteps))),
    })
    this.state = after
    return loss
  }

  async close(): Promise<void> {
    discard(this.state)
    await this.session.close()
  }
}

function update(
  loss: Tensor,
  parameters: Parameters,
  { betas, clipNorm, squares }: OptimizerSettings,
): Record<Output, Tensor> {
  const stored = (name: Kept): Tensor => input(name, [parameters.size])

  const raw = flatGradient(loss, parameters)
  const norm = sqrt(sum(multiply(raw, raw)))
  const gradient = multiply(raw, divide(clipNorm, add(relu(subtract(norm, clipNorm)), clipNorm)))

  const moment = toward(stored('moment'), gradient, 1 - betas[0])
  const square = toward(stored('square'), multiply(gradient, gradient), 1 - betas[1])
  const adam = multiply(divide(moment, add(sqrt(square), 1e-8)), input('stepSize', []))
  const descent = squares ? withMuon(adam, toward(moment, gradient, 1 - betas[0]), squares) : adam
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

/** Replaces the part of Adam's descent that belongs to the square matrices. */
function withMuon(adam: Tensor, momentum: Tensor, { count, width }: Squares): Tensor {
  const size = count * width * width
  const directions = orthogonalize(reshape(slice(momentum, 0, 0, size), [count, width, width]))
  const rate = multiply(input('learningRate', []), muonScale * Math.sqrt(width))
  const rest = slice(adam, 0, size, fixed(adam.length(0)) - size)
  return concat([multiply(reshape(directions, [size]), rate), rest], 0)
}
