import { gradients } from './gradients.ts'
import { add, concat, divide, multiply, norm, relu, reshape, slice, sqrt, subtract } from './operations.ts'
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
    const { weights, square } = vectors
    this.vectors = carry<Vector>({
      ...(settings.averagedSteps && { average: weights }),
      ...vectors,
      // Muon needs no squares, so only those of the last weights are kept.
      square: square.slice(square.length - (weights.length - muonSize(settings))),
    })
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
    const outputs = { loss, ...update(loss, parameters, settings) }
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

function update(loss: Tensor, parameters: Parameters, settings: AdamSettings): Record<string, Tensor> {
  const { betas, weightDecay, decoupled, clipNorm, averagedSteps, squares } = settings
  const stored = (name: string): Tensor => input(name, [null])
  const split = muonSize(settings)
  const ofMuon = (all: Tensor): Tensor => slice(all, 0, 0, split)
  const ofAdam = (all: Tensor): Tensor => (split > 0 ? slice(all, 0, split, parameters.size - split) : all)

  // A pass over all the weights costs as much as a small product, so factors are combined before they are applied.
  const raw = flatGradient(loss, parameters)
  const clipping = clipNorm
    ? divide(clipNorm, add(relu(subtract(norm(raw), clipNorm)), clipNorm))
    : constant(1)
  let news = multiply(raw, multiply(clipping, 1 - betas[0]))
  if (!decoupled && weightDecay > 0)
    news = add(news, multiply(parameters.weights, weightDecay * (1 - betas[0])))
  const withNews = (earlier: Tensor): Tensor => add(multiply(earlier, betas[0]), news)

  const moment = withNews(stored('moment'))
  const gradient = divide(ofAdam(news), 1 - betas[0])
  const square = toward(stored('square'), multiply(gradient, gradient), 1 - betas[1])
  let descent = multiply(
    divide(ofAdam(moment), add(sqrt(square), input('epsilon', []))),
    input('stepSize', []),
  )
  let kept = parameters.weights
  if (decoupled) {
    // All weights shrink, and those outside the matrices get it back.
    const shrinkage = input('shrinkage', [])
    const others = constant(
      parameters
        .matrixMask()
        .subarray(split)
        .map((inMatrix) => 1 - inMatrix),
    )
    descent = subtract(descent, multiply(multiply(ofAdam(kept), others), shrinkage))
    kept = multiply(kept, subtract(1, shrinkage))
  }
  if (squares) descent = concat([muonDescent(ofMuon(withNews(moment)), squares), descent], 0)
  const weights = subtract(kept, descent)
  return {
    'next.weights': weights,
    'next.moment': moment,
    'next.square': square,
    ...(averagedSteps && { 'next.average': toward(stored('average'), weights, input('novelty', [])) }),
  }
}

function muonSize({ squares }: AdamSettings): number {
  return squares ? squares.count * squares.width ** 2 : 0
}

function muonDescent(momentum: Tensor, { count, width }: Squares): Tensor {
  const directions = orthogonalize(reshape(momentum, [count, width, width]))
  return multiply(
    reshape(directions, [-1]),
    multiply(input('learningRate', []), muonScale * Math.sqrt(width)),
  )
}

function toward(from: Tensor, to: Tensor, share: Tensor | number): Tensor {
  return add(from, multiply(subtract(to, from), share))
}
