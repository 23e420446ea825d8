/** Chosen on the families of `bench/search.ts DATA tune`, which shows what each is worth. Costs are in nats. */
export const recipe = {
  /** How strongly a sound expects its like in another language, before anything is learned. */
  likeness: 4,
  /** How far the sets move that: the size of a step, and how much less the environment and the column as a whole count. */
  rate: 0.25,
  environment: 0.2,
  consensus: 1,
  /** The share of sounds that follow no correspondence. */
  irregular: 0.03,
  /** A sound of the form that answers to none of the set. */
  insertion: 2,
  /** Sounds left over at an edge of the form: a cost for having any, and a share of their information. */
  affix: 2,
  affixShare: 0.1,
  /** Columns left over at an edge of the set: a cost for having any, and a share of what their loss would cost. */
  clipping: 1.5,
  clippingShare: 0.2,
  /** What the loss of a sound costs, as a multiple of its improbability. */
  loss: 0.6,
}

export type Recipe = typeof recipe
