import { gradients } from './gradients.ts'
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

export interface AdamSettings {
  /** How much of the running mean of the gradient, and of its square, each step keeps. */
  betas: readonly [number, number]
  epsilon: number
  /** Adds `epsilon` before the bias is corrected, as Kingma & Ba's ε̂. PyTorch adds it after. */
  epsilonHat?: boolean
  /** An L2 penalty on every weight, added to the gradient. */
  weightDecay: number
  /** Makes the decay shrink the matrices directly instead: AdamW (Loshchilov & Hutter 2019). */
  decoupled?: boolean
  /** Gradients with a greater norm are scaled down to this one. */
  clipNorm?: number
  /** Keeps a moving average of the weights (Polyak & Juditsky 1992), over about this many steps. */
  averagedSteps?: number
  /** The weights begin with these square matrices, which Muon (Jordan et al. 2024) updates instead. */
  squares?: Squares
}

export interface Squares {
  count: number
  width: number
}

type Vector = 'weights' | 'moment' | 'square'

/** All that `Adam` knows between steps. It is never changed in place, so it can be kept, saved and shared. */
export interface AdamState extends Record<Vector, Float32Array> {
  /** Only with `averagedSteps`. It generalises better than the latest weights. */
  average?: Float32Array
  steps: number
}

/** The root mean square of a Muon update, beside the learning rate. */
const muonScale = 0.3

/** Adam (Kingma & Ba 2015). The loss, its gradient and the update are one graph, and a step is one run of it. */
export class Adam {
  private readonly session: Session
  private readonly settings: AdamSettings
  private vectors: Carried<Vector>
  private steps: number

  private constructor(session: Session, settings: AdamSettings, { steps, ...vectors }: AdamState) {
    this.session = session
    this.settings = settings
    this.vectors = carry<Vector>({ ...(settings.averagedSteps && { average: vectors.weights }), ...vectors })
    this.steps = steps
  }

  /** The state before the first step. */
  static start(weights: Float32Array): AdamState {
    const zeros = new Float32Array(weights.length)
    return { weights, moment: zeros, square: zeros, steps: 0 }
  }

  /** Prepares to lower `loss`, a single number, going on from `state`. */
  static async open(
    { loss, parameters, state }: { loss: Tensor; parameters: Parameters; state: AdamState },
    settings: AdamSettings,
    device: Device,
  ): Promise<Adam> {
    const outputs = { loss, ...update(flatGradient(loss, parameters), parameters, settings) }
    return new Adam(await Session.open(outputs, device, { carries: true }), settings, state)
  }

  /** Learns from one batch, and returns its loss before the update. */
  async step(batch: Feeds, learningRate: number): Promise<number> {
    const { weightDecay, averagedSteps = 1 } = this.settings
    const { stepSize, epsilon } = biasCorrected(this.settings, ++this.steps, learningRate)
    const { after, loss } = await this.session.advance(this.vectors, {
      ...batch,
      stepSize: scalar(stepSize),
      epsilon: scalar(epsilon),
      learningRate: scalar(learningRate),
      shrinkage: scalar(learningRate * weightDecay),
      novelty: scalar(1 / Math.max(1, Math.min(this.steps / 2, averagedSteps))),
    })
    this.vectors = after
    return loss
  }

  async snapshot(): Promise<AdamState> {
    return { ...(await this.session.read(this.vectors)), steps: this.steps }
  }

  async close(): Promise<void> {
    discard(this.vectors)
    await this.session.close()
  }
}

/** A weight moves by `stepSize · moment / (√square + epsilon)`. Steps count from 1. */
export function biasCorrected(
  { betas, epsilon, epsilonHat }: Pick<AdamSettings, 'betas' | 'epsilon' | 'epsilonHat'>,
  step: number,
  learningRate: number,
): { stepSize: number; epsilon: number } {
  const unbiasing = Math.sqrt(1 - betas[1] ** step)
  return {
    stepSize: (learningRate * unbiasing) / (1 - betas[0] ** step),
    epsilon: epsilonHat ? epsilon : epsilon * unbiasing,
  }
}

/** The gradient of `loss`, laid out as the weights are. */
export function flatGradient(loss: Tensor, parameters: Parameters): Tensor {
  return concat(
    gradients(loss, parameters.tensors).map((part) => reshape(part, [-1])),
    0,
  )
}

function update(raw: Tensor, parameters: Parameters, settings: AdamSettings): Record<string, Tensor> {
  const { betas, weightDecay, decoupled, clipNorm, averagedSteps, squares } = settings
  const stored = (name: string): Tensor => input(name, [parameters.size])
  let gradient = clipNorm ? clipped(raw, clipNorm) : raw
  if (!decoupled && weightDecay > 0) gradient = add(gradient, multiply(parameters.weights, weightDecay))

  const moment = toward(stored('moment'), gradient, 1 - betas[0])
  const square = toward(stored('square'), multiply(gradient, gradient), 1 - betas[1])
  let descent = multiply(divide(moment, add(sqrt(square), input('epsilon', []))), input('stepSize', []))
  if (squares) descent = withMuon(descent, toward(moment, gradient, 1 - betas[0]), squares)
  if (decoupled) {
    const matrices = multiply(parameters.weights, constant(parameters.matrixMask()))
    descent = add(descent, multiply(matrices, input('shrinkage', [])))
  }
  const weights = subtract(parameters.weights, descent)
  return {
    'next.weights': weights,
    'next.moment': moment,
    'next.square': square,
    ...(averagedSteps && { 'next.average': toward(stored('average'), weights, input('novelty', [])) }),
  }
}

function clipped(gradient: Tensor, limit: number): Tensor {
  const norm = sqrt(sum(multiply(gradient, gradient)))
  return multiply(gradient, divide(limit, add(relu(subtract(norm, limit)), limit)))
}

/** Replaces the part of Adam's descent that belongs to the square matrices. */
function withMuon(adam: Tensor, momentum: Tensor, { count, width }: Squares): Tensor {
  const size = count * width * width
  const directions = orthogonalize(reshape(slice(momentum, 0, 0, size), [count, width, width]))
  const rate = multiply(input('learningRate', []), muonScale * Math.sqrt(width))
  const rest = slice(adam, 0, size, fixed(adam.length(0)) - size)
  return concat([multiply(reshape(directions, [size]), rate), rest], 0)
}

function toward(from: Tensor, to: Tensor, share: Tensor | number): Tensor {
  return add(from, multiply(subtract(to, from), share))
}
